/* The boundaries between today's plates, step by step, and how the plates move across them. */
#pragma once

#include "plates/model.h"

/* A transform moves within 20° of its strike, as Bird (2003) has it. */
typedef enum { BOUNDARY_RIDGE, BOUNDARY_TRANSFORM, BOUNDARY_CONVERGENT } BoundaryType;
#define BOUNDARY_MEANINGS "ridge transform convergent"

/* From the share of the relative motion that opens the boundary, -1 to 1. */
BoundaryType boundary_type(double opening);

typedef struct {
    Vec3 from, to;
    int left, right;
    int overriding; /* of a convergent step that lies along a known trench; else NO_PLATE */
    BoundaryType type;
    double length_km, azimuth_deg;
    /* In mm a year, at its middle. The direction is that in which the left plate moves past the
     * right. */
    double rate, rate_azimuth_deg, opening, right_lateral;
} Step;

/* An array of Step. Each boundary is there once, with its steps in order and the lower plate on the
 * left. */
GArray *boundaries_find(const PlateModel *model);
