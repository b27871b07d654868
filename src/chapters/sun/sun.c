#include "chapters/sun/sun.h"

#include <erfaextra.h>
#include <gsl/gsl_version.h>

#include "chapters/sun/figures.h"
#include "chapters/sun/job.h"
#include "chapters/sun/tables.h"
#include "sun/timescale.h"

static const char *spell_zone(const char *name, GError **error) {
    const Zone *zone = zone_find(name, error);
    return zone ? zone_name(zone) : NULL;
}

static const Param PARAMS[] = {
    {"model", PARAM_CHOICE, SHAPE_SCALAR, .choices = SUN_MODEL_NAMES, .fallback = "precise",
     .help = "sun model"},
    {"latitude", PARAM_LATITUDE, SHAPE_AXIS, "degree", -90, 90, "51.4779",
     .help = "latitude, north positive"},
    {"longitude", PARAM_LONGITUDE, SHAPE_AXIS, "degree", -360, 360, "0",
     .help = "longitude, east positive"},
    {"date", PARAM_DATE, SHAPE_AXIS, .fallback = "2027-01-01..2027-12-31",
     .help = "dates; charts show the year of the first"},
    {"time", PARAM_CLOCK, SHAPE_AXIS, .fallback = "00:00..23:50/10min",
     .help = "times of day on the zone’s clock"},
    {"zone", PARAM_WORD, SHAPE_SCALAR, .spell = spell_zone, .fallback = "mean-solar",
     .help = "time zone: an IANA name, an offset, UTC, mean-solar or apparent-solar"},
    {"height", PARAM_REAL, SHAPE_SCALAR, "m", LOWEST_HEIGHT_M, HIGHEST_HEIGHT_M, "0",
     .help = "height above the WGS84 ellipsoid"},
    {"points", PARAM_PATH, SHAPE_SCALAR, .fallback = "", .reshapes = true,
     .help = "CSV file with latitude and longitude: instants if it has a time column, else sites"},
    {"pressure", PARAM_REAL, SHAPE_SCALAR, "hPa", 0, 1200, "1010",
     .help = "air pressure, for refraction"},
    {"temperature", PARAM_REAL, SHAPE_SCALAR, "degC", -100, 70, "10",
     .help = "air temperature, for refraction"},
    {"solar_constant", PARAM_REAL, SHAPE_SCALAR, "W m-2", 0, 10000, "1361",
     .help = "irradiance at 1 au"},
    {"dut1", PARAM_REAL, SHAPE_SCALAR, "s", -LARGEST_DUT1_S, LARGEST_DUT1_S, "auto",
     .help = "UT1-UTC in place of the bundled record"},
    {"delta_t", PARAM_REAL, SHAPE_SCALAR, "s", -LARGEST_DELTA_T_S, LARGEST_DELTA_T_S, "auto",
     .help = "TT-UT1 in place of the bundled record"},
    {"axial_tilt", PARAM_REAL, SHAPE_SCALAR, "degree", 0, 90, "23.5",
     .help = "game model: the largest declination"},
    {"season_rate", PARAM_REAL, SHAPE_SCALAR, "rad d-1", 0, 1, "0.017",
     .help = "game model: the pace of the seasons"},
    {0},
};

static const Figure *const FIGURES[] = {
    &POLAR_FIGURE,         &CARTESIAN_FIGURE,      &ANALEMMA_FIGURE,   &DAYLIGHT_FIGURE,
    &DAY_LENGTH_FIGURE,    &NOON_ELEVATION_FIGURE, &INSOLATION_FIGURE, &GAME_ERROR_FIGURE,
    &GAME_ANALEMMA_FIGURE, &GAME_MAPS_FIGURE,      &RESIDUALS_FIGURE,  NULL,
};

static char *credits(void) {
    return g_strdup_printf(
        "The Earth’s orbit and orientation come from ERFA %s, which derives from the IAU’s SOFA "
        "library. "
        "UT1−UTC and leap seconds are from the IERS (astropy-iers-data %s), and ΔT before 1972 "
        "from Morrison, "
        "Stephenson, Hohenkerk and Zawilski (2021). Time zones are from release %s of the IANA "
        "database, "
        "and refraction follows Sæmundsson (1986). Reference computations use GSL %s.",
        eraVersion(), timescale_version(), zone_database_version(), gsl_version);
}

const Kind SUN_KIND = {
    .name = "sun",
    .title = "Sun paths",
    .help = "Sun positions, day lengths and sun-path charts",
    .params = PARAMS,
    .tables = SUN_TABLES,
    .figures = FIGURES,
    .prepare = sun_job_prepare,
    .summary = sun_summary,
    .report = sun_report,
    .credits = credits,
};
