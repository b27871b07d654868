#include "sun/clock.h"

#include "base/units.h"

double sun_mean_offset_s(double longitude_deg) {
    return S_PER_DEG * (fabs(longitude_deg) <= 180 ? longitude_deg : remainder(longitude_deg, 360));
}

/* What a sundial at Greenwich is ahead of civil time, at entry `i` of the track. */
static double sundial_lead_s(const SunTrack *track, size_t i, double civil_s) {
    const double turns = -atan2(track->y[i], track->x[i]) / TAU - (civil_s / S_PER_DAY - 0.5);
    return S_PER_DAY * (turns - rint(turns));
}

double sun_clock_offset_s(const SunModel *model, const SunSite *site, double civil_s) {
    if (zone_type(site->zone) == ZONE_CIVIL)
        return zone_offset_s(site->zone, civil_s);
    if (zone_type(site->zone) == ZONE_MEAN_SOLAR)
        return sun_mean_offset_s(site->longitude_deg);
    SunTrack track;
    sun_track(model, site->longitude_deg, 1, &civil_s, &track);
    return sun_mean_offset_s(site->longitude_deg) + sundial_lead_s(&track, 0, civil_s);
}

/* The equation of time changes by under 30 s a day, so each round gains a factor of 3,000.
 * On other planets it can take more rounds. */
static void remove_time_equation(const SunModel *model, double longitude_deg, size_t count,
                                 double *civil_s) {
    double mean_s[SUN_BLOCK];
    SunTrack track;
    for (size_t i = 0; i < count; i++)
        mean_s[i] = civil_s[i];
    for (int round = 0; round < (model->type == SUN_KEPLER ? 12 : 3); round++) {
        sun_track(model, longitude_deg, count, civil_s, &track);
        for (size_t i = 0; i < count; i++)
            civil_s[i] = mean_s[i] - sundial_lead_s(&track, i, civil_s[i]);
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
