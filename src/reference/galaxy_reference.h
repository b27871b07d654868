/* The lattice model in plain scalar steps on a GSL generator, and what can be derived about it
 * exactly. The galaxy's plane is the lattice's x-y plane. */
#pragma once

#include <stddef.h>

typedef struct {
    long sites[3];
    double spacing[3], jitter_min[3], jitter_max[3];
    double falloff_radius, falloff_power, falloff_shape;
    double bulge_radius, flatness;
    int arms;
    double twist_min, twist_max, twist_exponent;
    double stretch_base, stretch_rate;
    struct {
        double share, size_min, size_max;
    } types[8];
    int leftover_type;
} ReferenceLattice;

typedef struct {
    double x, y, z, size;
    int type;
} ReferenceStar;

/* Hands each star to `take`. */
void reference_lattice(const ReferenceLattice *lattice, unsigned long seed,
                       void (*take)(const ReferenceStar *star, void *user), void *user);

/* The mean number of stars whose distance from the axis, before the stretch, lies between two
 * values. That ring must be inside the lattice, and the jitter in x and y one spacing either way.
 */
double reference_expected_stars(const ReferenceLattice *lattice, double from, double to);

/* The distance from the axis, before the stretch, of a star that ends up at `radius`; NaN if the
 * stretch shrinks, since there may then be two. */
double reference_unstretched(const ReferenceLattice *lattice, double radius);

/* On a thin ring outside the bulge. */
double reference_pitch_deg(const ReferenceLattice *lattice, double distance);

/* A_m of the stars between two distances outside the bulge. */
double reference_amplitude(const ReferenceLattice *lattice, int m, double from, double to);
