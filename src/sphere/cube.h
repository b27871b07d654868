/* The cube-sphere: a cube's point (x, y, z) goes to x √(1 − y²/2 − z²/2 + y²z²/3), and likewise for
 * y and z. Faces 0 to 3 go east around the equator from longitude 0, face 4 is north and 5 south;
 * each polar face unfolds from face 0. On a face, u runs right and v up, from -1 to 1. */
#pragma once

#include <stddef.h>

#include "sphere/vec3.h"

enum { CUBE_FACES = 6 };

typedef struct {
    int face;
    double u, v;
} CubePlace;

/* On the cube itself. */
Vec3 cube_point(CubePlace place);

Vec3 cube_to_sphere(CubePlace place);
CubePlace cube_from_sphere(Vec3 place);

/* With `side` cells along an edge. A whole column and row give a cell's lower left corner. */
static inline CubePlace cube_grid(size_t side, int face, double column, double row) {
    return (CubePlace){face, (2 * column - (double)side) / (double)side,
                       (2 * row - (double)side) / (double)side};
}

static inline Vec3 cube_grid_place(size_t side, int face, double column, double row) {
    return cube_to_sphere(cube_grid(side, face, column, row));
}

/* In steradians; the same on every face. */
double cube_cell_area(size_t side, size_t column, size_t row);
