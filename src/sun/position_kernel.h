/* The vector kernels behind sun positions. Counts go up to SUN_BLOCK unless noted, and NaN passes
 * through. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/isa.h"
#include "sun/frames.h"

typedef struct {
    /* The ephemeris at TT seconds from 1970, in the celestial intermediate frame. */
    void (*orbit)(size_t count, const double *tt_s, SunTrack *track);

    /* Takes the track into a frame that has turned east about z by `turns` whole circles. */
    void (*spin)(size_t count, const double *turns, SunTrack *track);

    /* Without `topocentric`, every site sits at the Earth's center. */
    void (*frames)(size_t count, const SunSites *sites, bool topocentric, SunFrames *frames);

    /* Instant i seen from site i, in degrees. */
    void (*pairs)(size_t count, const SunTrack *track, const SunFrames *frames, double *azimuth,
                  double *elevation);

    /* Every instant seen from one site, in degrees, within 0.2″ of `pairs`. */
    void (*row)(size_t count, const SunTrackF32 *track, const SunFrames *frames, size_t site,
                float *azimuth, float *elevation);

    /* Apparent from airless elevation, for any count. `density` is 1 at 1010 hPa and 10 °C. */
    void (*refract)(size_t count, const double *elevation, double density, double *apparent);
} PositionKernels;

ISA_DECLARE(PositionKernels, position_kernels);
