#include "store/results.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/names.h"
#include "store/h5.h"
#include "store/schema.h"

enum { MOST_TEXT_WIDTH = 1 << 12, MOST_RUNS = 1 << 24, WINDOW = 1024 };

/* Tables read one value a run, and a call to HDF5 costs as much as a thousand values. */
struct Window {
    size_t first, count;
    double values[WINDOW];
};

struct Results {
    char *name;
    Handle handle;
    GHashTable *datasets; /* by path; NULL where there is none */
    GHashTable *sets;     /* by group and set */
};

/* The serial build of HDF5 allows one caller at a time. */
static GRecMutex lock;
#define TAKE_TURN()                                                                                \
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&lock);               \
    h5_start()

static herr_t refuse_external(const char *parent_file G_GNUC_UNUSED,
                              const char *parent G_GNUC_UNUSED, const char *file G_GNUC_UNUSED,
                              const char *child G_GNUC_UNUSED, unsigned *flags G_GNUC_UNUSED,
                              Handle access G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
    return -1;
}

static Handle open_object(const Results *results, const char *path) {
    g_auto(Handle) access = H5Pcreate(H5P_LINK_ACCESS);
    H5Pset_elink_cb(access, refuse_external, NULL);
    return H5Oopen(results->handle, path, access);
}

static Handle open_scalar_attribute(Handle object, const char *name) {
    Handle attribute = H5Aexists(object, name) > 0 ? H5Aopen(object, name, H5P_DEFAULT) : -1;
    g_auto(Handle) space = attribute < 0 ? -1 : H5Aget_space(attribute);
    if (space < 0 || H5Sget_simple_extent_npoints(space) != 1)
        h5_close(&attribute);
    return attribute;
}

static char *read_attribute(Handle object, const char *name) {
    g_auto(Handle) attribute = open_scalar_attribute(object, name);
    g_auto(Handle) type = h5_string_type();
    char *text = NULL;
    if (attribute < 0 || H5Aread(attribute, type, &text) < 0)
        return NULL;
    char *valid = g_utf8_make_valid(text ? text : "", -1);
    H5free_memory(text);
    return valid;
}

char *results_attribute(Results *results, const char *path, const char *name) {
    TAKE_TURN();
    g_auto(Handle) object = open_object(results, path);
    return read_attribute(object, name);
}

static void stored_free(void *data) {
    Stored *stored = data;
    if (!stored)
        return;
    h5_close(&stored->handle);
    g_free(stored->path);
    g_free(stored->units);
    g_free(stored->long_name);
    g_free(stored->set);
    g_strfreev(stored->dimensions);
    g_strfreev(stored->meanings);
    g_free(stored->ragged_ends);
    g_free(stored->window);
    g_free(stored);
}

static bool check_version(const Results *results, GError **error) {
    g_auto(Handle) attribute = open_scalar_attribute(results->handle, "format_version");
    int version = 0;
    if (attribute < 0 || H5Aread(attribute, H5T_NATIVE_INT, &version) < 0)
        return error_input(error, "%s is an HDF5 file, but not one of orrery's results",
                           results->name);
    if (version != FORMAT_VERSION)
        return error_input(
            error, "%s has format version %d, and this orrery reads version %d; upgrade orrery",
            results->name, version, FORMAT_VERSION);
    return true;
}

Results *results_open(const char *path, const char *name, GError **error) {
    TAKE_TURN();
    if (access(path, R_OK) != 0) {
        error_input(error, "cannot read %s: %s", name, g_strerror(errno));
        return NULL;
    }
    g_auto(Handle) properties = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_file_locking(properties, false, true); /* results are replaced, never changed in place */
    g_autoptr(Results) results = g_new(Results, 1);
    *results = (Results){
        g_strdup(name), H5Fopen(path, H5F_ACC_RDONLY, properties),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stored_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    if (results->handle < 0) {
        error_input(error, "%s is not a results file, or is cut short", name);
        return NULL;
    }
    return check_version(results, error) ? g_steal_pointer(&results) : NULL;
}

const char *results_name(const Results *results) {
    return results->name;
}

void results_free(Results *results) {
    g_hash_table_unref(results->sets);
    g_hash_table_unref(results->datasets);
    h5_close(&results->handle);
    g_free(results->name);
    g_free(results);
}

static herr_t add_child(Handle group G_GNUC_UNUSED, const char *name,
                        const H5L_info_t *link G_GNUC_UNUSED, void *names) {
    g_ptr_array_add(names, g_utf8_make_valid(name, -1));
    return 0;
}

GPtrArray *results_children(Results *results, const char *group) {
    TAKE_TURN();
    GPtrArray *names = names_new();
    g_auto(Handle) object = open_object(results, group);
    H5Literate(object, H5_INDEX_CRT_ORDER, H5_ITER_INC, NULL, add_child, names);
    return names;
}

static bool lies_in_file(Handle dataset) {
    g_auto(Handle) properties = H5Dget_create_plist(dataset);
    return properties >= 0 && H5Pget_layout(properties) != H5D_VIRTUAL &&
           H5Pget_external_count(properties) == 0;
}

static bool read_shape(Stored *stored) {
    g_auto(Handle) type = H5Dget_type(stored->handle);
    g_auto(Handle) space = H5Dget_space(stored->handle);
    hsize_t size[H5S_MAX_RANK] = {0};
    const H5T_class_t class = H5Tget_class(type);
    const bool characters = class == H5T_STRING && H5Tis_variable_str(type) <= 0;
    stored->rank = H5Sget_simple_extent_dims(space, size, NULL) - characters;
    stored->is_flag = stored->meanings != NULL;
    stored->is_text = class == H5T_STRING || stored->is_flag;
    stored->text_width = characters ? size[1] : 0;
    stored->type_name = stored->is_text          ? "text"
                        : class != H5T_FLOAT     ? "integer"
                        : H5Tget_size(type) == 4 ? "float32"
                                                 : "float64";
    if (stored->rank < 1 || stored->rank > (class == H5T_STRING ? 1 : MAX_RANK) ||
        stored->rank != (int)g_strv_length(stored->dimensions) ||
        stored->text_width > MOST_TEXT_WIDTH)
        return false;
    size_t elements = 1;
    for (int d = 0; d < stored->rank; d++) {
        stored->size[d] = size[d];
        if (!g_size_checked_mul(&elements, elements, size[d]))
            return false;
    }
    return true;
}

static bool read_ragged_ends(Stored *stored, const Stored *counts) {
    if (counts->rank != 1 || counts->size[0] > MOST_RUNS)
        return false;
    stored->ragged_runs = counts->size[0];
    stored->ragged_ends = g_new0(size_t, stored->ragged_runs + 1);
    if (H5Dread(counts->handle, H5T_NATIVE_ULONG, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                stored->ragged_ends) < 0)
        return false;
    for (size_t run = 1; run < stored->ragged_runs; run++)
        stored->ragged_ends[run] += stored->ragged_ends[run - 1];
    return true;
}

static char *attribute_or_empty(Handle object, const char *name) {
    char *text = read_attribute(object, name);
    return text ? text : g_strdup("");
}

static char **attribute_words(Handle object, const char *name) {
    g_autofree char *text = read_attribute(object, name);
    return text ? g_strsplit(text, " ", 0) : NULL;
}

static Stored *stored_open(Results *results, const char *path) {
    Stored *stored = g_new0(Stored, 1);
    stored->results = results;
    stored->path = g_strdup(path);
    stored->name = strrchr(stored->path, '/') + 1;
    stored->handle = open_object(results, path);
    if (stored->handle >= 0 && lies_in_file(stored->handle)) {
        stored->units = attribute_or_empty(stored->handle, "units");
        stored->long_name = attribute_or_empty(stored->handle, "long_name");
        stored->set = attribute_or_empty(stored->handle, "set");
        stored->dimensions = attribute_words(stored->handle, "dimension_names");
        stored->meanings = attribute_words(stored->handle, "flag_meanings");
        if (stored->dimensions && read_shape(stored)) {
            stored->window = stored->rank == 1 && strcmp(stored->dimensions[0], "run") == 0
                                 ? g_new0(struct Window, 1)
                                 : NULL;
            return stored;
        }
    }
    stored_free(stored);
    return NULL;
}

const Stored *results_dataset(Results *results, const char *group, const char *name) {
    TAKE_TURN();
    g_autofree char *path = g_strconcat(group, "/", name, NULL);
    void *known = NULL;
    if (g_hash_table_lookup_extended(results->datasets, path, NULL, &known))
        return known;
    Stored *stored = stored_open(results, path);
    if (stored && stored->rank == 1) {
        g_autofree char *counts_path =
            g_strconcat(group, "/", stored->dimensions[0], "_count", NULL);
        Stored *counts = stored_open(results, counts_path);
        g_autofree char *counted =
            counts ? read_attribute(counts->handle, "sample_dimension") : NULL;
        if (counted && !read_ragged_ends(stored, counts))
            g_clear_pointer(&stored, stored_free);
        stored_free(counts);
    }
    g_hash_table_insert(results->datasets, g_steal_pointer(&path), stored);
    return stored;
}

const GPtrArray *results_set(Results *results, const char *group, const char *set) {
    TAKE_TURN();
    g_autofree char *key = g_strconcat(group, "/", set, NULL);
    GPtrArray *members = g_hash_table_lookup(results->sets, key);
    if (members)
        return members;
    members = g_ptr_array_new();
    g_autoptr(GPtrArray) names = results_children(results, group);
    for (size_t i = 0; i < names->len; i++) {
        const Stored *stored = results_dataset(results, group, names->pdata[i]);
        if (stored && (!set || strcmp(stored->set, set) == 0))
            g_ptr_array_add(members, (void *)stored);
    }
    g_hash_table_insert(results->sets, g_steal_pointer(&key), members);
    return members;
}

static bool read_block(const Stored *stored, int rank, const Slab *slab, Handle type, void *values,
                       GError **error) {
    TAKE_TURN();
    g_auto(Handle) space = H5Dget_space(stored->handle);
    g_auto(Handle) memory = h5_select(space, rank, slab->start, slab->count);
    return (memory >= 0 &&
            H5Dread(stored->handle, type, memory, space, H5P_DEFAULT, values) >= 0) ||
           error_input(error, "%s is damaged: cannot read %s", stored->results->name, stored->path);
}

bool stored_has_run(const Stored *stored, size_t slot) {
    if (stored->rank == 1 || strcmp(stored->dimensions[0], "run") != 0)
        return true;
    TAKE_TURN();
    hsize_t bytes = 0;
    g_auto(Handle) properties = H5Dget_create_plist(stored->handle);
    return H5Pget_layout(properties) != H5D_CHUNKED ||
           (H5Dget_chunk_storage_size(stored->handle, (hsize_t[MAX_RANK]){slot}, &bytes) >= 0 &&
            bytes > 0);
}

/* An integer's fill value becomes NaN. */
static bool read_numbers(const Stored *stored, const Slab *slab, double *numbers, GError **error) {
    const size_t count =
        strcmp(stored->type_name, "integer") == 0 ? slab_elements(slab, stored->rank) : 0;
    if (!read_block(stored, stored->rank, slab, H5T_NATIVE_DOUBLE, numbers, error))
        return false;
    for (size_t i = 0; i < count; i++)
        numbers[i] = numbers[i] == INT32_MIN ? NAN : numbers[i];
    return true;
}

bool stored_read(const Stored *stored, const Slab *slab, double *numbers, GError **error) {
    struct Window *window = stored->window;
    const size_t index = slab->start[0];
    if (!window || slab->count[0] != 1 || index >= stored->size[0])
        return read_numbers(stored, slab, numbers, error);
    TAKE_TURN();
    if (index - window->first >= window->count) {
        const Slab ahead = {{index}, {MIN(stored->size[0] - index, WINDOW)}};
        window->count = 0;
        if (!read_numbers(stored, &ahead, window->values, error))
            return false;
        window->first = index;
        window->count = ahead.count[0];
    }
    *numbers = window->values[index - window->first];
    return true;
}

bool stored_read_levels(const Stored *stored, const Slab *slab, int16_t *levels, GError **error) {
    return read_block(stored, stored->rank, slab, H5T_NATIVE_INT16, levels, error);
}

static bool read_flags(const Stored *stored, const Slab *slab, const char **texts, GError **error) {
    const size_t count = slab_elements(slab, stored->rank);
    g_autofree double *flags = g_new0(double, count);
    if (!stored_read(stored, slab, flags, error))
        return false;
    const double known = g_strv_length(stored->meanings);
    for (size_t i = 0; i < count; i++)
        texts[i] = flags[i] >= 0 && flags[i] < known ? stored->meanings[(size_t)flags[i]] : "";
    return true;
}

static bool read_characters(const Stored *stored, const Slab *slab, const char **texts,
                            GStringChunk *keep, GError **error) {
    const size_t width = stored->text_width;
    const Slab matrix = {{slab->start[0]}, {slab->count[0], width}};
    g_autofree char *characters = g_malloc(slab->count[0] * width);
    if (!read_block(stored, 2, &matrix, H5T_C_S1, characters, error))
        return false;
    for (size_t i = 0; i < slab->count[0]; i++) {
        const char *text = characters + i * width;
        texts[i] = g_string_chunk_insert_len(keep, text, (gssize)strnlen(text, width));
    }
    return true;
}

bool stored_read_text(const Stored *stored, const Slab *slab, const char **texts,
                      GStringChunk *keep, GError **error) {
    if (stored->meanings)
        return read_flags(stored, slab, texts, error);
    if (stored->text_width)
        return read_characters(stored, slab, texts, keep, error);
    TAKE_TURN();
    g_auto(Handle) type = h5_string_type();
    g_autofree char **strings = g_new0(char *, slab->count[0]);
    const bool read = read_block(stored, 1, slab, type, strings, error);
    for (size_t i = 0; read && i < slab->count[0]; i++) {
        texts[i] = g_string_chunk_insert(keep, strings[i] ? strings[i] : "");
        H5free_memory(strings[i]);
    }
    return read;
}
