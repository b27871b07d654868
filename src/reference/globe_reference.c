#include "reference/globe_reference.h"

#include <gsl/gsl_deriv.h>
#include <gsl/gsl_integration.h>
#include <math.h>

typedef struct {
    double (*radius_at)(const double place[3]); /* NULL for the unit sphere */
    double cube[3];
    int along, component;
} Probe;

static void to_sphere(const double cube[3], double place[3]) {
    for (int i = 0; i < 3; i++) {
        const double y2 = pow(cube[(i + 1) % 3], 2), z2 = pow(cube[(i + 2) % 3], 2);
        place[i] = cube[i] * sqrt(1 - y2 / 2 - z2 / 2 + y2 * z2 / 3);
    }
}

static double coordinate(double at, void *user) {
    Probe probe = *(Probe *)user;
    double place[3];
    probe.cube[probe.along] = at;
    to_sphere(probe.cube, place);
    return place[probe.component] * (probe.radius_at ? probe.radius_at(place) : 1);
}

/* Returns the length of the two tangents' cross product. */
static double cross_tangents(Probe probe, double cross[3]) {
    double tangents[2][3], error;
    for (probe.along = 0; probe.along < 2; probe.along++)
        for (probe.component = 0; probe.component < 3; probe.component++)
            gsl_deriv_central(&(gsl_function){coordinate, &probe}, probe.cube[probe.along], 1e-3,
                              &tangents[probe.along][probe.component], &error);
    for (int i = 0; i < 3; i++)
        cross[i] = tangents[0][(i + 1) % 3] * tangents[1][(i + 2) % 3] -
                   tangents[0][(i + 2) % 3] * tangents[1][(i + 1) % 3];
    return gsl_hypot3(cross[0], cross[1], cross[2]);
}

double reference_cell_area(double u_min, double u_max, double v_min, double v_max) {
    enum { NODES = 12 };
    gsl_integration_glfixed_table *table = gsl_integration_glfixed_table_alloc(NODES);
    double area = 0;
    for (size_t i = 0; i < (size_t)NODES * NODES; i++) {
        Probe probe = {.cube = {0, 0, 1}};
        double weights[2], cross[3];
        gsl_integration_glfixed_point(u_min, u_max, i % NODES, &probe.cube[0], &weights[0], table);
        gsl_integration_glfixed_point(v_min, v_max, i / NODES, &probe.cube[1], &weights[1], table);
        area += weights[0] * weights[1] * cross_tangents(probe, cross);
    }
    gsl_integration_glfixed_table_free(table);
    return area;
}

void reference_normal(double (*radius_at)(const double place[3]), double u, double v,
                      double place[3], double normal[3]) {
    const Probe probe = {radius_at, .cube = {u, v, 1}};
    const double length = cross_tangents(probe, normal);
    for (int i = 0; i < 3; i++)
        normal[i] /= length;
    to_sphere(probe.cube, place);
}
