#include "base/tiling.h"

#include <glib.h>

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / MAX(b, 1);
}

static size_t product(const size_t *factors, int count) {
    size_t result = 1;
    for (int d = 0; d < count; d++)
        result *= factors[d];
    return result;
}

Tiling tiling_new(int rank, const size_t *size) {
    Tiling tiling = {.rank = rank};
    for (int d = 0; d < rank; d++) {
        tiling.size[d] = size[d];
        tiling.tile[d] = 1;
    }
    return tiling;
}

void tiling_grow(Tiling *tiling, int dimension, size_t elements) {
    const size_t size = tiling->size[dimension], current = tiling->tile[dimension];
    size_t others = 1;
    for (int d = 0; d < tiling->rank; d++)
        others *= d == dimension ? 1 : tiling->tile[d];
    size_t length = MIN(elements / MAX(others, 1), size);
    while (length > current && divide_up(size, length) * length - size > size / 64)
        length--;
    tiling->tile[dimension] = MAX(length, current);
}

Tiling tiling_in_order(int rank, const size_t *size, size_t elements) {
    Tiling tiling = tiling_new(rank, size);
    for (int d = rank - 1; d >= 0; d--) {
        tiling_grow(&tiling, d, elements);
        if (tiling.tile[d] < size[d])
            break;
    }
    return tiling;
}

size_t tiling_count(const Tiling *tiling) {
    size_t count = 1;
    for (int d = 0; d < tiling->rank; d++)
        count *= divide_up(tiling->size[d], tiling->tile[d]);
    return count;
}

size_t tiling_tile_elements(const Tiling *tiling) {
    return product(tiling->tile, tiling->rank);
}

Slab tiling_slab(const Tiling *tiling, size_t index) {
    Slab slab = {0};
    for (int d = tiling->rank - 1; d >= 0; d--) {
        const size_t tiles = divide_up(tiling->size[d], tiling->tile[d]);
        slab.start[d] = index % tiles * tiling->tile[d];
        slab.count[d] = MIN(tiling->tile[d], tiling->size[d] - slab.start[d]);
        index /= tiles;
    }
    return slab;
}

size_t slab_elements(const Slab *slab, int rank) {
    return product(slab->count, rank);
}
