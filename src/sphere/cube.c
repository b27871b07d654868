#include "sphere/cube.h"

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
