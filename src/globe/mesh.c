#include "globe/mesh.h"

#include "sphere/cube.h"

/* The cube's lattice points in layers from the bottom: a full square, rings, and a full square. */
static uint32_t vertex_at(size_t side, Vec3 on_cube) {
    const size_t x = (size_t)lround((on_cube.x + 1) / 2 * (double)side),
                 y = (size_t)lround((on_cube.y + 1) / 2 * (double)side);
    const size_t z = (size_t)lround((on_cube.z + 1) / 2 * (double)side),
                 square = (side + 1) * (side + 1);
    const size_t below = z ? square + (z - 1) * 4 * side : 0;
    if (z == 0 || z == side)
        return (uint32_t)(below + y * (side + 1) + x);
    return (uint32_t)(below + (y == 0 || x == side ? x + y : 4 * side - x - y));
}

static void add_face(Mesh *mesh, size_t side, int face) {
    g_autofree uint32_t *vertices = g_new0(uint32_t, (side + 1) * (side + 1));
    for (size_t i = 0; i < (side + 1) * (side + 1); i++) {
        const CubePlace place =
            cube_grid(side, face, (double)(i % (side + 1)), floor((double)i / (double)(side + 1)));
        vertices[i] = vertex_at(side, cube_point(place));
        mesh->places[vertices[i]] = cube_to_sphere(place);
    }
    for (size_t cell = 0; cell < side * side; cell++) {
        const uint32_t *low = vertices + cell + cell / side, *high = low + side + 1;
        const uint32_t corners[] = {low[0], low[1], high[1], high[0]};
        /* Each cell is split along its shorter diagonal. */
        const size_t start = (2 * (cell % side) < side) != (2 * (cell / side) < side);
        for (size_t i = 0; i < 6; i++)
            mesh->triangles[2 * ((size_t)face * side * side + cell) + i / 3][i % 3] =
                corners[(start + i - i / 3) % 4];
    }
}

Mesh *mesh_new(const Relief *relief, size_t side, double lift) {
    enum { BLOCK = 4096 };
    const size_t cells = CUBE_FACES * side * side, vertices = cells + 2;
    Mesh *mesh = g_new(Mesh, 1);
    *mesh = (Mesh){vertices,
                   2 * cells,
                   g_new(Vec3, vertices),
                   g_new(Ground, vertices),
                   lift,
                   g_malloc_n(2 * cells, sizeof *mesh->triangles)};
    for (int face = 0; face < CUBE_FACES; face++)
        add_face(mesh, side, face);
    g_autoptr(Terrain) terrain = terrain_new(relief, 4 * (double)side);
#pragma omp parallel for
    for (size_t first = 0; first < vertices; first += BLOCK)
        terrain_sample(terrain, mesh->places + first, MIN(BLOCK, vertices - first),
                       mesh->grounds + first);
    return mesh;
}

void mesh_free(Mesh *mesh) {
    g_free(mesh->places);
    g_free(mesh->grounds);
    g_free(mesh->triangles);
    g_free(mesh);
}
