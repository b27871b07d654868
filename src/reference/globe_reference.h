/* The cube-sphere's top face, (u, v, 1), by GSL's numerical derivatives and quadrature. */
#pragma once

/* In steradians. */
double reference_cell_area(double u_min, double u_max, double v_min, double v_max);

/* The place of (u, v) on the unit sphere, and the unit normal there of the surface that `radius_at`
 * gives for each place. */
void reference_normal(double (*radius_at)(const double place[3]), double u, double v,
                      double place[3], double normal[3]);
