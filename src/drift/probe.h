/* The cube-sphere's mapping and its inverse for a batch of cells, in single precision. Edges ask
 * where they lie on other plates far more often than anything else does. */
#pragma once

#include "base/isa.h"
#include "drift/lattice.h"
#include "sphere/rotation.h"

enum { BATCH = 16 };

typedef struct {
    float x[BATCH], y[BATCH], z[BATCH];
} Places;

typedef struct {
    Site corners[BATCH], nearest[BATCH]; /* as for a Spot; either may be on the rim */
} Spots;

typedef struct {
    /* As lattice_place(). */
    void (*place)(int side, const Site sites[BATCH], Places *places);
    /* As lattice_spot(), after a rotation. */
    void (*find)(int side, const Places *places, Rotation rotation, Spots *spots);
} ProbeKernel;

ISA_DECLARE(ProbeKernel, probe_kernel);

static inline Vec3 places_at(const Places *places, size_t index) {
    return (Vec3){places->x[index], places->y[index], places->z[index]};
}

static inline void places_put(Places *places, size_t index, const float place[3]) {
    places->x[index] = place[0];
    places->y[index] = place[1];
    places->z[index] = place[2];
}
