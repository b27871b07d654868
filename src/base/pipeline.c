#include "base/pipeline.h"

#include <stdatomic.h>

/* An OpenMP loop cannot be left early, so a failure is noticed between batches. */
enum { BATCH = 4096 };

bool pipeline_run(const Pipeline *pipeline, size_t count, void *user, GError **error) {
    atomic_bool failed = false;
    for (size_t first = 0; first < count && !failed; first += BATCH) {
        const size_t end = MIN(count, first + BATCH);
#pragma omp parallel for ordered schedule(dynamic) if (count > 1)
        for (size_t i = first; i < end; i++) {
            GError *cause = NULL;
            void *item = failed ? NULL : pipeline->make(user, i, &cause);
#pragma omp ordered
            if (!failed && (!item || !pipeline->use(user, i, item, &cause))) {
                g_propagate_error(error, g_steal_pointer(&cause));
                failed = true;
            }
            g_clear_error(&cause);
            if (item)
                pipeline->free(item);
        }
    }
    return !failed;
}
