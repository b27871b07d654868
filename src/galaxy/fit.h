/* Moves some of a galaxy's parameters until its measures come as near to targets as they can. */
#pragma once

#include "galaxy/measure.h"

enum { MOST_TARGETS = 8, MOST_FITTED = 8 };

/* A double inside Measures, and the value that it should have. */
typedef struct {
    size_t offset;
    double value;
} Goal;

/* A double inside GalaxySpec, which must not start at 0 and keeps its sign. */
typedef struct {
    size_t offset;
    double min, max;
} Knob;

typedef struct {
    Goal goals[MOST_TARGETS];
    Knob knobs[MOST_FITTED];
    size_t goal_count, knob_count;
} Fit;

static inline double *double_at(const void *base, size_t offset) {
    return (double *)((const char *)base + offset);
}

/* The rms of the misses, each as a share of its target. A measure that does not exist misses by 1.
 */
double fit_distance(const Fit *fit, const Measures *measures);

/* Every trial has the same seed, so that the search sees a nearly smooth landscape. The start must
 * be a valid galaxy, and so is the result. */
GalaxySpec fit_galaxy(const Fit *fit, const GalaxySpec *start);
