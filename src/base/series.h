/* A borrowed run of numbers, and its summary statistics. NaN marks a missing value. */
#pragma once

#include <stddef.h>

typedef struct {
    const double *values;
    size_t count;
} Series;

/* The value at an index, or NaN past the end. */
double series_at(Series series, size_t index);

/* Up to `count` values from `first` on. */
Series series_slice(Series series, size_t first, size_t count);

typedef struct {
    size_t count;                /* of values that are not missing */
    double min, max, mean, rms;  /* NaN without values */
    double worst;                /* the largest magnitude */
    size_t min_index, max_index; /* first occurrences */
} SeriesSummary;

SeriesSummary series_summary(Series series);

/* The i-th of `picks` indices that are spread evenly over `count`, with both ends among them. */
size_t spread_index(size_t i, size_t picks, size_t count);
