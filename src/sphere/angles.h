/* Latitudes and longitudes of many places at once. */
#pragma once

#include <stddef.h>

#include "base/isa.h"
#include "sphere/rotation.h"

typedef struct {
    /* Of the places after a rotation, in degrees; NaN stays NaN. */
    void (*of)(const Vec3 *places, size_t count, Rotation rotation, double *latitudes,
               double *longitudes);
} AnglesKernel;

ISA_DECLARE(AnglesKernel, angles_kernel);

#define angles_of ISA_SELECT(angles_kernel)->of
