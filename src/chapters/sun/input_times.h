/* The time of a row in a points file. Private to input.c. */
#pragma once

#include "chapters/sun/input.h"

typedef struct {
    int time, date, year, day, seconds; /* columns */
    bool is_utc;                        /* by a heading */
    int default_year;                   /* of a game's log */
} TimeColumns;

/* Whether a header row has times, in either form. */
bool times_are_among(const char *const *cells);

bool times_find(Points *points, const Run *run, TimeColumns *columns, GError **error);

bool times_exist(const TimeColumns *columns);

/* `zone` is for a time without an offset, and may be NULL. */
bool times_read(const TimeColumns *columns, const SheetRow *row, const Zone *zone,
                double *reading_s, double *offset_s, GError **error);
