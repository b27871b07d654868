/* The sums and the surface processes of one tile, on all its cells at once. */
#pragma once

#include "drift/world.h"

typedef float TilePlane[TILE][TILE];

/* On the way in, how much load and shore lie at each cell; on the way out, its weights for the
 * plate's uplift and deposits. */
typedef struct {
    TilePlane uplift, deposit;
} TileWeights;

typedef struct {
    double eroded_km3, uplift_km2, deposit_km2;
} TileTotals;

typedef struct {
    Amounts (*count)(const World *world, const Shell *shell, const Tile *tile);
    /* Takes a share of each height's excess over the lowlands. */
    TileTotals (*erode)(const World *world, const Shell *shell, Tile *tile, float share,
                        TileWeights *weights);
    /* Thickens by so many kilometers for each unit of weight, and returns the volume that founders.
     */
    double (*thicken)(const World *world, const Shell *shell, Tile *tile,
                      const TileWeights *weights, float per_uplift, float per_deposit);
} TileKernel;

ISA_DECLARE(TileKernel, tile_kernel);
