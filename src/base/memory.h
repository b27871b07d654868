/* Room for large arrays, on huge pages where the system has them: first touches cost far less. */
#pragma once

#include <glib.h>
#include <sys/mman.h>

/* Not cleared. Free it with g_free(). */
static inline void *memory_large(size_t count, size_t size) {
    enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };
    char *memory = g_malloc_n(count, size);
    if (count * size >= HUGE_PAGE)
        madvise(memory - (guintptr)memory % PAGE, count * size, MADV_HUGEPAGE);
    return memory;
}
