#include "base/pipeline.h"

#include <omp.h>

typedef struct {
    bool is_made;
    void *item;
    GError *error;
} Slot;

typedef struct {
    const Pipeline *pipeline;
    void *user;
    size_t count, room, started, used;
    Slot *slots; /* by index, modulo `room` */
    bool is_in_use, has_failed;
    GError **error;
    GMutex lock;
    GCond has_room;
} Flow;

/* With the lock held. Whoever finds the next item ready uses it, and those after it. */
static void drain(Flow *flow) {
    while (!flow->is_in_use && !flow->has_failed && flow->slots[flow->used % flow->room].is_made) {
        Slot slot = flow->slots[flow->used % flow->room];
        flow->slots[flow->used % flow->room] = (Slot){0};
        flow->is_in_use = true;
        g_mutex_unlock(&flow->lock);
        const bool is_used =
            slot.item && flow->pipeline->use(flow->user, flow->used, slot.item, &slot.error);
        g_clear_pointer(&slot.item, flow->pipeline->free);
        g_mutex_lock(&flow->lock);
        if (!is_used)
            g_propagate_error(flow->error, slot.error);
        flow->has_failed = !is_used;
        flow->is_in_use = false;
        flow->used++;
        g_cond_broadcast(&flow->has_room);
    }
}

static void work(Flow *flow) {
    g_mutex_lock(&flow->lock);
    while (!flow->has_failed && flow->started < flow->count) {
        if (flow->started - flow->used >= flow->room) {
            g_cond_wait(&flow->has_room, &flow->lock);
            continue;
        }
        const size_t index = flow->started++;
        Slot slot = {.is_made = true};
        g_mutex_unlock(&flow->lock);
        slot.item = flow->pipeline->make(flow->user, index, &slot.error);
        g_mutex_lock(&flow->lock);
        flow->slots[index % flow->room] = slot;
        drain(flow);
    }
    g_mutex_unlock(&flow->lock);
}

bool pipeline_run(const Pipeline *pipeline, size_t count, void *user, GError **error) {
    const size_t room = MIN((size_t)omp_get_max_threads() * (1 + pipeline->ahead), count + 1);
    g_autofree Slot *slots = g_new0(Slot, room);
    Flow flow = {pipeline, user, count, room, .slots = slots, .error = error};
    g_mutex_init(&flow.lock);
    g_cond_init(&flow.has_room);
    if (count > 1) {
#pragma omp parallel
        work(&flow);
    } else {
        work(&flow);
    }
    for (size_t i = 0; i < room; i++) {
        g_clear_pointer(&slots[i].item, pipeline->free);
        g_clear_error(&slots[i].error);
    }
    g_cond_clear(&flow.has_room);
    g_mutex_clear(&flow.lock);
    return !flow.has_failed;
}
