#include "sun/model.h"

#include <erfa.h>

#include "base/calendar.h"
#include "base/units.h"
#include "sun/clock.h"
#include "sun/position_kernel.h"
#include "sun/timescale.h"

const char *const SUN_MODEL_NAMES[] = {"precise", "game", NULL};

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

static void game_track(const SunModel *model, const SunPoints *points, double *turns,
                       SunTrack *track) {
    double last_day = NAN, sine = NAN, cosine = NAN;
    for (size_t i = 0; i < points->count; i++) {
        /* Half a millisecond keeps rounding from putting 00:00 into the day before. */
        const double local_s = points->civil_s[i] + sun_mean_offset_s(points->longitude_deg[i]);
        const double day = floor((local_s + 5e-4) / S_PER_DAY);
        if (day != last_day) {
            const double season = model->season_rate_rad * (calendar_day_of_year(day) - 80);
            const double declination = RAD_PER_DEG * model->axial_tilt_deg * sin(season);
            sine = isnan(day) ? NAN : sin(declination);
            cosine = cos(declination);
            last_day = day;
        }
        track->x[i] = cosine;
        track->y[i] = 0;
        track->z[i] = sine;
        track->nearness[i] = 1;
        turns[i] = points->civil_s[i] / S_PER_DAY - 0.5;
    }
}

/* A model places the Sun in a frame of its own, and says how far the Earth has turned in it. */
static const struct {
    void (*track)(const SunModel *, const SunPoints *, double *turns, SunTrack *);
    bool global, topocentric;
} MODELS[] = {
    [SUN_PRECISE] = {precise_track, true, true},
    [SUN_GAME] = {game_track, false, false},
};

static void track_points(const SunModel *model, const SunPoints *points, SunTrack *track) {
    double turns[SUN_BLOCK];
    MODELS[model->type].track(model, points, turns, track);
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

bool sun_track_is_global(const SunModel *model) {
    return MODELS[model->type].global;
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

void sun_refract(size_t count, const double *elevation_deg, double pressure_hpa,
                 double temperature_c, double *apparent_deg) {
    const double density = pressure_hpa / 1010 * 283 / (273 + temperature_c);
    ISA_SELECT(position_kernels)->refract(count, elevation_deg, density, apparent_deg);
}

double sun_separation_deg(double azimuth_a, double elevation_a, double azimuth_b,
                          double elevation_b) {
    if (isnan(azimuth_a + elevation_a + azimuth_b + elevation_b))
        return NAN;
    return DEG_PER_RAD * eraSeps(RAD_PER_DEG * azimuth_a, RAD_PER_DEG * elevation_a,
                                 RAD_PER_DEG * azimuth_b, RAD_PER_DEG * elevation_b);
}
