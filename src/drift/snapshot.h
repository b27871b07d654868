/* The surface at one time, on the world's own lattice. */
#pragma once

#include "drift/world.h"
#include "globe/relief.h"

/* The first is inside a plate; the others follow BoundaryType. */
#define SNAPSHOT_BOUNDARY_MEANINGS "none ridge transform convergent"

/* Each array has a value for each cell, and belongs to the caller. */
typedef struct {
    int16_t *plates, *heights_m;
    float *ages_myr; /* NaN on continents */
    float *thicknesses_km;
    int8_t *boundaries;
} Snapshot;

void snapshot_take(const World *world, Snapshot snapshot);

/* Heights by cell, on a grid of latitude and longitude whose left edge is 180° W. */
Relief *snapshot_relief(const Lattice *lattice, const int16_t *heights_m, size_t columns);
