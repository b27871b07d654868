#include "reference/sun_reference.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_roots.h>
#include <stdbool.h>
#include <time.h>

static const double DEGREE = M_PI / 180;

/* GSL would otherwise abort where it can return a status. */
__attribute__((constructor)) static void keep_gsl_from_aborting(void) {
    gsl_set_error_handler_off();
}

static double brent(double (*function)(double, void *), void *user, double low, double high,
                    double precision) {
    gsl_function f = {function, user};
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    int status = gsl_root_fsolver_set(solver, &f, low, high);
    bool found = false;
    for (int round = 0; round < 200 && status == GSL_SUCCESS && !found; round++) {
        status = gsl_root_fsolver_iterate(solver);
        found = gsl_root_fsolver_x_upper(solver) - gsl_root_fsolver_x_lower(solver) < precision;
    }
    const double root = found ? gsl_root_fsolver_root(solver) : GSL_NAN;
    gsl_root_fsolver_free(solver);
    return root;
}

typedef struct {
    double mean_anomaly, eccentricity;
} Orbit;

static double kepler_equation(double eccentric_anomaly, void *user) {
    const Orbit *orbit = user;
    return eccentric_anomaly - orbit->eccentricity * sin(eccentric_anomaly) - orbit->mean_anomaly;
}

ReferenceSun reference_kepler_sun(const ReferenceSky *sky, double day) {
    const double from_j2000 = day - 10957.5;
    const double t = (from_j2000 + sky->delta_t_s / 86400) / 36525;
    const double mean_longitude = DEGREE * (280.46646 + t * (36000.76983 + t * 0.0003032));
    Orbit orbit = {DEGREE * remainder(357.52911 + t * (35999.05029 - t * 0.0001537), 360),
                   0.016708634 - t * (0.000042037 + t * 0.0000001267)};
    const double e = orbit.eccentricity;
    const double anomaly = brent(kepler_equation, &orbit, orbit.mean_anomaly - 2 * e,
                                 orbit.mean_anomaly + 2 * e, 1e-12);
    const double true_anomaly = atan2(sqrt(1 - e * e) * sin(anomaly), cos(anomaly) - e);
    const double distance = 1.000001018 * (1 - e * cos(anomaly));

    const double node = DEGREE * (125.04452 - 1934.136261 * t);
    const double nutation = DEGREE * -17.20 / 3600 * sin(node);
    const double aberration = DEGREE * -20.4898 / 3600 / distance;
    const double longitude =
        mean_longitude + true_anomaly - orbit.mean_anomaly + nutation + aberration;
    const double obliquity =
        DEGREE * (84381.448 - t * (46.8150 + t * (0.00059 - t * 0.001813)) + 9.20 * cos(node)) /
        3600;

    const double right_ascension = atan2(cos(obliquity) * sin(longitude), cos(longitude));
    const double declination = asin(sin(obliquity) * sin(longitude));
    const double sidereal =
        DEGREE * remainder(280.46061837 + 360.98564736629 * from_j2000 + 0.000387933 * t * t, 360);
    const double hour_angle =
        sidereal + nutation * cos(obliquity) + sky->longitude_rad - right_ascension;
    const double latitude = sky->latitude_rad;
    const double parallax = DEGREE * 8.794 / 3600 / distance;
    const double east = -cos(declination) * sin(hour_angle);
    const double north =
        cos(latitude) * sin(declination) - sin(latitude) * cos(declination) * cos(hour_angle);
    const double up = sin(latitude) * sin(declination) +
                      cos(latitude) * cos(declination) * cos(hour_angle) - parallax;
    const double length = sqrt(east * east + north * north + up * up);
    return (ReferenceSun){east / length, north / length, up / length, distance * length};
}

typedef struct {
    double x, y, z;
} Vector;

static Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* For a unit axis at right angles to the vector. */
static Vector rotate(Vector v, Vector axis, double angle) {
    const Vector side = cross(axis, v);
    const double c = cos(angle), s = sin(angle);
    return (Vector){c * v.x + s * side.x, c * v.y + s * side.y, c * v.z + s * side.z};
}

ReferenceSun reference_planet_sun(const ReferenceSky *sky, double day) {
    const double e = sky->eccentricity, perihelion = sky->perihelion_rad, minor = sqrt(1 - e * e);
    const double at_equinox = atan2(-minor * sin(perihelion), e + cos(perihelion));
    Orbit orbit = {remainder(at_equinox - e * sin(at_equinox) +
                                 2 * M_PI * (day - sky->equinox_day) / sky->year_days,
                             2 * M_PI),
                   e};
    const double anomaly =
        brent(kepler_equation, &orbit, orbit.mean_anomaly - 1, orbit.mean_anomaly + 1, 1e-13);
    const double distance = 1 - e * cos(anomaly), along = (cos(anomaly) - e) / distance,
                 across = minor * sin(anomaly) / distance;
    const double x = along * cos(perihelion) - across * sin(perihelion),
                 y = along * sin(perihelion) + across * cos(perihelion);
    const Vector sun = {x, y * cos(sky->axial_tilt_rad), y * sin(sky->axial_tilt_rad)};

    /* At mean noon the meridian faces the mean Sun. */
    const double meridian =
        perihelion + orbit.mean_anomaly + 2 * M_PI * (day - floor(day) - 0.5) + sky->longitude_rad;
    const Vector east = {-sin(meridian), cos(meridian), 0};
    const Vector up = {cos(sky->latitude_rad) * cos(meridian),
                       cos(sky->latitude_rad) * sin(meridian), sin(sky->latitude_rad)};
    return (ReferenceSun){dot(sun, east), dot(sun, cross(up, east)), dot(sun, up), distance};
}

ReferenceSun reference_game_sun(const ReferenceSky *sky, double day) {
    const double local = day + remainder(sky->longitude_rad, 2 * M_PI) / (2 * M_PI);
    const time_t midnight = (time_t)floor(local) * 86400;
    struct tm date;
    gmtime_r(&midnight, &date);
    const double declination =
        sky->axial_tilt_rad * sin(sky->season_rate_rad * (date.tm_yday + 1 - 80));
    const Vector axis = {cos(sky->latitude_rad), sin(sky->latitude_rad), 0}, west = {0, 0, 1};
    const Vector untilted = rotate(west, axis, 2 * M_PI * (local - floor(local) - 0.75));
    const Vector sun = rotate(untilted, cross(untilted, axis), declination);
    return (ReferenceSun){-sun.z, sun.x, sun.y, 1};
}

typedef struct {
    const ReferenceSky *sky;
    double noon; /* the functions below take days from it */
    double (*clearance)(ReferenceSun sun, const void *user);
    const void *user;
} Day;

static double eastward(double t, void *user) {
    const Day *day = user;
    return day->sky->sun(day->sky, day->noon + t).east;
}

static double above_sine(ReferenceSun sun, const void *sine) {
    return sun.up - *(const double *)sine;
}

static double above_level(double t, void *user) {
    const Day *day = user;
    return day->clearance(day->sky->sun(day->sky, day->noon + t), day->user);
}

static double irradiance(double t, void *user) {
    const Day *day = user;
    const ReferenceSun sun = day->sky->sun(day->sky, day->noon + t);
    return sun.up / gsl_pow_2(sun.distance_au);
}

double reference_noon(const ReferenceSky *sky, double date) {
    Day day = {sky, date + 0.5 - remainder(sky->longitude_rad, 2 * M_PI) / (2 * M_PI), NULL, NULL};
    /* The Sun is east of the meridian for the half day before its transit. */
    double before = -0.5;
    while (before < 0.5 && !(eastward(before, &day) > 0 && eastward(before + 0.2, &day) <= 0))
        before += 0.2;
    return day.noon + brent(eastward, &day, before, before + 0.2, 1e-9);
}

static double span_length(Day *day __attribute__((unused)), double from, double to) {
    return to - from;
}

static double span_energy(Day *day, double from, double to) {
    enum { INTERVALS = 64 };
    gsl_function f = {irradiance, day};
    gsl_integration_workspace *workspace = gsl_integration_workspace_alloc(INTERVALS);
    double energy = 0, error = 0;
    const int status = gsl_integration_qag(&f, from, to, 1e-8, 1e-8, INTERVALS, GSL_INTEG_GAUSS21,
                                           workspace, &energy, &error);
    gsl_integration_workspace_free(workspace);
    return status == GSL_SUCCESS ? energy : GSL_NAN;
}

/* Adds up a measure of every span in which the Sun is above the day's level. */
static double sum_spans(Day *day, double step_days, double (*measure)(Day *, double, double)) {
    /* The ends stay just inside the day, which for the game model ends in a jump. */
    const double half = 0.5 - 1e-10;
    const int steps = 2 * (int)ceil(half / step_days);
    double sum = 0, rise = -half, last = -half;
    bool up = above_level(last, day) > 0;
    for (int i = 1; i <= steps; i++) {
        const double t = half * (2.0 * i / steps - 1);
        if (up != (above_level(t, day) > 0)) {
            const double crossing = brent(above_level, day, last, t, 1e-10);
            sum += up ? measure(day, rise, crossing) : 0;
            rise = crossing;
            up = !up;
        }
        last = t;
    }
    return sum + (up ? measure(day, rise, half) : 0);
}

double reference_day_length_h(const ReferenceSky *sky, double noon, double elevation_rad,
                              double step_days) {
    return reference_clear_h(sky, noon, above_sine, &(double){sin(elevation_rad)}, step_days);
}

double reference_insolation(const ReferenceSky *sky, double noon, double step_days) {
    return sum_spans(&(Day){sky, noon, above_sine, &(double){0}}, step_days, span_energy);
}

double reference_clear_h(const ReferenceSky *sky, double noon,
                         double (*clearance)(ReferenceSun sun, const void *user), const void *user,
                         double step_days) {
    return 24 * sum_spans(&(Day){sky, noon, clearance, user}, step_days, span_length);
}
