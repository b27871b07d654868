/* What the sun's stages and its figures agree on about the stored results. */
#pragma once

/* The arcs of a chart start with these, from the December to the June solstice. Any after them are
 * dates that the study names. */
enum { STANDARD_ARCS = 7, HOURS = 24, MOST_CHART_SITES = 11 };

typedef enum { CHECK_DIRECTION, CHECK_DAY_LENGTH, CHECK_INSOLATION, CHECK_COUNT } SunCheck;

#define DECLINATION_NAME "geocentric declination at noon"
#define TIME_EQUATION_NAME "equation of time at noon: apparent minus mean solar time"
#define NOON_ELEVATION_NAME "airless elevation at the upper transit"
#define DAY_LENGTH_NAME "time with the Sun's center above -50 arcminutes"
#define INSOLATION_NAME "24-hour mean irradiance on level ground at the top of the atmosphere"
