/* Reads a results file. Safe to call from several threads, which take turns.
 *
 * Nothing outside the file is ever opened: links, external or virtual storage and filter plug-ins
 * are all treated as absent. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/tiling.h"

typedef struct Results Results;

/* `name` is what messages call the file. */
Results *results_open(const char *path, const char *name, GError **error);
const char *results_name(const Results *results);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* A text attribute of a group or dataset, or NULL. */
char *results_attribute(Results *results, const char *path, const char *name);

/* The names in a group, in the order they were written, as a list of base/names.h. */
GPtrArray *results_children(Results *results, const char *group);

typedef struct {
    Results *results;
    char *path;
    const char *name;
    char *units, *long_name, *set; /* empty where absent */
    const char *type_name;
    int rank; /* a text dataset's characters do not count */
    size_t size[MAX_RANK];
    char **dimensions;
    bool is_flag;
    bool is_text;        /* strings, or flags that have meanings */
    size_t *ragged_ends; /* for a ragged dataset: where each run's rows end */
    size_t ragged_runs;
    /* Private. */
    int64_t handle;
    size_t text_width;
    char **meanings;
    struct Window *window;
} Stored;

/* NULL if the group has no such dataset. It lasts as long as `results`. */
const Stored *results_dataset(Results *results, const char *group, const char *name);

/* The group's datasets (const Stored *) of one set, or all if `set` is NULL, in the order they were
 * written. It lasts as long as `results`. */
const GPtrArray *results_set(Results *results, const char *group, const char *set);

/* False for a run of which a dense dataset holds nothing. */
bool stored_has_run(const Stored *stored, size_t slot);

/* In row-major order. */
bool stored_read(const Stored *stored, const Slab *slab, double *numbers, GError **error);

bool stored_read_levels(const Stored *stored, const Slab *slab, int16_t *levels, GError **error);

/* The strings are added to `keep`. */
bool stored_read_text(const Stored *stored, const Slab *slab, const char **texts,
                      GStringChunk *keep, GError **error);
