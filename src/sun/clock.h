/* From the reading of a site's clock to the instant that it means.
 *
 * Mean solar time is civil time plus 4 minutes for each degree east. Apparent solar time is what
 * a sundial shows under the model in use: 12:00 is its upper transit. */
#pragma once

#include "sun/model.h"

/* What mean solar time is ahead of civil time. Longitudes past ±180° wrap. */
double sun_mean_offset_s(double longitude_deg);

/* What the site's clock is ahead of civil time at an instant. */
double sun_clock_offset_s(const SunModel *model, const SunSite *site, double civil_s);

/* Any number of readings, in seconds from 1970 on the site's clock; the output may be the input.
 * A reading that daylight saving skips gives NaN, and one that it repeats gives the first. */
void sun_clock_instants(const SunModel *model, const SunSite *site, size_t count,
                        const double *local_s, double *civil_s);
