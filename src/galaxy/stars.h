/* Making stars, a block at a time. A star depends on the seed and its own index alone, and has the
 * same bits on every instruction set. */
#pragma once

#include "base/isa.h"
#include "galaxy/model.h"

/* The room lets vectors run past the last star. */
enum { STAR_BLOCK = 512, STAR_ROOM = STAR_BLOCK + 16 };

/* What random numbers are drawn for. */
enum { PURPOSE_PLACE, PURPOSE_STAR, PURPOSE_BLUR, PURPOSE_KNOT, PURPOSE_DUST };

/* In the galaxy's frame. Start it zeroed. */
typedef struct {
    float log2_radius[STAR_ROOM], turns[STAR_ROOM], z[STAR_ROOM];
    int32_t type[STAR_ROOM];
    float x[STAR_ROOM], y[STAR_ROOM], size[STAR_ROOM]; /* only if `in_full` */
    size_t count;
    bool in_full; /* set by the caller */
} Stars;

typedef struct {
    size_t (*make)(const Galaxy *galaxy, size_t first, size_t end, Stars *stars);
} StarKernel;

ISA_DECLARE(StarKernel, lattice_kernel);
ISA_DECLARE(StarKernel, disc_kernel);

/* Makes the stars of some sites from `first` on, and returns the first site that it left. */
static inline size_t stars_make(const Galaxy *galaxy, size_t first, size_t end, Stars *stars) {
    return (galaxy->spec.type == GALAXY_DISC ? ISA_SELECT(disc_kernel) : ISA_SELECT(lattice_kernel))
        ->make(galaxy, first, end, stars);
}
