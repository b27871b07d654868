/* An array of up to five dimensions cut into equal tiles, numbered in row-major order. */
#pragma once

#include <stddef.h>

#define MAX_RANK 5

typedef struct {
    int rank;
    size_t size[MAX_RANK]; /* of the array */
    size_t tile[MAX_RANK]; /* of one tile; those at the far edges hang over */
} Tiling;

/* The part of an array that one tile covers. */
typedef struct {
    size_t start[MAX_RANK], count[MAX_RANK];
} Slab;

/* Starts with tiles of one element. */
Tiling tiling_new(int rank, const size_t *size);

/* Lengthens the tiles along one dimension until they hold about `elements`, keeping the overhang
 * small. */
void tiling_grow(Tiling *tiling, int dimension, size_t elements);

/* Tiles of about `elements` that follow each other in the array's own order. */
Tiling tiling_in_order(int rank, const size_t *size, size_t elements);

size_t tiling_count(const Tiling *tiling);
size_t tiling_tile_elements(const Tiling *tiling);
Slab tiling_slab(const Tiling *tiling, size_t index);
size_t slab_elements(const Slab *slab, int rank);
