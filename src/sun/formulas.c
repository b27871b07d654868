#include "sun/formulas.h"

#include "base/calendar.h"
#include "base/units.h"

static const double J2000_DAY = 10957.5;
static _Thread_local size_t trig_calls;

size_t formula_trig_calls(void) {
    return trig_calls;
}

static double sine(double angle) {
    trig_calls++;
    return sin(angle);
}

static double cosine(double angle) {
    trig_calls++;
    return cos(angle);
}

static double angle_of(double y, double x) {
    trig_calls++;
    return atan2(y, x);
}

static FormulaSun at_declination(double declination, double equation_turns, double nearness) {
    return (FormulaSun){sine(declination), cosine(declination), equation_turns, nearness};
}

/* `mean_ascension` is the mean Sun's right ascension. */
static FormulaSun on_ecliptic(double longitude, double obliquity, double mean_ascension,
                              double nearness) {
    const double x = cosine(longitude), across = sine(longitude), y = cosine(obliquity) * across;
    const double turns = (mean_ascension - angle_of(y, x)) / TAU;
    return (FormulaSun){sine(obliquity) * across, sqrt(x * x + y * y), turns - rint(turns),
                        nearness};
}

FormulaSun formula_game(const SunModel *model, double day) {
    const double season = model->season_rate_rad * (calendar_day_of_year(day) - 80);
    return at_declination(RAD_PER_DEG * model->axial_tilt_deg * sine(season), 0, 1);
}

FormulaSun formula_cooper(const SunModel *model G_GNUC_UNUSED, double day) {
    return at_declination(RAD_PER_DEG * 23.45 * sine(TAU * (284 + calendar_day_of_year(day)) / 365),
                          0, 1);
}

FormulaSun formula_spencer(const SunModel *model G_GNUC_UNUSED, double day) {
    const double year = TAU * (calendar_day_of_year(day) - 1) / 365;
    const double c1 = cosine(year), s1 = sine(year), c2 = cosine(2 * year), s2 = sine(2 * year);
    const double declination = 0.006918 - 0.399912 * c1 + 0.070257 * s1 - 0.006758 * c2 +
                               0.000907 * s2 - 0.002697 * cosine(3 * year) +
                               0.00148 * sine(3 * year);
    const double equation =
        0.0000075 + 0.001868 * c1 - 0.032077 * s1 - 0.014615 * c2 - 0.040849 * s2;
    const double brightness =
        1.00011 + 0.034221 * c1 + 0.00128 * s1 + 0.000719 * c2 + 0.000077 * s2;
    return at_declination(declination, equation / TAU, sqrt(brightness));
}

FormulaSun formula_noaa(const SunModel *model G_GNUC_UNUSED, double day) {
    const double t = (day - J2000_DAY) / 36525;
    const double mean = RAD_PER_DEG * fmod(280.46646 + t * (36000.76983 + t * 0.0003032), 360);
    const double anomaly = RAD_PER_DEG * fmod(357.52911 + t * (35999.05029 - t * 0.0001537), 360);
    const double e = 0.016708634 - t * (0.000042037 + t * 0.0000001267);
    const double s1 = sine(anomaly), s2 = sine(2 * anomaly),
                 node = RAD_PER_DEG * (125.04 - 1934.136 * t);
    const double center =
        RAD_PER_DEG * (s1 * (1.914602 - t * (0.004817 + t * 0.000014)) +
                       s2 * (0.019993 - t * 0.000101) + sine(3 * anomaly) * 0.000289);
    const double longitude = mean + center - RAD_PER_DEG * (0.00569 + 0.00478 * sine(node));
    const double obliquity_deg =
        (84381.448 - t * (46.815 + t * (0.00059 - t * 0.001813))) / ARCSEC_PER_DEG +
        0.00256 * cosine(node);
    const double tilt_sine = sine(RAD_PER_DEG * obliquity_deg),
                 tilt_cosine = sqrt(1 - tilt_sine * tilt_sine);
    const double y = (1 - tilt_cosine) / (1 + tilt_cosine), height = tilt_sine * sine(longitude);
    const double equation = y * sine(2 * mean) - 2 * e * s1 + 4 * e * y * s1 * cosine(2 * mean) -
                            0.5 * y * y * sine(4 * mean) - 1.25 * e * e * s2;
    return (FormulaSun){height, sqrt(1 - height * height), equation / TAU,
                        (1 + e * cosine(anomaly + center)) / (1.000001018 * (1 - e * e))};
}

FormulaSun formula_psa(const SunModel *model G_GNUC_UNUSED, double day) {
    const double n = day - J2000_DAY;
    const double node = 2.267127827 - 9.300339267e-4 * n,
                 anomaly = 6.239468336 + 1.720200135e-2 * n;
    const double longitude = 4.895036035 + 1.720279602e-2 * n + 3.338320972e-2 * sine(anomaly) +
                             3.497596876e-4 * sine(2 * anomaly) - 1.544353226e-4 -
                             8.689729360e-6 * sine(node);
    const double obliquity = 4.090904909e-1 - 6.213605399e-9 * n + 4.418094944e-5 * cosine(node);
    const double sidereal_at_midnight_h = 6.697096103 + 6.570984737e-2 * n;
    return on_ecliptic(longitude, obliquity, TAU * (sidereal_at_midnight_h + 12) / 24, 1);
}

/* The mean anomaly at an ecliptic longitude, growing steadily with it. */
static double kepler_mean_anomaly(const SunModel *model, double longitude_deg) {
    const double e = model->eccentricity,
                 anomaly = RAD_PER_DEG * (longitude_deg - model->perihelion_deg);
    const double ratio = e / (1 + sqrt(1 - e * e));
    const double eccentric = anomaly - 2 * atan2(ratio * sin(anomaly), 1 + ratio * cos(anomaly));
    return eccentric - e * sin(eccentric);
}

double kepler_next_day_at_longitude(const SunModel *model, double longitude_deg, double day) {
    const double once =
        KEPLER_EQUINOX_DAY +
        model->year_days *
            (kepler_mean_anomaly(model, longitude_deg) - kepler_mean_anomaly(model, 0)) / TAU;
    return once + model->year_days * ceil((day - once) / model->year_days);
}

FormulaSun formula_kepler(const SunModel *model, double day) {
    const double e = model->eccentricity, perihelion = RAD_PER_DEG * model->perihelion_deg;
    const double mean = remainder(
        kepler_mean_anomaly(model, 0) + TAU * (day - KEPLER_EQUINOX_DAY) / model->year_days, TAU);
    double eccentric = mean, s = 0, c = 0, step = 1;
    for (int round = 0; round < 30 && fabs(step) > 1e-13; round++) {
        s = sine(eccentric);
        c = cosine(eccentric);
        step = (eccentric - e * s - mean) / (1 - e * c);
        eccentric -= step;
    }
    return on_ecliptic(perihelion + angle_of(sqrt(1 - e * e) * s, c - e),
                       RAD_PER_DEG * model->axial_tilt_deg, perihelion + mean, 1 / (1 - e * c));
}
