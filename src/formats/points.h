/* A points file: CSV with a latitude and a longitude in every row. A kind reads its own columns
 * from it, and the rest are kept as text to be carried into the output. */
#pragma once

#include "formats/heading.h"
#include "formats/sheet.h"

#define POINTS_MOST_BYTES ((size_t)2 * 1000 * 1000 * 1000)

typedef struct {
    const char *name;
    const char **texts;
} CarriedColumn;

typedef struct {
    size_t count;
    double *latitudes_deg, *longitudes_deg;
    GArray *carried; /* of CarriedColumn */
    Sheet *sheet;
    int latitude_column, longitude_column;
    double default_latitude_deg, default_longitude_deg; /* where there is no such column */
                                                        /* Private. */
    bool *claimed;
    GPtrArray *arrays;
} Points;

/* Whether a row names a latitude and a longitude column: the usual `is_header`. */
bool points_has_places(const char *const *cells);

Points *points_open(const TextFile *file, bool (*is_header)(const char *const *cells),
                    GError **error);

/* As heading_find(), with the header's line in any error. */
bool points_find_column(const Points *points, const char *const *names, const char *const *units,
                        int *column, GError **error);

/* Keeps a column, which may be NO_COLUMN, from being carried. */
void points_claim(Points *points, int column);

/* An array for one number or pointer a row, which the row function fills at the row's slot. After
 * points_read() it is in the order of the rows. */
void *points_add_array(Points *points);

/* Whether a row's coordinates are written so. */
bool points_have_decimal_comma(const Points *points, const SheetRow *row);

bool points_read(Points *points, SheetRowFunc func, void *user, GError **error);

void points_free(Points *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Points, points_free)
