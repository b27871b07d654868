/* A galaxy as a telescope would show it: starlight in black-body color, a soft point-spread, dust,
 * and the stretch of a long exposure. */
#pragma once

#include "galaxy/measure.h"

Tally portrait_tally(const Galaxy *galaxy, size_t side, double inclination_deg);

/* Pixels are 0xRRGGBB in sRGB, in rows from the bottom. `dust` is the optical depth of a lane. The
 * counts of `light` are used up. */
void portrait_develop(const Galaxy *galaxy, Tally *light, const Tally *census,
                      const Measures *measures, double dust, int32_t *pixels);
