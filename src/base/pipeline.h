/* Work that is made on all threads and used in order, one item at a time. */
#pragma once

#include "base/error.h"

typedef struct {
    /* Called from any thread. Returns NULL with an error on failure. */
    void *(*make)(void *user, size_t index, GError **error);
    /* Called in the order of the indices, never twice at once. */
    bool (*use)(void *user, size_t index, void *item, GError **error);
    GDestroyNotify free;
    size_t
        ahead; /* items that each thread may leave waiting, so that a slow one holds up no other */
} Pipeline;

/* Stops at the first failure in that order. Inside
 * another pipeline it runs on the calling thread, and a single item has all threads to itself. */
bool pipeline_run(const Pipeline *pipeline, size_t count, void *user, GError **error);
