/* The outline of hills and buildings around a site, and the sunshine that it lets through.
 *
 * A site is lit while the Sun's center, raised by refraction, stands above the skyline. Days are
 * the 24 hours around each transit, as for day length. */
#pragma once

#include "sun/day.h"

/* Straight between its points. Azimuths never fall, and the last is the first plus 360°. */
typedef struct {
    size_t count;
    const double *azimuths_deg, *elevations_deg;
} Skyline;

double skyline_elevation_deg(const Skyline *skyline, double azimuth_deg);

typedef struct {
    double first_s, last_s; /* civil times; NaN if the Sun never shows */
    double lit_h;
    double open_h; /* what a level horizon would give */
    double lit_light,
        open_light; /* 24-hour means on level ground above the air, in solar constants */
} Sunshine;

/* One entry for each of the view's days. Times are good to a second, and no spike is too thin. */
void skyline_sunshine(const Skyline *skyline, const DayView *view, SunAir air, Sunshine *sunshine);
