#include "drift/districts.h"

void districts_mark_interior(const World *world, int plate, PlateSet *sets) {
    const Shell *shell = world->shells[plate];
    const int side = world->lattice->side;
    int apart = 1;
    while (2 * apart * world->districts->side <= side)
        apart *= 2;
    EACH_TILE (tile, shell)
        for (int row = site_row(tile->corner);
             row < MIN(site_row(tile->corner) + TILE, side + 1) && ((row - 1) & (apart - 1)) == 0;
             row += apart)
            for (int column = site_column(tile->corner);
                 column < MIN(site_column(tile->corner) + TILE, side + 1) &&
                 ((column - 1) & (apart - 1)) == 0;
                 column += apart)
                if (shell_has(shell, site_at(site_face(tile->corner), row, column)))
                    districts_mark(
                        world, plate,
                        world_place(world, plate, site_at(site_face(tile->corner), row, column)),
                        sets);
}

void districts_widen(const Lattice *districts, const PlateSet *own, PlateSet *near) {
    const int side = districts->side;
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
