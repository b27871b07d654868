/* Dust for a portrait. It is painted, not modeled: lanes follow the inner edges of the arms that
 * the census shows, and seeded noise frays them into filaments. */
#pragma once

#include "galaxy/measure.h"

/* The optical depth along each pixel's line of sight, about `lane_depth` on a lane seen face-on.
 * The caller frees it. */
float *dust_depths(const Galaxy *galaxy, const Tally *census, const Measures *measures,
                   const Sight *sight, double lane_depth);
