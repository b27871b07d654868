#include "store/dataset.h"

#include <hdf5_hl.h>
#include <stdint.h>
#include <string.h>

#include "base/phrase.h"

enum {
    LEAST_RAGGED_CHUNK = 256,
    MOST_RAGGED_CHUNK = 1 << 18,
    TEXT_BLOCK_BYTES = 1 << 20,
    WIDEST_PLAIN_TEXT = 64
};

Handle dataset_number_type(DataType type) {
    return type == DATA_F64   ? H5T_NATIVE_DOUBLE
           : type == DATA_F32 ? H5T_NATIVE_FLOAT
           : type == DATA_I32 ? H5T_NATIVE_INT32
           : type == DATA_I16 ? H5T_NATIVE_INT16
                              : H5T_NATIVE_INT8;
}

/* A count of 0 makes a scalar. */
static herr_t attribute_write(Handle object, const char *name, Handle type, hsize_t count,
                              const void *values) {
    g_auto(Handle) space = count ? H5Screate_simple(1, &count, NULL) : H5Screate(H5S_SCALAR);
    g_auto(Handle) attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    return H5Awrite(attribute, type, values);
}

herr_t attribute_write_text(Handle object, const char *name, const char *text) {
    g_auto(Handle) type = h5_string_type();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return attribute_write(object, name, type, 0, &valid);
}

herr_t attribute_write_number(Handle object, const char *name, DataType type, size_t count,
                              const void *values) {
    return attribute_write(object, name, dataset_number_type(type), count, values);
}

Handle properties_new(Handle class) {
    const Handle properties = H5Pcreate(class);
    const unsigned ordered = H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED;
    H5Pset_obj_track_times(properties, false);
    H5Pset_attr_creation_order(properties, ordered);
    if (class != H5P_DATASET_CREATE)
        H5Pset_link_creation_order(properties, ordered);
    return properties;
}

/* `chunk` may be NULL. A first size of RAGGED can grow. */
static Handle create(Handle group, const char *name, Handle type, Handle properties, int rank,
                     const hsize_t *size, const hsize_t *chunk) {
    const hsize_t unlimited = H5S_UNLIMITED, least = LEAST_RAGGED_CHUNK;
    const bool ragged = size[0] == RAGGED;
    g_auto(Handle) space = H5Screate_simple(rank, size, ragged ? &unlimited : NULL);
    g_auto(Handle) access = H5Pcreate(H5P_DATASET_ACCESS);
    if (ragged || chunk)
        H5Pset_chunk(properties, rank, chunk ? chunk : &least);
    if (ragged && chunk && chunk[0] > MOST_RAGGED_CHUNK / 16) {
        /* Many rows at a time go straight to the file, without a copy. */
        H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER);
        H5Pset_chunk_cache(access, 0, 0, 1);
    }
    return H5Dcreate2(group, name, type, space, H5P_DEFAULT, properties, access);
}

static Handle keep_if(Handle *dataset, bool good) {
    const Handle kept = good ? *dataset : H5I_INVALID_HID;
    if (good)
        *dataset = H5I_INVALID_HID;
    return kept;
}

Handle dataset_create_dimension(Handle group, const char *name, size_t size) {
    g_auto(Handle) properties = properties_new(H5P_DATASET_CREATE);
    g_auto(Handle) dataset =
        create(group, name, H5T_IEEE_F32BE, properties, 1, &(hsize_t){size}, NULL);
    /* netCDF knows a bare dimension by these very words. */
    const Phrase mark =
        phrase_printf("This is a netCDF dimension but not a netCDF variable.%10zu", size);
    return keep_if(&dataset, H5DSset_scale(dataset, mark.text) >= 0 &&
                                 attribute_write_text(dataset, "units", "1") >= 0 &&
                                 attribute_write_text(dataset, "long_name", name) >= 0);
}

static Handle create_numbers(Handle group, const Schema *schema, const Field *field,
                             const hsize_t *size) {
    const DataType type = field->spec.type;
    const Handle stored = dataset_number_type(type);
    g_auto(Handle) properties = properties_new(H5P_DATASET_CREATE);
    union {
        double f64;
        float f32;
        int32_t i32;
    } fill;
    data_fill(type, &fill, 1);
    H5Pset_fill_value(properties, stored, &fill);
    if (field->spec.compressed) {
        H5Pset_shuffle(properties);
        H5Pset_deflate(properties, 1);
    }
    const double rows = schema_dimension(schema, field->dimensions[0])->expected_rows *
                        (double)schema_dimension(schema, 0)->size;
    hsize_t chunk[MAX_RANK] = {
        field->ragged ? (hsize_t)CLAMP(rows / 16, LEAST_RAGGED_CHUNK, MOST_RAGGED_CHUNK)
                      : MAX(schema_runs_per_chunk(schema, field), 1)};
    for (int d = 0; d < field->tiling.rank; d++)
        chunk[d + 1] = field->tiling.tile[d];
    const void *values = field->spec.values;
    g_auto(Handle) dataset = create(group, field->spec.name, stored, properties, field->rank, size,
                                    values ? NULL : chunk);
    /* An axis has no gaps, and with a fill value xarray would turn its integers into floats. */
    const bool is_axis =
        values &&
        g_str_equal(field->spec.name, schema_dimension(schema, field->dimensions[0])->name);
    return keep_if(
        &dataset,
        (is_axis || attribute_write_number(dataset, "_FillValue", type, 1, &fill) >= 0) &&
            (!values || H5Dwrite(dataset, stored, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0));
}

static Handle create_labels(Handle group, const Field *field, const hsize_t *size) {
    g_auto(Handle) type = h5_string_type();
    g_auto(Handle) properties = properties_new(H5P_DATASET_CREATE);
    g_auto(Handle) dataset = create(group, field->spec.name, type, properties, 1, size, NULL);
    return keep_if(&dataset,
                   H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, field->spec.values) >= 0);
}

static Handle create_text(Handle group, const Field *field, size_t rows, size_t width) {
    const size_t block_rows = MIN(rows, TEXT_BLOCK_BYTES / width + 1);
    const bool padded = width > WIDEST_PLAIN_TEXT;
    g_autofree char *length_name = g_strconcat(field->spec.name, "__length", NULL);
    g_auto(Handle) length = dataset_create_dimension(group, length_name, width);
    g_auto(Handle) properties = properties_new(H5P_DATASET_CREATE);
    if (padded)
        H5Pset_deflate(properties, 1);
    g_auto(Handle) dataset =
        create(group, field->spec.name, H5T_C_S1, properties, 2, (hsize_t[]){rows, width},
               padded ? (hsize_t[]){block_rows, width} : NULL);
    g_auto(Handle) space = H5Dget_space(dataset);
    g_autofree char *block = g_malloc(block_rows * width);
    const char *const *texts = field->spec.values;
    bool good = H5DSattach_scale(dataset, length, 1) >= 0 &&
                attribute_write_text(dataset, "_Encoding", "utf-8") >= 0;
    for (size_t first = 0; good && first < rows; first += block_rows) {
        const size_t count = MIN(block_rows, rows - first);
        for (size_t i = 0; i < count; i++)
            stpncpy(block + i * width, texts[first + i], width);
        g_auto(Handle) memory = h5_select(space, 2, (size_t[]){first, 0}, (size_t[]){count, width});
        good = H5Dwrite(dataset, H5T_C_S1, memory, space, H5P_DEFAULT, block) >= 0;
    }
    return keep_if(&dataset, good);
}

static bool write_meanings(Handle dataset, const FieldSpec *spec) {
    size_t count = 1;
    for (const char *c = spec->meanings; *c; c++)
        count += *c == ' ';
    g_autofree int32_t *values = g_new(int32_t, count);
    for (size_t i = 0; i < count; i++) {
        if (spec->type == DATA_FLAG)
            ((int8_t *)values)[i] = (int8_t)i;
        else
            values[i] = (int32_t)i;
    }
    return attribute_write_number(dataset, "flag_values", spec->type, count, values) >= 0 &&
           attribute_write_text(dataset, "flag_meanings", spec->meanings) >= 0;
}

static bool describe(Handle dataset, const FieldSpec *spec, const char *dimension_names) {
    const char *units = spec->units ? spec->units : "1";
    const char *optional[][2] = {
        {"calendar", strstr(units, " since ") ? "proleptic_gregorian" : NULL},
        {"set", spec->set},
        {"instance_dimension", spec->indexes},
    };
    bool good = attribute_write_text(dataset, "units", units) >= 0 &&
                attribute_write_text(dataset, "long_name", spec->long_name) >= 0 &&
                attribute_write_text(dataset, "dimension_names", dimension_names) >= 0;
    for (size_t i = 0; good && i < G_N_ELEMENTS(optional); i++)
        good =
            !optional[i][1] || attribute_write_text(dataset, optional[i][0], optional[i][1]) >= 0;
    return good && (!spec->meanings || write_meanings(dataset, spec));
}

Handle dataset_create(Handle group, const Schema *schema, const Field *field,
                      const Handle *scales) {
    hsize_t size[MAX_RANK] = {0};
    g_autoptr(GString) names = g_string_new("");
    for (int d = 0; d < field->rank; d++) {
        const Dimension *dimension = schema_dimension(schema, field->dimensions[d]);
        size[d] = dimension->size;
        g_string_append_printf(names, "%s%s", d ? " " : "", dimension->name);
    }
    const DataType type = field->spec.type;
    g_auto(Handle) dataset =
        type == DATA_TEXT    ? create_text(group, field, size[0], schema_text_width(schema, field))
        : type == DATA_LABEL ? create_labels(group, field, size)
                             : create_numbers(group, schema, field, size);
    bool good = dataset >= 0;
    for (int d = 0; good && d < field->rank; d++) {
        const Handle scale = scales[field->dimensions[d]];
        good = (scale < 0 ? H5DSset_scale(dataset, field->spec.name)
                          : H5DSattach_scale(dataset, scale, d)) >= 0;
    }
    return keep_if(&dataset, good && describe(dataset, &field->spec, names->str));
}
