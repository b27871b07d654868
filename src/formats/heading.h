/* Finding a column by its heading, in any letter case and with a unit in brackets or none:
 * "Lat (deg)". Lists of names and of units end with NULL. */
#pragma once

#include "base/error.h"

#define NO_COLUMN (-1)
#define DEGREE_UNITS "deg", "degree", "degrees", "°", "decimal degrees", "dd"

/* Whether any of the cells has one of the names. */
bool heading_among(const char *const *cells, const char *const *names);

/* Sets `column`, or NO_COLUMN. Two such columns, or a unit that is not listed, are an error. */
bool heading_find(const char *const *header, const char *const *names, const char *const *units,
                  int *column, GError **error);

/* Whether a cell could be from a row of units: one of these, perhaps in brackets, or a dash. */
bool heading_is_unit(const char *cell, const char *const *units);
