/* Sun models: where each puts the Sun at an instant, and how that looks from a site.
 *
 * precise  ERFA's Earth orbit with light time, aberration, IAU 2006/2000A precession-nutation,
 *          parallax and diurnal aberration; no polar motion. Within 0.03″ of JPL DE421 for
 *          1900–2050 at the same UT1 and ΔT. Accepts the years 1000 to 2999.
 * game     A circle a day about the polar axis on local mean time, at a declination of
 *          tilt · sin(rate · (day of the year − 80)). No equation of time, distance or parallax.
 *
 * Instants are civil seconds from 1970 (sun/timescale.h). A NaN instant gives NaN. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/zone.h"
#include "sun/frames.h"

typedef enum { SUN_PRECISE, SUN_GAME } SunModelType;

/* In the order of SunModelType, ending in NULL. */
extern const char *const SUN_MODEL_NAMES[];

typedef struct {
    SunModelType type;
    double dut1_s, delta_t_s;               /* precise; NaN for the bundled tables */
    double axial_tilt_deg, season_rate_rad; /* game; the rate is per day */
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

/* Greenwich mean solar time under the model: UT1, or the civil time itself for the game. */
double sun_universal_time_s(const SunModel *model, double civil_s);

/* Whether sun_track() gives the same at every longitude. */
bool sun_track_is_global(const SunModel *model);

void sun_frames(const SunModel *model, size_t count, const SunSites *sites, SunFrames *frames);

/* Adds refraction to any number of airless elevations; continuous and monotonic. */
void sun_refract(size_t count, const double *elevation_deg, double pressure_hpa,
                 double temperature_c, double *apparent_deg);

/* The angle between two directions, all in degrees. */
double sun_separation_deg(double azimuth_a, double elevation_a, double azimuth_b,
                          double elevation_b);
