/* Slow, plain computations of the Sun with GSL, which share no code or data with src/sun.
 *
 * Times are days of Universal Time from 1970-01-01, and angles are radians. */
#pragma once

/* A unit vector in east, north, up, and the distance in au. */
typedef struct {
    double east, north, up, distance_au;
} ReferenceSun;

typedef struct ReferenceSky ReferenceSky;

struct ReferenceSky {
    ReferenceSun (*sun)(const ReferenceSky *sky, double day);
    double latitude_rad, longitude_rad;
    double delta_t_s;                                            /* for the Kepler orbit */
    double axial_tilt_rad, season_rate_rad;                      /* for the game model */
    double eccentricity, perihelion_rad, year_days, equinox_day; /* for a planet, with the tilt */
    const void *user;                                            /* for any other `sun` */
};

/* An unperturbed ellipse with the mean elements of date, Kepler's equation solved by Brent's
 * method, annual aberration, parallax and the main term of nutation, with Meeus's constants. The
 * Moon and planets that it leaves out are worth up to about 36″. */
ReferenceSun reference_kepler_sun(const ReferenceSky *sky, double day);

/* Any planet on a fixed ellipse, whose solar day is the unit of time. `perihelion_rad` is the Sun's
 * longitude at perihelion, and that longitude is zero on `equinox_day`. */
ReferenceSun reference_planet_sun(const ReferenceSky *sky, double day);

/* The game model as two rotations in its own frame: x north, y up, z west. */
ReferenceSun reference_game_sun(const ReferenceSky *sky, double day);

/* The upper transit nearest to local mean noon of a date. NaN, here and below, if GSL fails. */
double reference_noon(const ReferenceSky *sky, double date);

/* Hours above an elevation, within 12 hours of `noon`. Crossings less than `step_days` apart can be
 * missed. */
double reference_day_length_h(const ReferenceSky *sky, double noon, double elevation_rad,
                              double step_days);

/* The mean over those 24 hours of sin(elevation) / distance², where that is positive. */
double reference_insolation(const ReferenceSky *sky, double noon, double step_days);

/* Hours within 12 of `noon` in which `clearance` of the Sun's direction is positive, by brute
 * force: every change of sign between steps is refined by Brent's method. */
double reference_clear_h(const ReferenceSky *sky, double noon,
                         double (*clearance)(ReferenceSun sun, const void *user), const void *user,
                         double step_days);
