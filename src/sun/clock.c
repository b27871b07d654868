#include "sun/clock.h"

#include "base/units.h"

double sun_mean_offset_s(double longitude_deg) {
    return S_PER_DEG * (fabs(longitude_deg) <= 180 ? longitude_deg : remainder(longitude_deg, 360));
}

double sun_time_equation_s(const SunTrack *track, size_t i, double clock_s) {
    const double turns = -atan2(track->y[i], track->x[i]) / TAU - (clock_s / S_PER_DAY - 0.5);
    return S_PER_DAY * (turns - rint(turns));
}

/* The equation of time changes by under 30 s a day, so each round gains a factor of 3,000. */
static void remove_time_equation(const SunModel *model, double longitude_deg, size_t count,
                                 double *civil_s) {
    double mean_s[SUN_BLOCK];
    SunTrack track;
    for (size_t i = 0; i < count; i++)
        mean_s[i] = civil_s[i];
    for (int round = 0; round < 3; round++) {
        sun_track(model, longitude_deg, count, civil_s, &track);
        for (size_t i = 0; i < count; i++)
            civil_s[i] = mean_s[i] - sun_time_equation_s(&track, i, civil_s[i]);
    }
}

void sun_clock_instants(const SunModel *model, const SunSite *site, size_t count,
                        const double *local_s, double *civil_s) {
    const ZoneType type = zone_type(site->zone);
    double offset_s = sun_mean_offset_s(site->longitude_deg);
    for (size_t i = 0; i < count; i++) {
        if (type == ZONE_CIVIL)
            zone_resolve(site->zone, local_s[i], &offset_s);
        civil_s[i] = local_s[i] - offset_s;
    }
    if (type == ZONE_APPARENT_SOLAR)
        for (size_t first = 0; first < count; first += SUN_BLOCK)
            remove_time_equation(model, site->longitude_deg, MIN(SUN_BLOCK, count - first),
                                 civil_s + first);
}
