#include "formats/points.h"

#include <math.h>
#include <string.h>

#include "base/names.h"
#include "base/parse_number.h"

static const char *const LATITUDE_NAMES[] = {"latitude", "lat", "latitude_deg", "lat_deg", NULL};
static const char *const LONGITUDE_NAMES[] = {"longitude",     "lon",     "lng", "long",
                                              "longitude_deg", "lon_deg", NULL};
#define DEGREE_UNITS "deg", "degree", "degrees", "°", "decimal degrees", "dd", "wgs84"
static const char *const LATITUDE_UNITS[] = {DEGREE_UNITS,    "N", "°N", "deg N",
                                             "degrees north", NULL};
static const char *const LONGITUDE_UNITS[] = {DEGREE_UNITS,   "E", "°E", "deg E",
                                              "degrees east", NULL};

/* Whether a heading such as "Lat (deg)" has one of the names. `unit`, if given, gets what is in the
 * brackets. */
static bool heading_matches(const char *heading, const char *const *names, char **unit) {
    g_autofree char *plain = g_utf8_normalize(heading, -1, G_NORMALIZE_NFKC);
    char *bracket = plain + strcspn(plain, "([");
    if (unit)
        *unit = g_strstrip(
            g_strndup(bracket + (*bracket != '\0'), *bracket ? strcspn(bracket + 1, ")]") : 0));
    *bracket = '\0';
    return names_find(names, g_strstrip(plain)) >= 0;
}

static bool is_header(const char *const *cells) {
    bool latitude = false, longitude = false;
    for (; *cells; cells++) {
        latitude = latitude || heading_matches(*cells, LATITUDE_NAMES, NULL);
        longitude = longitude || heading_matches(*cells, LONGITUDE_NAMES, NULL);
    }
    return latitude && longitude;
}

bool points_find_column(const Points *points, const char *const *names, const char *const *units,
                        int *column, GError **error) {
    const char *const *header = sheet_header(points->sheet);
    *column = NO_COLUMN;
    for (int i = 0; header[i]; i++) {
        g_autofree char *unit = NULL;
        if (!heading_matches(header[i], names, &unit))
            continue;
        if (*column != NO_COLUMN)
            error_input(error, "both '%s' and '%s' give the %s; rename or remove one",
                        header[*column], header[i], names[0]);
        else if (*unit && names_find(units, unit) < 0)
            error_input(error, "the column '%s' is not in %s; convert it, or rename it", header[i],
                        units[0]);
        else {
            *column = i;
            continue;
        }
        return sheet_blame_header(points->sheet, error);
    }
    return true;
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

Points *points_open(const TextFile *file, GError **error) {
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

static bool read_coordinate(const char *cell, const char *name, const char *hemispheres,
                            double limit, double *degrees, GError **error) {
    if (!*cell)
        return error_input(error, "the %s is empty; fill it in, or remove the row", name);
    if (!parse_angle(cell, hemispheres, degrees, error))
        return error_prefix(error, "%s: ", name);
    return fabs(*degrees) <= limit ||
           error_input(error, "%s: %s is outside the range %g to %g", name, cell, -limit, limit);
}

static bool read_row(const SheetRow *row, void *user, GError **error) {
    const Reading *reading = user;
    const Points *points = reading->points;
    if (!read_coordinate(row->cells[points->latitude_column], "latitude", "NS", 90,
                         &points->latitudes_deg[row->slot], error) ||
        !read_coordinate(row->cells[points->longitude_column], "longitude", "EW", 360,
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

bool points_read(Points *points, SheetRowFunc func, void *user, GError **error) {
    const size_t columns = sheet_column_count(points->sheet);
    g_autofree const char ***texts = g_new0(const char **, columns);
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
