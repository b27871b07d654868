/* Sun models: where each puts the Sun at an instant, and how that looks from a site.
 *
 * precise  ERFA's Earth orbit with light time, aberration, IAU 2006/2000A precession-nutation,
 *          parallax and diurnal aberration; no polar motion. Within 0.03″ of JPL DE421 for
 *          1900–2050 at the same UT1 and ΔT. Accepts the years 1000 to 2999.
 * The others are closed formulas: see sun/formulas.h.
 *
 * Instants are civil seconds from 1970 (sun/timescale.h). A NaN instant gives NaN. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/zone.h"
#include "sun/frames.h"

typedef enum {
    SUN_PRECISE,
    SUN_GAME,
    SUN_COOPER,
    SUN_SPENCER,
    SUN_NOAA,
    SUN_PSA,
    SUN_KEPLER,
    SUN_MODEL_COUNT
} SunModelType;

/* In the order of SunModelType, ending in NULL. */
extern const char *const SUN_MODEL_NAMES[];

typedef struct {
    SunModelType type;
    double dut1_s, delta_t_s;               /* precise; NaN for the bundled tables */
    double axial_tilt_deg, season_rate_rad; /* game, and the tilt for kepler; the rate is per day */
    double eccentricity, perihelion_deg;    /* kepler; the Sun's ecliptic longitude at perihelion */
    double year_days;                       /* kepler, in its own solar days */
} SunModel;

typedef struct {
    double latitude_deg, longitude_deg, height_m;
    const Zone *zone;
} SunSite;

static inline void sun_sites_set(SunSites *sites, size_t i, SunSite site) {
    sites->latitude_deg[i] = site.latitude_deg;
    sites->longitude_deg[i] = site.longitude_deg;
    sites->height_m[i] = site.height_m;
}

/* Any number of instants, each at its own site. The last three may be NULL; NaN in the last two
 * leaves the model's own setting. */
typedef struct {
    size_t count;
    const double *civil_s, *latitude_deg, *longitude_deg;
    const double *height_m, *dut1_s, *delta_t_s;
} SunPoints;

/* Azimuth and elevation in degrees. */
void sun_positions(const SunModel *model, const SunPoints *points, double *azimuth,
                   double *elevation);

/* The same for any number of instants at one site. */
void sun_positions_at(const SunModel *model, const SunSite *site, size_t count,
                      const double *civil_s, double *azimuth, double *elevation);

/* The track for up to SUN_BLOCK instants at one longitude. */
void sun_track(const SunModel *model, double longitude_deg, size_t count, const double *civil_s,
               SunTrack *track);

/* Greenwich mean solar time under the model: UT1, or for a formula the civil time itself. */
double sun_universal_time_s(const SunModel *model, double civil_s);

/* The end of the first leap second after an instant that the model heeds, or infinity. */
double sun_next_leap_s(const SunModel *model, double civil_s);

/* Whether sun_track() gives the same at every longitude. */
bool sun_track_is_global(const SunModel *model);

void sun_frames(const SunModel *model, size_t count, const SunSites *sites, SunFrames *frames);

/* 1 at 1010 hPa and 10 °C. */
double sun_air_density(double pressure_hpa, double temperature_c);

/* Adds refraction to any number of airless elevations; continuous and monotonic. */
void sun_refract(size_t count, const double *elevation_deg, double pressure_hpa,
                 double temperature_c, double *apparent_deg);

/* The sines, cosines and arc functions that one position takes, counted while computing one. */
double sun_trig_calls(const SunModel *model, double civil_s);

/* The angle between two directions, all in degrees. */
double sun_separation_deg(double azimuth_a, double elevation_a, double azimuth_b,
                          double elevation_b);
