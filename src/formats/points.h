/* A points file: CSV with a latitude and a longitude in every row. A kind reads its own columns
 * from it, and the rest are kept as text to be carried into the output. */
#pragma once

#include "formats/sheet.h"

#define POINTS_MOST_BYTES ((size_t)2 * 1000 * 1000 * 1000)
#define NO_COLUMN (-1)

typedef struct {
    const char *name;
    const char **texts;
} CarriedColumn;

typedef struct {
    size_t count;
    double *latitudes_deg, *longitudes_deg;
    GArray *carried; /* of CarriedColumn */
    /* Private. */
    Sheet *sheet;
    int latitude_column, longitude_column;
    bool *claimed;
    GPtrArray *arrays;
} Points;

/* Finds the header. */
Points *points_open(const TextFile *file, GError **error);

/* The column that has one of `names`, in any letter case and with one of `units` or none in
 * brackets after it; or NO_COLUMN. Two such columns, or another unit, are an error. */
bool points_find_column(const Points *points, const char *const *names, const char *const *units,
                        int *column, GError **error);

/* Keeps a column, which may be NO_COLUMN, from being carried. */
void points_claim(Points *points, int column);

/* An array for one number or pointer a row, which the row function fills at the row's slot. After
 * points_read() it is in the order of the rows. */
void *points_add_array(Points *points);

bool points_read(Points *points, SheetRowFunc func, void *user, GError **error);

void points_free(Points *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Points, points_free)
