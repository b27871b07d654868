/* netCDF and HDF5 grids, by the netCDF library. */
#include <math.h>
#include <netcdf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/names.h"
#include "formats/relief_file.h"

enum { TILE_VALUES = 1 << 22, MOST_RANK = 4, LATITUDE = 0, LONGITUDE = 1 };

static const char *const HEIGHT_NAMES[] = {"z",      "elevation", "topo",  "topography", "height",
                                           "relief", "rose",      "band1", NULL};
static const char *const AXIS_NAMES[2][5] = {{"lat", "latitude", "y", NULL},
                                             {"lon", "longitude", "long", "x", NULL}};

typedef struct {
    int dimension; /* among the variable's */
    size_t count;
    double first, step; /* as in the file */
} Axis;

typedef struct {
    int file, variable, rank, dimensions[MOST_RANK];
    char name[NC_MAX_NAME + 1];
    Axis axes[2];
    double scale, offset, missing[2];
} Grid;

/* Empty if there is none. */
static char *text_attribute(int file, int variable, const char *name) {
    nc_type type = NC_NAT;
    size_t length = 0;
    char text[64] = "", *string = NULL;
    if (nc_inq_att(file, variable, name, &type, &length) == NC_NOERR && type == NC_CHAR &&
        length < sizeof text)
        nc_get_att_text(file, variable, name, text);
    if (type == NC_STRING && length == 1 &&
        nc_get_att_string(file, variable, name, &string) == NC_NOERR) {
        g_strlcpy(text, string ? string : "", sizeof text);
        nc_free_string(1, &string);
    }
    return g_strstrip(g_utf8_make_valid(text, -1));
}

static double number_attribute(const Grid *grid, const char *name, double fallback) {
    size_t length = 0;
    if (nc_inq_attlen(grid->file, grid->variable, name, &length) == NC_NOERR && length == 1)
        nc_get_att_double(grid->file, grid->variable, name, &fallback);
    return fallback;
}

/* How many of a variable's dimensions are longer than 1, and its number of values. */
static int long_dimensions(int file, int variable, double *values) {
    int rank = 0, dimensions[NC_MAX_VAR_DIMS], count = 0;
    nc_inq_var(file, variable, NULL, NULL, &rank, dimensions, NULL);
    *values = 1;
    for (int d = 0; d < rank; d++) {
        size_t length = 0;
        nc_inq_dimlen(file, dimensions[d], &length);
        *values *= (double)length;
        count += length > 1;
    }
    return rank <= MOST_RANK ? count : 0;
}

static bool find_heights(Grid *grid, const char *path, GError **error) {
    g_autoptr(GPtrArray) names = names_new();
    int variables = 0, format = 0, named = 0, only = -1;
    double bytes = 0;
    nc_inq_nvars(grid->file, &variables);
    for (int v = 0; v < variables; v++) {
        char name[NC_MAX_NAME + 1] = "";
        nc_type type = NC_NAT;
        size_t size = 0;
        double values = 0;
        nc_inq_var(grid->file, v, name, &type, NULL, NULL, NULL);
        nc_inq_type(grid->file, type, NULL, &size);
        const bool is_grid =
            long_dimensions(grid->file, v, &values) == 2 && type != NC_CHAR && type < NC_STRING;
        bytes += values * (double)size;
        if (is_grid)
            names_add(names, g_utf8_validate(name, -1, NULL) ? name : "?");
        only = is_grid ? v : only;
        if (is_grid && names_find(HEIGHT_NAMES, name) >= 0 && named++ == 0)
            grid->variable = v;
    }
    /* The library reads what is missing from such a file as zeros. */
    struct stat status;
    if (nc_inq_format(grid->file, &format) == NC_NOERR && format != NC_FORMAT_NETCDF4 &&
        format != NC_FORMAT_NETCDF4_CLASSIC && stat(path, &status) == 0 &&
        (double)status.st_size < bytes)
        return error_input(error, "it is cut short");
    g_autofree char *list = names_join(names_of(names));
    if (named != 1 && names->len != 1)
        return names->len ? error_input(error,
                                        "it has several grids (%.200s); name the heights z or "
                                        "elevation, or keep only them",
                                        list)
                          : error_input(error, "it has no two-dimensional grid");
    grid->variable = named == 1 ? grid->variable : only;
    return nc_inq_var(grid->file, grid->variable, grid->name, NULL, &grid->rank, grid->dimensions,
                      NULL) == NC_NOERR;
}

/* A one-dimensional variable along one of the grid's dimensions, with the units or name of the
 * axis. */
static int find_coordinate(Grid *grid, int which) {
    int variables = 0;
    nc_inq_nvars(grid->file, &variables);
    for (int v = 0; v < variables; v++) {
        char name[NC_MAX_NAME + 1] = "";
        int rank = 0, dimensions[NC_MAX_VAR_DIMS];
        nc_inq_var(grid->file, v, name, NULL, &rank, dimensions, NULL);
        g_autofree char *units = text_attribute(grid->file, v, "units");
        const bool suits = g_regex_match_simple(which == LATITUDE ? "^degrees?_?n" : "^degrees?_?e",
                                                units, G_REGEX_CASELESS, 0) ||
                           names_find(AXIS_NAMES[which], name) >= 0;
        for (int d = 0; rank == 1 && suits && d < grid->rank; d++) {
            grid->axes[which].dimension = d;
            if (dimensions[0] == grid->dimensions[d] &&
                nc_inq_dimlen(grid->file, dimensions[0], &grid->axes[which].count) == NC_NOERR &&
                grid->axes[which].count > 1)
                return v;
        }
    }
    return -1;
}

static bool read_axis(Grid *grid, int which, GError **error) {
    const char *what = which == LATITUDE ? "latitudes" : "longitudes";
    const int variable = find_coordinate(grid, which);
    Axis *axis = &grid->axes[which];
    if (variable < 0)
        return error_input(
            error, "the grid has no %s, so its layout is unknown; add the coordinates lat and lon",
            what);
    if (axis->count > MOST_FILE_COLUMNS)
        return error_input(error, "it has %zu %s, and the limit is %d", axis->count, what,
                           MOST_FILE_COLUMNS);
    g_autofree double *values = g_new0(double, axis->count);
    if (nc_get_var_double(grid->file, variable, values) != NC_NOERR)
        return error_input(error, "its %s cannot be read", what);
    axis->first = values[0];
    axis->step = (values[axis->count - 1] - values[0]) / (double)(axis->count - 1);
    for (size_t i = 0; i < axis->count; i++)
        if (!(fabs(values[i] - axis->first - (double)i * axis->step) < 0.1 * fabs(axis->step) &&
              fabs(values[i]) < 721))
            return error_input(
                error, "its %s are not evenly spaced degrees; resample it to such a grid", what);
    return true;
}

/* Cells that meet the edges, or nodes on them; a last column that repeats the first is left out. */
static bool find_layout(const Grid *grid, Graticule *layout, GError **error) {
    const Axis *rows = &grid->axes[LATITUDE], *columns = &grid->axes[LONGITUDE];
    const double row_step = fabs(rows->step), height = row_step * (double)(rows->count - 1),
                 south = rows->step > 0 ? rows->first : rows->first - height;
    const double around = 360 / fabs(columns->step),
                 width = fabs(columns->step) * (double)(columns->count - 1),
                 west = columns->step > 0 ? columns->first : columns->first - width;
    const bool is_round = fabs(around - round(around)) < 0.25 &&
                          (double)columns->count >= round(around) &&
                          (double)columns->count <= round(around) + 1;
    if (!is_round || fabs(south + 90 - 0.25 * row_step) > 0.35 * row_step ||
        fabs(south + height - 90 + 0.25 * row_step) > 0.35 * row_step ||
        around < FEWEST_FILE_COLUMNS)
        return error_input(
            error, "the grid is not global: it reaches from %g to %g° N and from %g to %g° E",
            south, south + height, west, west + width);
    if (rows->dimension == columns->dimension || rows->count > columns->count + 1)
        return error_input(error,
                           "the grid has as many rows as columns or more; resample it to even "
                           "steps in latitude and longitude, with lat and lon as its dimensions");
    *layout =
        (Graticule){rows->count, (size_t)round(around), south, row_step, remainder(west, 360)};
    return true;
}

static bool read_units(Grid *grid, GError **error) {
    static const char *const names[] = {"",           "m",      "meter", "meters",
                                        "metre",      "metres", "km",    "kilometers",
                                        "kilometres", "ft",     "feet",  NULL};
    g_autofree char *units = text_attribute(grid->file, grid->variable, "units"),
                    *positive = text_attribute(grid->file, grid->variable, "positive");
    const int unit = names_find(names, units);
    if (unit < 0)
        return error_input(
            error, "its values are in '%s', and heights must be in meters, kilometers or feet",
            units);
    const double factor = (unit > 8   ? 0.3048
                           : unit > 5 ? 1000
                                      : 1) *
                          (names_equal(positive, "down") ? -1 : 1);
    nc_type type = NC_NAT;
    nc_inq_vartype(grid->file, grid->variable, &type);
    grid->scale = factor * number_attribute(grid, "scale_factor", 1);
    grid->offset = factor * number_attribute(grid, "add_offset", 0);
    grid->missing[0] = number_attribute(grid, "_FillValue", type == NC_SHORT ? NC_FILL_SHORT : NAN);
    grid->missing[1] = number_attribute(grid, "missing_value", type == NC_SHORT ? -32768 : NAN);
    return true;
}

/* `start` and `count` are by axis, in the file's own order. */
static bool gather_tile(const Grid *grid, const size_t start[2], const size_t count[2], float *tile,
                        Gathering *gathering, GError **error) {
    const Axis *rows = &grid->axes[LATITUDE], *columns = &grid->axes[LONGITUDE];
    size_t corner[MOST_RANK] = {0}, edges[MOST_RANK] = {1, 1, 1, 1};
    for (int a = 0; a < 2; a++) {
        corner[grid->axes[a].dimension] = start[a];
        edges[grid->axes[a].dimension] = count[a];
    }
    const int status = nc_get_vara_float(grid->file, grid->variable, corner, edges, tile);
    if (status != NC_NOERR)
        return error_input(error, "it is cut short or damaged (%s)", nc_strerror(status));
    const bool by_rows = rows->dimension < columns->dimension, westward = columns->step < 0;
    const size_t first =
        westward ? columns->count - start[LONGITUDE] - count[LONGITUDE] : start[LONGITUDE];
    const float missing[] = {(float)grid->missing[0], (float)grid->missing[1]},
                scale = (float)grid->scale, offset = (float)grid->offset;
    g_autofree float *line = g_new(float, count[LONGITUDE]);
    for (size_t r = 0; r < count[LATITUDE]; r++) {
        for (size_t c = 0; c < count[LONGITUDE]; c++) {
            const float value = tile[by_rows ? r * count[LONGITUDE] + c : c * count[LATITUDE] + r],
                        height_m = value * scale + offset;
            if (value == missing[0] || value == missing[1] || !(fabsf(height_m) < 1e7F))
                return error_input(error,
                                   "it has no height at %g° N, %g° E; fill in its missing values",
                                   rows->first + (double)(start[LATITUDE] + r) * rows->step,
                                   columns->first + (double)(start[LONGITUDE] + c) * columns->step);
            line[westward ? count[LONGITUDE] - 1 - c : c] = height_m;
        }
        if (first < gathering->from.columns)
            gathering_add(gathering,
                          rows->step > 0 ? start[LATITUDE] + r
                                         : rows->count - 1 - start[LATITUDE] - r,
                          first, MIN(count[LONGITUDE], gathering->from.columns - first), line);
    }
    return true;
}

/* Tiles are whole chunks where they can be, so that each is unpacked once. */
static Relief *gather(const Grid *grid, Graticule layout, GError **error) {
    const Axis *axes = grid->axes;
    size_t chunks[MOST_RANK] = {0};
    int storage = NC_CONTIGUOUS;
    nc_inq_var_chunking(grid->file, grid->variable, &storage, chunks);
    const size_t high = storage == NC_CHUNKED ? chunks[axes[LATITUDE].dimension] : 1,
                 wide = storage == NC_CHUNKED ? chunks[axes[LONGITUDE].dimension]
                                              : axes[LONGITUDE].count;
    const size_t columns = MIN(wide * MAX(TILE_VALUES / (high * wide), 1), axes[LONGITUDE].count);
    const size_t rows =
        MIN(high * MAX(TILE_VALUES / (high * columns), 1), 8 * TILE_VALUES / columns);
    g_autofree float *tile = g_new(float, rows *columns);
    g_auto(Gathering) gathering = gathering_new(layout);
    for (size_t row = 0; row < axes[LATITUDE].count; row += rows)
        for (size_t column = 0; column < axes[LONGITUDE].count; column += columns)
            if (!gather_tile(grid, (size_t[]){row, column},
                             (size_t[]){MIN(rows, axes[LATITUDE].count - row),
                                        MIN(columns, axes[LONGITUDE].count - column)},
                             tile, &gathering, error))
                return NULL;
    return relief_new(gathering.to, gathering.heights_m);
}

Relief *relief_grid_read(const char *path, GError **error) {
    /* An absolute path cannot be taken for a URL. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    Grid grid = {0};
    Graticule layout;
    const int status = nc_open(absolute, NC_NOWRITE, &grid.file);
    if (status != NC_NOERR) {
        error_input(error, "%s is no PNG, netCDF or HDF5 file, or is cut short (%s)", path,
                    nc_strerror(status));
        return NULL;
    }
    Relief *relief = find_heights(&grid, absolute, error) && read_axis(&grid, LATITUDE, error) &&
                             read_axis(&grid, LONGITUDE, error) &&
                             find_layout(&grid, &layout, error) && read_units(&grid, error)
                         ? gather(&grid, layout, error)
                         : NULL;
    nc_close(grid.file);
    if (!relief)
        error_prefix(error, "%s: ", path);
    return relief;
}
