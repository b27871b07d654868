#include "sphere/cube.h"

static const struct {
    Vec3 right, up, out;
} FACES[CUBE_FACES] = {
    {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},   {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{0, -1, 0}, {0, 0, 1}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},  {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
};

/* The same operations for each coordinate, so that faces agree to the bit along their edges. */
static double spread(double x, double y, double z) {
    return x * sqrt(1 - (y * y + z * z) / 2 + (y * y) * (z * z) / 3);
}

Vec3 cube_point(CubePlace place) {
    return vec_add(FACES[place.face].out, vec_add(vec_scale(FACES[place.face].right, place.u),
                                                  vec_scale(FACES[place.face].up, place.v)));
}

Vec3 cube_to_sphere(CubePlace place) {
    const Vec3 p = cube_point(place);
    return (Vec3){spread(p.x, p.y, p.z), spread(p.y, p.z, p.x), spread(p.z, p.x, p.y)};
}

/* The smaller root of a quadratic in u², in the form that does not cancel. */
static double gather(double own, double other) {
    const double b = 3 + 2 * (own * own - other * other);
    return own * sqrt(12 / (b + sqrt(b * b - 24 * own * own)));
}

CubePlace cube_from_sphere(Vec3 place) {
    const double x = fabs(place.x), y = fabs(place.y), z = fabs(place.z);
    const int face = z > x && z > y ? 4 + (place.z < 0)
                     : x >= y       ? 2 * (place.x < 0)
                                    : 1 + 2 * (place.y < 0);
    const double right = vec_dot(place, FACES[face].right), up = vec_dot(place, FACES[face].up);
    return (CubePlace){face, gather(right, up), gather(up, right)};
}

/* The mapping's Jacobian. */
static double stretch_at(double u, double v) {
    const double a = 0.5 - v * v / 6, b = 0.5 - u * u / 6;
    return (a * b - u * u * v * v / 36) / sqrt(a * b * (1 - u * u * a - v * v * b));
}

/* By three-point Gauss quadrature each way. */
double cube_cell_area(size_t side, size_t column, size_t row) {
    static const double nodes[] = {-0.7745966692414834, 0, 0.7745966692414834},
                        weights[] = {5.0 / 9, 8.0 / 9, 5.0 / 9};
    const double half = 1 / (double)side, u = (2 * (double)column + 1) * half - 1,
                 v = (2 * (double)row + 1) * half - 1;
    double sum = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum += weights[i] * weights[j] * stretch_at(u + half * nodes[i], v + half * nodes[j]);
    return sum * half * half;
}
