/* The Milky Way's arms as traced by maser parallaxes: Reid et al. (2019), ApJ 885, 131, table 2.
 *
 * Seen from the north, the Sun lies on +y and the disc turns clockwise. The azimuth β is zero
 * toward the Sun and grows with that rotation. */
#pragma once

#include <stdbool.h>

#define SUN_RADIUS_KPC 8.15

typedef struct {
    const char *name;
    double beta_min_deg, beta_max_deg, beta_kink_deg, radius_kink;
    double pitch_before_deg, pitch_after_deg, width;
    double drawn_min_deg, drawn_max_deg; /* how far the model carries it on; not from the paper */
    int slot; /* which of four evenly spaced arms it eases into there; -1 for none */
} ReidArm;

/* Ends with a NULL name. */
extern const ReidArm REID_ARMS[];

/* Beyond its measured range, an arm goes on at the pitch that joins Norma to the Outer arm, and
 * eases into its slot. */
double reid_radius(const ReidArm *arm, double beta_deg);
double reid_joining_pitch_deg(void);

/* From +x toward +y. */
double reid_angle_deg(double beta_deg);
