#include "store/writer.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "base/version.h"
#include "store/dataset.h"

struct Writer {
    OutFile *file;
    Handle handle;
    GPtrArray *groups;
    int failure; /* an errno value */
};

/* The chunk being filled, of a field with one value a run. */
typedef struct {
    char *values;
    size_t first_slot;
} Batch;

struct WriterGroup {
    Writer *writer;
    const Schema *schema;
    Handle handle;
    Handle *scales;       /* by dimension */
    Handle *datasets;     /* by field */
    size_t *ragged_rows;  /* by field */
    Batch *batches;       /* by field */
    int32_t **row_counts; /* by ragged dimension, then by run */
    size_t *counted_by;   /* by ragged dimension: the field whose rows are counted */
};

/* Notes the first failure, and passes HDF5's result on. */
static Handle watch(Writer *writer, Handle result) {
    if (result < 0 && !writer->failure)
        writer->failure = errno ? errno : EIO;
    errno = 0;
    return result;
}

bool writer_check(const Writer *writer, GError **error) {
    return !writer->failure || outfile_fail(writer->file, writer->failure, error);
}

static void group_free(void *data) {
    WriterGroup *group = data;
    for (size_t i = 0; i < group->schema->fields->len; i++) {
        if (group->datasets[i] >= 0)
            watch(group->writer, H5Dclose(group->datasets[i]));
        g_free(group->batches[i].values);
    }
    for (size_t d = 0; d < group->schema->dimensions->len; d++) {
        h5_close(&group->scales[d]);
        g_free(group->row_counts[d]);
    }
    h5_close(&group->handle);
    g_free(group->scales);
    g_free(group->datasets);
    g_free(group->ragged_rows);
    g_free(group->batches);
    g_free(group->row_counts);
    g_free(group->counted_by);
    g_free(group);
}

Writer *writer_new(OutFile *file) {
    h5_start();
    Writer *writer = g_new0(Writer, 1);
    writer->file = file;
    writer->groups = g_ptr_array_new_with_free_func(group_free);
    g_auto(Handle) creation = properties_new(H5P_FILE_CREATE);
    g_auto(Handle) access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    H5Pset_file_locking(access, false, true); /* nobody else knows the hidden file */
    errno = 0;
    writer->handle =
        watch(writer, H5Fcreate(outfile_working_path(file), H5F_ACC_TRUNC, creation, access));
    watch(writer, attribute_write_number(writer->handle, "format_version", DATA_I32, 0,
                                         &(int32_t){FORMAT_VERSION}));
    writer_set_attribute(writer, "/", "orrery_version", ORRERY_VERSION);
    return writer;
}

void writer_set_attribute(Writer *writer, const char *group, const char *name, const char *text) {
    g_auto(Handle) object = H5Oopen(writer->handle, group, H5P_DEFAULT);
    if (!writer->failure)
        watch(writer, attribute_write_text(object, name, text));
}

static bool has_dimension(const Field *field, int dimension) {
    for (int d = 0; d < field->rank; d++)
        if (field->dimensions[d] == dimension)
            return true;
    return false;
}

/* The wanted coordinates, other than the dimensions' own, that label a field. */
static char *coordinates_of(const Schema *schema, const bool *wanted, const Field *field) {
    GString *names = g_string_new("");
    for (size_t i = 0; i < schema->fields->len && !field->spec.is_coordinate; i++) {
        const Field *other = schema_field(schema, i);
        bool labels = wanted[i] && other->spec.is_coordinate;
        for (int d = 0; d < other->rank; d++)
            labels = labels && has_dimension(field, other->dimensions[d]);
        if (labels)
            g_string_append_printf(names, "%s%s", names->len ? " " : "", other->spec.name);
    }
    return g_string_free(names, names->len == 0);
}

static void add_dataset(WriterGroup *group, size_t index) {
    if (!group->writer->failure && group->datasets[index] < 0)
        group->datasets[index] =
            watch(group->writer, dataset_create(group->handle, group->schema,
                                                schema_field(group->schema, index), group->scales));
}

static void add_dimension(WriterGroup *group, int index, size_t first_field) {
    const Dimension *dimension = schema_dimension(group->schema, index);
    const int axis = schema_find_field(group->schema, dimension->name);
    if (axis >= 0) {
        add_dataset(group, axis);
        group->scales[index] = group->datasets[axis];
        H5Iinc_ref(group->scales[index]);
    } else {
        group->scales[index] =
            watch(group->writer,
                  dataset_create_dimension(group->handle, dimension->name, dimension->size));
    }
    if (dimension->size == RAGGED) {
        group->row_counts[index] = g_new0(int32_t, schema_dimension(group->schema, 0)->size);
        group->counted_by[index] = first_field;
    }
}

static Handle *handles_new(size_t count) {
    Handle *handles = g_new(Handle, count);
    for (size_t i = 0; i < count; i++)
        handles[i] = H5I_INVALID_HID;
    return handles;
}

static Handle create_group(Writer *writer, const char *path) {
    g_auto(Handle) properties = properties_new(H5P_GROUP_CREATE);
    return watch(writer, H5Gcreate2(writer->handle, path, H5P_DEFAULT, properties, H5P_DEFAULT));
}

void writer_add_folder(Writer *writer, const char *path) {
    Handle group = create_group(writer, path);
    h5_close(&group);
}

WriterGroup *writer_add_group(Writer *writer, const char *path, const Schema *schema,
                              const bool *wanted) {
    const size_t fields = schema->fields->len, dimensions = schema->dimensions->len;
    WriterGroup *group = g_new(WriterGroup, 1);
    *group = (WriterGroup){
        .writer = writer,
        .schema = schema,
        .handle = create_group(writer, path),
        .scales = handles_new(dimensions),
        .datasets = handles_new(fields),
        .ragged_rows = g_new0(size_t, fields),
        .batches = g_new0(Batch, fields),
        .row_counts = g_new0(int32_t *, dimensions),
        .counted_by = g_new0(size_t, dimensions),
    };
    g_ptr_array_add(writer->groups, group);
    for (size_t i = 0; i < schema->notes->len; i += 2)
        writer_set_attribute(writer, path, schema->notes->pdata[i], schema->notes->pdata[i + 1]);
    add_dimension(group, 0, 0);
    for (size_t i = 0; i < fields && !writer->failure; i++) {
        const Field *field = schema_field(schema, i);
        if (!wanted[i])
            continue;
        for (int d = 0; d < field->rank; d++)
            if (group->scales[field->dimensions[d]] < 0)
                add_dimension(group, field->dimensions[d], i);
        add_dataset(group, i);
        g_autofree char *coordinates =
            field->spec.values ? NULL : coordinates_of(schema, wanted, field);
        if (coordinates)
            watch(writer, attribute_write_text(group->datasets[i], "coordinates", coordinates));
    }
    return group;
}

static herr_t store_rows(WriterGroup *group, size_t slot, const Chunk *chunk) {
    const Field *field = schema_field(group->schema, chunk->field);
    const Handle dataset = group->datasets[chunk->field];
    const size_t first = group->ragged_rows[chunk->field];
    group->ragged_rows[chunk->field] += chunk->rows;
    if (group->counted_by[field->dimensions[0]] == chunk->field) {
        int32_t *count = &group->row_counts[field->dimensions[0]][slot];
        if (__builtin_add_overflow(*count, chunk->rows, count)) {
            errno = EOVERFLOW;
            return -1;
        }
    }
    if (H5Dset_extent(dataset, &(hsize_t){first + chunk->rows}) < 0)
        return -1;
    g_auto(Handle) space = H5Dget_space(dataset);
    g_auto(Handle) memory = h5_select(space, 1, &first, &chunk->rows);
    return H5Dwrite(dataset, dataset_number_type(field->spec.type), memory, space, H5P_DEFAULT,
                    chunk->bytes);
}

static herr_t flush_batch(WriterGroup *group, size_t index) {
    const Field *field = schema_field(group->schema, index);
    g_autofree char *values = g_steal_pointer(&group->batches[index].values);
    return values ? H5Dwrite_chunk(group->datasets[index], H5P_DEFAULT, 0,
                                   &(hsize_t){group->batches[index].first_slot},
                                   schema_runs_per_chunk(group->schema, field) *
                                       data_size(field->spec.type),
                                   values)
                  : 0;
}

static herr_t store_value(WriterGroup *group, size_t slot, const Chunk *chunk) {
    const Field *field = schema_field(group->schema, chunk->field);
    const size_t runs = schema_runs_per_chunk(group->schema, field);
    Batch *batch = &group->batches[chunk->field];
    if (slot - batch->first_slot >= runs && flush_batch(group, chunk->field) < 0)
        return -1;
    if (!batch->values) {
        *batch = (Batch){g_malloc(runs * chunk->size), slot / runs * runs};
        data_fill(field->spec.type, batch->values, runs);
    }
    memcpy(batch->values + slot % runs * chunk->size, chunk->bytes, chunk->size);
    return 0;
}

static herr_t store_tile(WriterGroup *group, size_t slot, const Chunk *chunk) {
    const Tiling *tiling = &schema_field(group->schema, chunk->field)->tiling;
    const Slab slab = tiling_slab(tiling, chunk->tile);
    hsize_t offset[MAX_RANK] = {slot};
    for (int d = 0; d < tiling->rank; d++)
        offset[d + 1] = slab.start[d];
    return H5Dwrite_chunk(group->datasets[chunk->field], H5P_DEFAULT, 0, offset, chunk->size,
                          chunk->bytes);
}

bool writer_store(WriterGroup *group, size_t slot, const Chunk *chunk, GError **error) {
    Writer *writer = group->writer;
    h5_start();
    if (!writer->failure && group->datasets[chunk->field] >= 0 && chunk->size) {
        const Field *field = schema_field(group->schema, chunk->field);
        errno = 0;
        watch(writer,
              (field->ragged                                 ? store_rows
               : schema_runs_per_chunk(group->schema, field) ? store_value
                                                             : store_tile)(group, slot, chunk));
        outfile_grew(writer->file, chunk->size);
    }
    return writer_check(writer, error);
}

/* CF's contiguous ragged layout: a count of rows for each run. */
static void finish_ragged(WriterGroup *group, size_t index) {
    Writer *writer = group->writer;
    const char *dimension = schema_dimension(group->schema, index)->name;
    g_autofree char *name = g_strconcat(dimension, "_count", NULL);
    const Field counts = {.spec = {.name = name,
                                   .long_name = "rows that belong to each run",
                                   .type = DATA_I32,
                                   .values = group->row_counts[index]},
                          .rank = 1};
    g_auto(Handle) dataset =
        watch(writer, dataset_create(group->handle, group->schema, &counts, group->scales));
    watch(writer, attribute_write_text(dataset, "sample_dimension", dimension));
    watch(writer, H5Dset_extent(group->scales[index],
                                &(hsize_t){group->ragged_rows[group->counted_by[index]]}));
}

static void close_file(Writer *writer) {
    g_ptr_array_set_size(writer->groups, 0);
    if (writer->handle >= 0)
        watch(writer, H5Fclose(writer->handle));
    writer->handle = H5I_INVALID_HID;
}

bool writer_close(Writer *writer, GError **error) {
    errno = 0;
    for (size_t g = 0; g < writer->groups->len; g++) {
        WriterGroup *group = writer->groups->pdata[g];
        for (size_t i = 0; i < group->schema->fields->len && !writer->failure; i++)
            watch(writer, flush_batch(group, i));
        for (size_t d = 0; d < group->schema->dimensions->len && !writer->failure; d++)
            if (group->row_counts[d])
                finish_ragged(group, d);
    }
    close_file(writer);
    return writer_check(writer, error);
}

void writer_free(Writer *writer) {
    close_file(writer);
    g_ptr_array_unref(writer->groups);
    g_free(writer);
}
