/* One value a day: declination, equation of time, noon elevation, day length and insolation.
 *
 * A date's day is the 24 hours around the upper transit whose mean noon falls on that date by the
 * site's clock. So day length is sunset minus sunrise even where the Sun sets after midnight, and
 * 24 h in polar day. */
#pragma once

#include "sun/model.h"

/* The airless elevation of the Sun's center at sunrise and sunset. */
#define SUNRISE_ELEVATION_DEG (-50.0 / 60)

/* c[0] + c[1] t + c[2] t², with t in days from noon. */
typedef struct {
    double c[3];
} DayCurve;

/* The Sun's geocentric course through a day at one longitude, good to 0.03″. */
typedef struct {
    double noon_s;          /* the upper transit, in civil time */
    double declination_deg; /* at noon */
    double time_equation_s; /* at noon; apparent minus mean solar time */
    DayCurve sine, cosine;  /* of the declination */
    DayCurve hour_angle_rad, nearness;
} SunDay;

/* For any number of dates. Only the site's longitude and zone matter. */
void sun_days(const SunModel *model, const SunSite *site, size_t count, const double *dates,
              SunDay *days);

/* Copies out each day's declination in degrees and equation of time in minutes. */
void sun_day_courses(const SunDay *days, size_t count, double *declination_deg,
                     double *equation_min);

/* Arrays with one entry a day. Those that are NULL are not computed. */
typedef struct {
    double *noon_elevation_deg;
    double *day_length_h;
    double *insolation; /* on level ground above the air: the 24-hour mean */
} DayMeasures;

/* The same arrays from an index on. */
DayMeasures day_measures_from(DayMeasures all, size_t first);

/* Insolation comes in the unit of `solar_constant`, the irradiance at 1 au. */
void sun_day_measures(const SunModel *model, const SunSite *site, double solar_constant,
                      size_t count, const SunDay *days, DayMeasures measures);
