#include "drift/lattice.h"

/* The cell just across the edge from a cell on it. */
static Site find_beyond(int side, int face, int way, int along) {
    const double edge = way % 2 ? 0 : side, middle = along + 0.5,
                 inside = edge + (way % 2 ? 0.001 : -0.001);
    const Vec3 on_edge =
        cube_grid_place((size_t)side, face, way < 2 ? edge : middle, way < 2 ? middle : edge);
    const Vec3 before =
        cube_grid_place((size_t)side, face, way < 2 ? inside : middle, way < 2 ? middle : inside);
    const CubePlace past = cube_from_sphere(vec_between(before, on_edge, 2));
    return site_at(past.face, (int)((past.v + 1) / 2 * side) + 1,
                   (int)((past.u + 1) / 2 * side) + 1);
}

Lattice *lattice_new(int side) {
    Lattice *lattice = g_new(Lattice, 1);
    *lattice =
        (Lattice){side, sqrt(2 * TAU / CUBE_FACES) / side, g_new0(float, (size_t)side *side + 16),
                  g_new(Site, (size_t)CUBE_FACES * WAYS * side)};
    for (int row = 0; row < (side + 1) / 2; row++) {
        for (int column = 0; column < (side + 1) / 2; column++) {
            const float area = (float)(EARTH_RADIUS_KM * EARTH_RADIUS_KM *
                                       cube_cell_area((size_t)side, (size_t)column, (size_t)row));
            for (int mirror = 0; mirror < 4; mirror++)
                lattice->areas_km2[(mirror / 2 ? side - 1 - row : row) * side +
                                   (mirror % 2 ? side - 1 - column : column)] = area;
        }
    }
    for (int i = 0; i < CUBE_FACES * WAYS * side; i++)
        lattice->beyond[i] = find_beyond(side, i / side / WAYS, i / side % WAYS, i % side);
    return lattice;
}

void lattice_free(Lattice *lattice) {
    g_free(lattice->areas_km2);
    g_free(lattice->beyond);
    g_free(lattice);
}
