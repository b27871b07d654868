/* The models that are closed formulas. Each gives the Sun's geocentric place relative to the mean
 * Sun, so none needs time scales.
 *
 * game     declination tilt · sin(rate · (n − 80)) for day n of the year; no equation of time
 * cooper   declination 23.45° · sin(360° · (284 + n) / 365) (Cooper 1969); no equation of time
 * spencer  Fourier series in n for declination, equation of time and distance (Spencer 1971)
 * noaa     NOAA's solar calculator, after Meeus, as in its spreadsheets
 * psa      the PSA algorithm with its coefficients for 2020–2050 (Blanco, Milidonis, Bonanos 2020)
 * kepler   an unperturbed ellipse and a fixed axis
 *
 * The first three keep one value through each local mean solar day. */
#pragma once

#include "sun/model.h"

typedef struct {
    double sine, cosine;   /* of the declination */
    double equation_turns; /* the equation of time */
    double nearness;       /* the mean distance over the distance */
} FormulaSun;

/* `day` counts days from 1970: for a daily formula the local date, and otherwise universal time. */
typedef FormulaSun (*Formula)(const SunModel *model, double day);

FormulaSun formula_game(const SunModel *model, double day);
FormulaSun formula_cooper(const SunModel *model, double day);
FormulaSun formula_spencer(const SunModel *model, double day);
FormulaSun formula_noaa(const SunModel *model, double day);
FormulaSun formula_psa(const SunModel *model, double day);
FormulaSun formula_kepler(const SunModel *model, double day);

/* How many sines, cosines and arc functions the formulas have taken on this thread. */
size_t formula_trig_calls(void);

/* Every Kepler planet has its northward equinox at the Earth's of 2027: 20 March, 20:25 UTC. */
#define KEPLER_EQUINOX_DAY (20897 + 1225.0 / 1440)

/* The first time from `day` on that the Kepler Sun has this ecliptic longitude. */
double kepler_next_day_at_longitude(const SunModel *model, double longitude_deg, double day);
