#include "formats/points.h"

#include <math.h>
#include <string.h>

#include "base/names.h"
#include "base/parse_number.h"

static const char *const LATITUDE_NAMES[] = {"latitude", "lat", "latitude_deg", "lat_deg", NULL};
static const char *const LONGITUDE_NAMES[] = {"longitude",     "lon",     "lng", "long",
                                              "longitude_deg", "lon_deg", NULL};
static const char *const LATITUDE_UNITS[] = {DEGREE_UNITS, "wgs84",         "N", "°N",
                                             "deg N",      "degrees north", NULL};
static const char *const LONGITUDE_UNITS[] = {DEGREE_UNITS, "wgs84",        "E", "°E",
                                              "deg E",      "degrees east", NULL};

bool points_has_places(const char *const *cells) {
    return heading_among(cells, LATITUDE_NAMES) && heading_among(cells, LONGITUDE_NAMES);
}

bool points_find_column(const Points *points, const char *const *names, const char *const *units,
                        int *column, GError **error) {
    return heading_find(sheet_header(points->sheet), names, units, column, error) ||
           sheet_blame_header(points->sheet, error);
}

void points_claim(Points *points, int column) {
    if (column != NO_COLUMN)
        points->claimed[column] = true;
}

void *points_add_array(Points *points) {
    G_STATIC_ASSERT(sizeof(double) == sizeof(void *));
    void *array = g_new(double, sheet_slot_count(points->sheet) + 1);
    g_ptr_array_add(points->arrays, array);
    return array;
}

Points *points_open(const TextFile *file, bool (*is_header)(const char *const *cells),
                    GError **error) {
    Sheet *sheet = sheet_open(file, is_header, "the columns latitude and longitude", error);
    if (!sheet)
        return NULL;
    g_autoptr(Points) points = g_new(Points, 1);
    *points = (Points){.carried = g_array_new(FALSE, FALSE, sizeof(CarriedColumn)),
                       .sheet = sheet,
                       .claimed = g_new0(bool, sheet_column_count(sheet)),
                       .arrays = g_ptr_array_new_with_free_func(g_free)};
    if (!points_find_column(points, LATITUDE_NAMES, LATITUDE_UNITS, &points->latitude_column,
                            error) ||
        !points_find_column(points, LONGITUDE_NAMES, LONGITUDE_UNITS, &points->longitude_column,
                            error))
        return NULL;
    points_claim(points, points->latitude_column);
    points_claim(points, points->longitude_column);
    points->latitudes_deg = points_add_array(points);
    points->longitudes_deg = points_add_array(points);
    return g_steal_pointer(&points);
}

typedef struct {
    Points *points;
    const char ***texts; /* by column; NULL where it is claimed */
    SheetRowFunc func;
    void *user;
} Reading;

static bool read_coordinate(const SheetRow *row, int column, const char *name,
                            const char *hemispheres, double limit, double *degrees,
                            GError **error) {
    if (column == NO_COLUMN)
        return true;
    const char *cell = row->cells[column];
    if (!*cell)
        return error_input(error, "the %s is empty; fill it in, or remove the row", name);
    if (!parse_angle(cell, hemispheres, degrees, error))
        return error_prefix(error, "%s: ", name);
    return fabs(*degrees) <= limit ||
           error_input(error, "%s: %s is outside the range %g to %g", name, cell, -limit, limit);
}

bool points_have_decimal_comma(const Points *points, const SheetRow *row) {
    return (points->latitude_column != NO_COLUMN &&
            strchr(row->cells[points->latitude_column], ',')) ||
           (points->longitude_column != NO_COLUMN &&
            strchr(row->cells[points->longitude_column], ','));
}

static bool is_unit_row(const Points *points, const SheetRow *row) {
    return points->latitude_column != NO_COLUMN && points->longitude_column != NO_COLUMN &&
           heading_is_unit(row->cells[points->latitude_column], LATITUDE_UNITS) &&
           heading_is_unit(row->cells[points->longitude_column], LONGITUDE_UNITS);
}

static bool read_row(const SheetRow *row, void *user, GError **error) {
    const Reading *reading = user;
    const Points *points = reading->points;
    *row->skip = row->slot == 0 && is_unit_row(points, row);
    if (*row->skip)
        return true;
    points->latitudes_deg[row->slot] = points->default_latitude_deg;
    points->longitudes_deg[row->slot] = points->default_longitude_deg;
    if (!read_coordinate(row, points->latitude_column, "latitude", "NS", 90,
                         &points->latitudes_deg[row->slot], error) ||
        !read_coordinate(row, points->longitude_column, "longitude", "EW", 360,
                         &points->longitudes_deg[row->slot], error))
        return false;
    for (size_t c = 0; c < sheet_column_count(points->sheet); c++)
        if (reading->texts[c])
            reading->texts[c][row->slot] =
                *row->cells[c] ? g_string_chunk_insert(row->keep, row->cells[c]) : "";
    return reading->func(row, reading->user, error);
}

static bool is_blank(const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (*texts[i])
            return false;
    return true;
}

/* A spreadsheet's last row may hold the sums of the others, which can pass for a place. */
static bool ends_with_total(const Points *points, const char **first_cells) {
    const size_t last = points->count - 1;
    if (!first_cells || last == 0 ||
        names_find((const char *[]){"total", "sum", NULL}, first_cells[last]) < 0)
        return false;
    double sum = 0;
    for (size_t i = 0; i < last; i++)
        sum += points->latitudes_deg[i];
    return fabs(sum - points->latitudes_deg[last]) < 0.01;
}

bool points_read(Points *points, SheetRowFunc func, void *user, GError **error) {
    const size_t columns = sheet_column_count(points->sheet);
    g_autofree const char ***texts = g_new0(const char **, columns + 1);
    for (size_t c = 0; c < columns; c++)
        texts[c] = points->claimed[c] ? NULL : points_add_array(points);
    if (!sheet_read(points->sheet, read_row, &(Reading){points, texts, func, user}, error))
        return false;
    points->count = sheet_row_count(points->sheet);
    if (!points->count) {
        error_input(error, "there are no rows below the header");
        return sheet_blame_header(points->sheet, error);
    }
    for (size_t i = 0; i < points->arrays->len; i++)
        sheet_compact(points->sheet, points->arrays->pdata[i], sizeof(double));
    points->count -= ends_with_total(points, texts[0]);
    for (size_t c = 0; c < columns; c++) {
        const char *name = sheet_header(points->sheet)[c];
        const CarriedColumn column = {*name ? name : "unnamed", texts[c]};
        if (texts[c] && (*name || !is_blank(texts[c], points->count)))
            g_array_append_val(points->carried, column);
    }
    return true;
}

void points_free(Points *points) {
    g_array_unref(points->carried);
    sheet_free(points->sheet);
    g_free(points->claimed);
    g_ptr_array_unref(points->arrays);
    g_free(points);
}
