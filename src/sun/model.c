#include "sun/model.h"

#include <erfa.h>

#include "base/units.h"
#include "sun/clock.h"
#include "sun/formulas.h"
#include "sun/position_kernel.h"
#include "sun/timescale.h"

const char *const SUN_MODEL_NAMES[] = {"precise", "game", "cooper", "spencer",
                                       "noaa",    "psa",  "kepler", NULL};

static double own_or(const double *own, size_t i, double otherwise) {
    return own && !isnan(own[i]) ? own[i] : otherwise;
}

/* The Earth rotation angle (IERS Conventions 2010, 5.15). Whole days are whole turns, so the large
 * term is kept apart from the small one. */
static double earth_turns(double ut1_s) {
    const double j2000_s = 946728000, days = (ut1_s - j2000_s) * (1 / S_PER_DAY);
    return days + (0.7790572732640 + 0.00273781191135448 * days);
}

static void precise_track(const SunModel *model, const SunPoints *points, double *turns,
                          SunTrack *track) {
    double ut1_s[SUN_BLOCK], tt_s[SUN_BLOCK];
    timescale_convert_all(points->count, points->civil_s, ut1_s, tt_s);
    for (size_t i = 0; i < points->count; i++) {
        const TimeScales scales =
            timescale_override((TimeScales){ut1_s[i], tt_s[i]}, points->civil_s[i],
                               own_or(points->dut1_s, i, model->dut1_s),
                               own_or(points->delta_t_s, i, model->delta_t_s));
        tt_s[i] = scales.tt_s;
        turns[i] = earth_turns(scales.ut1_s);
    }
    ISA_SELECT(position_kernels)->orbit(points->count, tt_s, track);
}

static const struct {
    Formula formula;
    bool daily, topocentric;
} MODELS[] = {
    [SUN_PRECISE] = {NULL, false, true},           [SUN_GAME] = {formula_game, true, false},
    [SUN_COOPER] = {formula_cooper, true, false},  [SUN_SPENCER] = {formula_spencer, true, false},
    [SUN_NOAA] = {formula_noaa, false, false},     [SUN_PSA] = {formula_psa, false, true},
    [SUN_KEPLER] = {formula_kepler, false, false},
};

static void formula_track(const SunModel *model, const SunPoints *points, double *turns,
                          SunTrack *track) {
    double last_day = NAN;
    FormulaSun sun = {0};
    for (size_t i = 0; i < points->count; i++) {
        const double civil_days = points->civil_s[i] / S_PER_DAY;
        /* Half a millisecond keeps rounding from putting 00:00 into the day before. */
        const double day =
            MODELS[model->type].daily
                ? floor(civil_days +
                        (sun_mean_offset_s(points->longitude_deg[i]) + 5e-4) / S_PER_DAY)
                : civil_days;
        if (day != last_day)
            sun = MODELS[model->type].formula(model, day);
        last_day = day;
        track->x[i] = sun.cosine;
        track->y[i] = 0;
        track->z[i] = sun.sine;
        track->nearness[i] = sun.nearness;
        turns[i] = (points->civil_s[i] - S_PER_DAY * (floor(civil_days) + 0.5)) / S_PER_DAY +
                   sun.equation_turns;
    }
}

/* A model places the Sun in a frame of its own, and says how far the Earth has turned in it. */
static void track_points(const SunModel *model, const SunPoints *points, SunTrack *track) {
    double turns[SUN_BLOCK];
    (MODELS[model->type].formula ? formula_track : precise_track)(model, points, turns, track);
    ISA_SELECT(position_kernels)->spin(points->count, turns, track);
}

void sun_track(const SunModel *model, double longitude_deg, size_t count, const double *civil_s,
               SunTrack *track) {
    double longitudes[SUN_BLOCK];
    for (size_t i = 0; i < count; i++)
        longitudes[i] = longitude_deg;
    track_points(model,
                 &(SunPoints){.count = count, .civil_s = civil_s, .longitude_deg = longitudes},
                 track);
}

double sun_universal_time_s(const SunModel *model, double civil_s) {
    return model->type == SUN_PRECISE
               ? timescale_convert(civil_s, model->dut1_s, model->delta_t_s).ut1_s
               : civil_s;
}

double sun_next_leap_s(const SunModel *model, double civil_s) {
    return model->type == SUN_PRECISE && isnan(model->dut1_s) ? timescale_next_leap_s(civil_s)
                                                              : INFINITY;
}

bool sun_track_is_global(const SunModel *model) {
    return !MODELS[model->type].daily;
}

void sun_frames(const SunModel *model, size_t count, const SunSites *sites, SunFrames *frames) {
    ISA_SELECT(position_kernels)->frames(count, sites, MODELS[model->type].topocentric, frames);
}

static void observe(const SunModel *model, const SunPoints *block, const SunSites *sites,
                    double *azimuth, double *elevation) {
    SunTrack track;
    SunFrames frames;
    track_points(model, block, &track);
    sun_frames(model, block->count, sites, &frames);
    ISA_SELECT(position_kernels)->pairs(block->count, &track, &frames, azimuth, elevation);
}

void sun_positions(const SunModel *model, const SunPoints *points, double *azimuth,
                   double *elevation) {
    SunSites sites;
    for (size_t first = 0; first < points->count; first += SUN_BLOCK) {
        const SunPoints block = {
            .count = MIN(SUN_BLOCK, points->count - first),
            .civil_s = points->civil_s + first,
            .longitude_deg = sites.longitude_deg,
            .dut1_s = points->dut1_s ? points->dut1_s + first : NULL,
            .delta_t_s = points->delta_t_s ? points->delta_t_s + first : NULL,
        };
        for (size_t i = 0; i < block.count; i++) {
            sites.latitude_deg[i] = points->latitude_deg[first + i];
            sites.longitude_deg[i] = points->longitude_deg[first + i];
            sites.height_m[i] = own_or(points->height_m, first + i, 0);
        }
        observe(model, &block, &sites, azimuth + first, elevation + first);
    }
}

void sun_positions_at(const SunModel *model, const SunSite *site, size_t count,
                      const double *civil_s, double *azimuth, double *elevation) {
    SunSites sites;
    for (size_t i = 0; i < MIN(count, SUN_BLOCK); i++)
        sun_sites_set(&sites, i, *site);
    for (size_t first = 0; first < count; first += SUN_BLOCK) {
        const SunPoints block = {.count = MIN(SUN_BLOCK, count - first),
                                 .civil_s = civil_s + first,
                                 .longitude_deg = sites.longitude_deg};
        observe(model, &block, &sites, azimuth + first, elevation + first);
    }
}

double sun_air_density(double pressure_hpa, double temperature_c) {
    return pressure_hpa / 1010 * (283 / (273 + temperature_c));
}

void sun_refract(size_t count, const double *elevation_deg, double pressure_hpa,
                 double temperature_c, double *apparent_deg) {
    const double density = sun_air_density(pressure_hpa, temperature_c);
    ISA_SELECT(position_kernels)->refract(count, elevation_deg, density, apparent_deg);
}

double sun_trig_calls(const SunModel *model, double civil_s) {
    /* Every model ends with the sine and cosine of the hour and the latitude, and two arc tangents.
     */
    const size_t shared = 6, before = formula_trig_calls();
    SunTrack track;
    sun_track(model, 0, 1, &civil_s, &track);
    return (double)(shared + formula_trig_calls() - before);
}

double sun_separation_deg(double azimuth_a, double elevation_a, double azimuth_b,
                          double elevation_b) {
    if (isnan(azimuth_a + elevation_a + azimuth_b + elevation_b))
        return NAN;
    return DEG_PER_RAD * eraSeps(RAD_PER_DEG * azimuth_a, RAD_PER_DEG * elevation_a,
                                 RAD_PER_DEG * azimuth_b, RAD_PER_DEG * elevation_b);
}
