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

/* From a face's right, up and outward to x, y and z. */
static inline Vec3 cube_turn_out(int face, Vec3 p) {
    const double sign = face == 2 || face == 3 || face == 5 ? -1 : 1;
    return face > 3   ? (Vec3){-sign * p.y, p.x, sign * p.z}
           : face % 2 ? (Vec3){-sign * p.x, sign * p.z, p.y}
                      : (Vec3){sign * p.z, sign * p.x, p.y};
}

/* On the cube itself. */
static inline Vec3 cube_point(CubePlace place) {
    return cube_turn_out(place.face, (Vec3){place.u, place.v, 1});
}

static inline Vec3 cube_to_sphere(CubePlace place) {
    const double x = place.u * sqrt(0.5 - place.v * place.v * (1.0 / 6)),
                 y = place.v * sqrt(0.5 - place.u * place.u * (1.0 / 6));
    return cube_turn_out(place.face, (Vec3){x, y, sqrt(1 - x * x - y * y)});
}

/* Each of u² and v² is the smaller root of a quadratic, in the form that does not cancel. */
static inline CubePlace cube_from_sphere(Vec3 place) {
    const double x = fabs(place.x), y = fabs(place.y), z = fabs(place.z);
    const int face = z > x && z > y ? 4 + (place.z < 0)
                     : x >= y       ? 2 * (place.x < 0)
                                    : 1 + 2 * (place.y < 0);
    const double right = face > 3 || face == 0 ? place.y
                         : face == 2           ? -place.y
                         : face == 1           ? -place.x
                                               : place.x;
    const double up = face < 4 ? place.z : face == 4 ? -place.x : place.x;
    const double apart = 2 * (right * right - up * up),
                 root = 3 + sqrt(9 - 12 * (right * right + up * up) + apart * apart);
    return (CubePlace){face, right * sqrt(12 / (root + apart)), up * sqrt(12 / (root - apart))};
}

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
