#include "drift/districts.h"

static void mark_batch(const World *world, int plate, Probe *probe, PlateSet *sets) {
    Spots spots;
    probe_place(world, probe);
    ISA_SELECT(probe_kernel)
        ->find(world->districts->side, &probe->own, world->state.plates[plate].pose, &spots);
    for (size_t i = 0; i < probe->count; i++)
        districts_mark(world, plate, lattice_cell(world->districts, spots.nearest[i]), sets);
    probe->count = 0;
}

void districts_mark_interior(const World *world, int plate, PlateSet *sets) {
    const Shell *shell = world->shells[plate];
    const int side = world->lattice->side;
    int apart = 1;
    while (2 * apart * world->districts->side <= side)
        apart *= 2;
    Probe probe = {0};
    EACH_TILE (tile, shell) {
        const int face = site_face(tile->corner), bottom = site_row(tile->corner),
                  left = site_column(tile->corner);
        if (((bottom - 1) | (left - 1)) & (apart - 1))
            continue;
        for (int row = bottom; row < MIN(bottom + TILE, side + 1); row += apart) {
            for (int column = left; column < MIN(left + TILE, side + 1); column += apart) {
                probe.sites[probe.count] = site_at(face, row, column);
                probe.count += shell_has(shell, probe.sites[probe.count]);
                if (probe.count == BATCH)
                    mark_batch(world, plate, &probe, sets);
            }
        }
    }
    mark_batch(world, plate, &probe, sets);
}

void districts_widen(const Lattice *districts, const PlateSet *own, PlateSet *near) {
    const int side = districts->side;
    g_assert(side > 0);
    for (int line = 0; line < CUBE_FACES * side; line++) {
        const int face = line / side, row = line % side + 1;
        PlateSet before = 0, here = 0;
        for (int column = 0; column <= side + 1; column++) {
            PlateSet next = 0;
            for (int up = -1; up <= 1; up++)
                next |= own[lattice_index(
                    districts, lattice_cell(districts, site_at(face, row + up, column)))];
            if (column > 1)
                near[line * side + column - 2] = before | here | next;
            before = here;
            here = next;
        }
    }
}
