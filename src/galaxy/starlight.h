/* The color and brightness of stars, as black bodies. */
#pragma once

#include "galaxy/model.h"

/* Linear sRGB. */
typedef struct {
    double rgb[3];
} Light;

/* Dwarfs after Pecaut and Mamajek (2013); giants after Allen's Astrophysical Quantities. */
extern const double STAR_TEMPERATURES_K[STAR_TYPES];

/* Of a star one solar radius in size; the Sun has a luminance of 1. */
Light starlight(double temperature_k);

double light_luminance(Light light);
