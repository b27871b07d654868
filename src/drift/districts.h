/* Which plates there may be at a place, on a coarse lattice of the world. Private to drift/. */
#pragma once

#include "drift/step.h"

/* Adds the plate to a district, whose index it returns. Safe from several threads. */
static inline size_t districts_mark(const World *world, int plate, Site site, PlateSet *sets) {
    const size_t district = lattice_index(world->districts, site);
    if (!(__atomic_load_n(&sets[district], __ATOMIC_RELAXED) >> plate & 1))
        __atomic_fetch_or(&sets[district], (PlateSet)1 << plate, __ATOMIC_RELAXED);
    return district;
}

/* With its edges, this leaves no crust of the plate more than a district from a mark. It is needed
 * because a sliver too thin to cover anything can travel far into another plate. */
void districts_mark_interior(const World *world, int plate, PlateSet *sets);

/* Gives each district the plates of those around it too. */
void districts_widen(const Lattice *districts, const PlateSet *own, PlateSet *near);
