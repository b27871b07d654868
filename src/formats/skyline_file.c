#include "formats/skyline_file.h"

#include <math.h>
#include <string.h>

#include "base/parse_number.h"
#include "base/scan.h"
#include "base/series.h"
#include "formats/heading.h"
#include "formats/sheet.h"

const char *const AZIMUTH_ORIGIN_NAMES[] = {"auto", "north", "south", "north-anticlockwise", NULL};

enum { LEAST_POINTS = 2, LEAST_HEIGHTS = 4 };

static const char *const AZIMUTH_NAMES[] = {"azimuth",         "azimut",  "az", "azimuth_deg",
                                            "horizon_azimuth", "bearing", NULL};
static const char *const ELEVATION_NAMES[] = {
    "elevation", "height", "altitude", "el", "elevation_deg", "horizon_elevation", "horizon", NULL};
static const char *const DEGREES[] = {DEGREE_UNITS, NULL};

typedef struct {
    double azimuth_deg, elevation_deg;
} Corner;

/* The numbers of a file, and what its form says about them. */
typedef struct {
    GArray *corners;
    const char *form;
    AzimuthOrigin origin;
    const char *doubt; /* why the origin is unstated */
} Outline;

static bool check_corner(Corner corner, GError **error) {
    if (fabs(corner.azimuth_deg) > 360)
        return error_input(error, "the azimuth %g is outside the range -360 to 360",
                           corner.azimuth_deg);
    return fabs(corner.elevation_deg) <= 90 ||
           error_input(
               error,
               "the elevation %g is outside the range -90 to 90; give degrees, after the azimuth",
               corner.elevation_deg);
}

static SeriesSummary azimuth_span(const Outline *outline) {
    g_autofree double *azimuths = g_new0(double, outline->corners->len + 1);
    for (size_t i = 0; i < outline->corners->len; i++)
        azimuths[i] = g_array_index(outline->corners, Corner, i).azimuth_deg;
    return series_summary((Series){azimuths, outline->corners->len});
}

static bool is_hor(const TextFile *file) {
    const char *ending = strrchr(file->path, '.');
    return ending && g_ascii_strcasecmp(ending, ".hor") == 0;
}

static bool is_header(const char *const *cells) {
    return heading_among(cells, AZIMUTH_NAMES) && heading_among(cells, ELEVATION_NAMES);
}

typedef struct {
    int azimuth, elevation;
    Corner *corners;
} Columns;

static bool read_row(const SheetRow *row, void *user, GError **error) {
    const Columns *columns = user;
    const char *azimuth = row->cells[columns->azimuth], *elevation = row->cells[columns->elevation];
    Corner *corner = &columns->corners[row->slot];
    *row->skip =
        row->slot == 0 && heading_is_unit(azimuth, DEGREES) && heading_is_unit(elevation, DEGREES);
    return *row->skip || (parse_number(azimuth, "degree", &corner->azimuth_deg, error) &&
                          parse_number(elevation, "degree", &corner->elevation_deg, error) &&
                          check_corner(*corner, error));
}

static bool read_sheet(Sheet *sheet, Outline *outline, GError **error) {
    Columns columns = {0};
    if (!heading_find(sheet_header(sheet), AZIMUTH_NAMES, DEGREES, &columns.azimuth, error) ||
        !heading_find(sheet_header(sheet), ELEVATION_NAMES, DEGREES, &columns.elevation, error))
        return sheet_blame_header(sheet, error);
    columns.corners = (Corner *)g_array_set_size(outline->corners, sheet_slot_count(sheet))->data;
    if (!sheet_read(sheet, read_row, &columns, error))
        return false;
    sheet_compact(sheet, columns.corners, sizeof(Corner));
    g_array_set_size(outline->corners, sheet_row_count(sheet));
    const SeriesSummary span = azimuth_span(outline);
    outline->form = "CSV";
    outline->doubt = "it runs from negative azimuths, as one counted from south does";
    outline->origin = span.min < -45 && span.max <= 180 ? AZIMUTH_UNSTATED : AZIMUTH_NORTH;
    return true;
}

/* The numbers at the start of a line, up to two. A comma divides them only where nothing else does.
 */
static int leading_numbers(const char *line, bool comma_divides, double numbers[2], bool *all) {
    g_autofree char *copy = g_strstrip(g_strndup(line, strcspn(line, "\r\n#")));
    g_autoptr(GString) text = g_string_new(g_strdelimit(copy, "\"", ' '));
    g_string_replace(text, ", ", " ", 0);
    const bool commas =
        !strpbrk(g_strstrip(text->str), " \t;") && (comma_divides || strchr(text->str, '.'));
    g_auto(GStrv) words = g_strsplit_set(text->str, commas ? "," : " \t;", 0);
    int count = 0;
    *all = true;
    for (char **word = words; *word && *all; word++) {
        double value = 0;
        *all = !**word || parse_number(*word, "degree", &value, NULL);
        if (**word && *all && count++ < 2)
            numbers[count - 1] = value;
    }
    return count;
}

/* Lines of `width` numbers, under any titles. A PVGIS download has more columns, and a legend. */
static bool read_lines(const TextFile *file, const char *line, int width, bool download,
                       Outline *outline, GError **error) {
    for (bool after_blank = false; line < file->end; line = textfile_next_line(file, line)) {
        double numbers[2] = {0};
        bool all = false;
        const int count = leading_numbers(line, width == 2, numbers, &all);
        const Corner corner = {width == 2 ? numbers[0] : 0, numbers[width - 1]};
        const bool blank = count == 0 && all,
                   words = count == 0 && !all && !scan_is_digit(line[strspn(line, " \t\"-")]);
        if (words && download && outline->corners->len &&
            (after_blank || memchr(line, ':', textfile_next_line(file, line) - line)))
            break;
        after_blank = blank;
        if (blank || (words && !outline->corners->len))
            continue;
        if (!all || count < width || (count > width && !download))
            error_input(error, "expected %s on this line",
                        width == 2 ? "an azimuth and a height" : "one height");
        else if (check_corner(corner, error)) {
            g_array_append_val(outline->corners, corner);
            continue;
        }
        return textfile_blame(file, line, error);
    }
    return true;
}

/* Whether the lines hold pairs. "5,3" could be one height, but not past 90, and hardly in a file
 * whose heights rise from each line to the next. */
static bool has_pairs(const TextFile *file) {
    double last = -INFINITY;
    bool rising = true;
    for (const char *line = file->text; line < file->end; line = textfile_next_line(file, line)) {
        double numbers[2] = {0};
        bool all = false;
        if (leading_numbers(line, false, numbers, &all) >= 2 && all)
            return true;
        const int count = leading_numbers(line, true, numbers, &all);
        if (count == 2 && all && fabs(numbers[0]) > 90)
            return true;
        if (count && all) {
            rising = rising && count == 2 && numbers[0] > last;
            last = numbers[0];
        }
    }
    return rising && isfinite(last);
}

static bool read_pairs(const TextFile *file, bool southern, Outline *outline, GError **error) {
    if (!read_lines(file, file->text, 2, false, outline, error))
        return false;
    const bool hor = is_hor(file), past_180 = azimuth_span(outline).max > 180;
    outline->form = hor ? ".hor file" : "pairs of numbers";
    outline->doubt = !hor       ? "it has no header"
                     : past_180 ? "it runs past 180°"
                                : "south of the equator, programs differ";
    outline->origin = hor && !southern && !past_180 ? AZIMUTH_SOUTH : AZIMUTH_UNSTATED;
    return true;
}

static bool read_heights(const TextFile *file, Outline *outline, GError **error) {
    if (!read_lines(file, file->text, 1, false, outline, error))
        return false;
    if (outline->corners->len < LEAST_HEIGHTS)
        g_array_set_size(outline->corners, 0);
    for (size_t i = 0; i < outline->corners->len; i++)
        g_array_index(outline->corners, Corner, i).azimuth_deg =
            360.0 * (double)i / outline->corners->len;
    outline->form = "evenly spaced heights";
    outline->origin = AZIMUTH_NORTH;
    return true;
}

/* The line after PVGIS's header, which starts with A and H_hor. */
static const char *find_download(const TextFile *file) {
    for (const char *line = file->text; line < file->end; line = textfile_next_line(file, line)) {
        const char *at = line + strspn(line, " \t\"");
        if (scan_word(&at, "a") && (at += strspn(at, " \t,;\""), scan_word(&at, "h_hor")))
            return textfile_next_line(file, line);
    }
    return NULL;
}

static bool read_outline(const TextFile *file, bool southern, Outline *outline, GError **error) {
    const char *download = find_download(file);
    if (download) {
        outline->form = "PVGIS download";
        outline->origin = AZIMUTH_SOUTH;
        return read_lines(file, download, 2, true, outline, error);
    }
    /* A .hor file's comments may name its columns, without making it CSV. */
    g_autoptr(Sheet) sheet = is_hor(file) ? NULL : sheet_open(file, is_header, "", NULL);
    if (sheet)
        return read_sheet(sheet, outline, error);
    return is_hor(file) || has_pairs(file) ? read_pairs(file, southern, outline, error)
                                           : read_heights(file, outline, error);
}

static int by_azimuth(const void *a, const void *b) {
    const double p = ((const Corner *)a)->azimuth_deg, q = ((const Corner *)b)->azimuth_deg;
    return (p > q) - (p < q);
}

/* Clockwise from north and rising. Points at one azimuth, which make a wall's edge, stay in the
 * order in which the outline passes them. */
static void put_in_order(GArray *corners, AzimuthOrigin origin) {
    Corner *corner = (Corner *)corners->data;
    const size_t count = corners->len;
    int rises = 0;
    for (size_t i = 0; i < count; i++) {
        corner[i].azimuth_deg = origin == AZIMUTH_NORTH_ANTICLOCKWISE
                                    ? -corner[i].azimuth_deg
                                    : corner[i].azimuth_deg + 180 * (origin == AZIMUTH_SOUTH);
        rises += i ? by_azimuth(&corner[i], &corner[i - 1]) : 0;
    }
    for (size_t i = 0; rises < 0 && i < count / 2; i++) {
        const Corner kept = corner[i];
        corner[i] = corner[count - 1 - i];
        corner[count - 1 - i] = kept;
    }
    g_array_sort(corners, by_azimuth);
    if (corner[count - 1].azimuth_deg - corner[0].azimuth_deg <= 360)
        return;
    for (size_t i = 0; i < count; i++)
        corner[i].azimuth_deg -= 360 * floor(corner[i].azimuth_deg / 360);
    g_array_sort(corners, by_azimuth);
}

/* Half a turn without a point is a survey of part of the sky, unless it lies on the horizon. */
static bool check_coverage(const TextFile *file, const SkylineFile *skyline, GError **error) {
    const double *x = (const double *)skyline->azimuths_deg->data,
                 *y = (const double *)skyline->elevations_deg->data;
    for (size_t i = 1; i < skyline->azimuths_deg->len; i++)
        if (x[i] - x[i - 1] > 180 && x[i] - x[i - 1] < 360 && (y[i] != 0 || y[i - 1] != 0))
            return error_input(error,
                               "%s says nothing about %g° of the horizon; add points there, with "
                               "height 0 where the view is open",
                               file->path, x[i] - x[i - 1]);
    return true;
}

static SkylineFile *skyline_of(const TextFile *file, const Outline *outline, GError **error) {
    static const char *const conventions[] = {[AZIMUTH_NORTH] = "clockwise from north",
                                              [AZIMUTH_SOUTH] = "0° south and −90° east",
                                              [AZIMUTH_NORTH_ANTICLOCKWISE] =
                                                  "0° north and −90° east"};
    const size_t count = outline->corners->len;
    put_in_order(outline->corners, outline->origin);
    g_autoptr(SkylineFile) skyline = g_new(SkylineFile, 1);
    *skyline = (SkylineFile){
        g_array_new(FALSE, FALSE, sizeof(double)), g_array_new(FALSE, FALSE, sizeof(double)),
        g_strdup_printf("%s, %s", outline->form, conventions[outline->origin])};
    for (size_t i = 0; i <= count; i++) {
        Corner corner = g_array_index(outline->corners, Corner, i < count ? i : 0);
        corner.azimuth_deg += i < count ? 0 : 360;
        g_array_append_val(skyline->azimuths_deg, corner.azimuth_deg);
        g_array_append_val(skyline->elevations_deg, corner.elevation_deg);
    }
    return check_coverage(file, skyline, error) ? g_steal_pointer(&skyline) : NULL;
}

SkylineFile *skyline_file_parse(const TextFile *file, SkylineHints hints, GError **error) {
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Corner));
    Outline outline = {.corners = corners};
    if (!read_outline(file, hints.southern, &outline, error))
        return NULL;
    if (hints.origin && (hints.overrides || !outline.origin))
        outline.origin = hints.origin;
    if (corners->len < LEAST_POINTS)
        error_input(error,
                    "%s: found no skyline; give CSV with the columns azimuth and elevation, a .hor "
                    "file, or a PVGIS horizon",
                    file->path);
    else if (!outline.origin)
        error_input(error,
                    "%s cannot tell where its azimuth is zero (%s); set skyline_azimuth to north "
                    "(east is 90), south (east is -90) "
                    "or north-anticlockwise (east is -90, as in PVsyst)",
                    file->path, outline.doubt);
    else
        return skyline_of(file, &outline, error);
    return NULL;
}

void skyline_file_free(SkylineFile *skyline) {
    g_array_unref(skyline->azimuths_deg);
    g_array_unref(skyline->elevations_deg);
    g_free(skyline->reading);
    g_free(skyline);
}
