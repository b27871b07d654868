/* An axis's range, and round ticks that suit its quantity and the room it has. */
#pragma once

#include <stdbool.h>

#include "base/phrase.h"
#include "base/series.h"

typedef enum {
    SCALE_LINEAR,
    SCALE_LOG,
    SCALE_DATE,     /* days from 1970 */
    SCALE_NAMES,    /* one of `names` at each whole number from 0 */
    SCALE_CLOCK,    /* hours, written 06:00 */
    SCALE_HOURS,    /* ticks at divisors of 24 */
    SCALE_DEGREES,  /* ticks at divisors of 90 */
    SCALE_LATITUDE, /* degrees with N and S */
    SCALE_TURN,     /* degrees; values wrap into the range */
    SCALE_AZIMUTH,  /* the same, with compass points */
} ScaleType;

typedef struct {
    ScaleType type;
    double min, max;
    const char *label;        /* quantity and unit; may be NULL */
    const char *const *names; /* ends with NULL */
} Scale;

/* Widens the range to take in the values, out to round numbers. Start from NaN for a tight fit. A
 * logarithmic scale passes over values that are not positive. */
Scale scale_fit(Scale scale, Series values);

/* The same, with zero in the middle. */
Scale scale_fit_symmetric(Scale scale, Series values);

/* A little wider at both ends, so that dots there are whole. */
Scale scale_pad(Scale scale);

/* For a list of names, with room for a bar at each. */
Scale scale_of_names(const char *const *names, const char *label);

/* 0 at `min` and 1 at `max`. */
double scale_position(const Scale *scale, double value);

typedef struct {
    double value;
    double label_value; /* where the label goes: the middle of a month, for one */
    Phrase label;       /* empty for a minor tick */
    bool has_mark, is_major;
} Tick;

/* An array of Tick for an axis of `length` points. Labels side by side need more room than labels
 * that are stacked. */
GArray *scale_ticks(const Scale *scale, double length, bool side_by_side);

/* The smallest round step of this type of scale that is at least `least`. */
double scale_step(ScaleType type, double least);
