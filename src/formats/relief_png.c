#include <errno.h>
#include <png.h>

#include "base/phrase.h"
#include "formats/relief_file.h"

/* All that must outlive libpng's jump on an error. */
typedef struct {
    png_structp png;
    png_infop info;
    FILE *file;
    uint8_t *bytes;
    float *heights_m;
    Gathering gathering;
    Phrase fault;
} Reading;

static void fail(png_structp png, const char *message) {
    ((Reading *)png_get_error_ptr(png))->fault = phrase_printf("%s", message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED) {
}

/* Twice as wide as high, or with a point on each pole and on both edges. */
static bool find_grid(const Reading *reading, Graticule *grid, GError **error) {
    const size_t width = png_get_image_width(reading->png, reading->info),
                 height = png_get_image_height(reading->png, reading->info);
    const bool on_nodes = width + 1 == 2 * height || width + 2 == 2 * height;
    if (width > MOST_FILE_COLUMNS || width < FEWEST_FILE_COLUMNS)
        return error_input(error, "it is %zu pixels wide, and must be from %d to %d", width,
                           FEWEST_FILE_COLUMNS, MOST_FILE_COLUMNS);
    if (width != 2 * height && !on_nodes)
        return error_input(
            error,
            "it has %zu × %zu pixels, but a map of the whole planet is twice as wide as high",
            width, height);
    if (png_get_interlace_type(reading->png, reading->info) != PNG_INTERLACE_NONE)
        return error_input(error, "it is interlaced; save it without that");
    const double step_deg = 180 / (double)(height - on_nodes),
                 inset_deg = on_nodes ? 0 : step_deg / 2;
    *grid = (Graticule){height, 2 * (height - on_nodes), inset_deg - 90, step_deg, inset_deg - 180};
    return true;
}

static bool read_rows(Reading *reading, double min_m, double max_m, GError **error) {
    Graticule grid;
    png_init_io(reading->png, reading->file);
    png_set_user_limits(reading->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(reading->png, reading->info);
    if (!find_grid(reading, &grid, error))
        return false;
    png_set_expand_16(reading->png);
    png_read_update_info(reading->png, reading->info);
    const size_t channels = png_get_channels(reading->png, reading->info),
                 colors = channels > 2 ? 3 : 1;
    reading->bytes = g_malloc(png_get_rowbytes(reading->png, reading->info));
    reading->heights_m = g_new(float, grid.columns);
    reading->gathering = gathering_new(grid);
    for (size_t row = 0; row < grid.rows; row++) {
        png_read_row(reading->png, reading->bytes, NULL);
        for (size_t c = 0; c < grid.columns; c++) {
            const uint8_t *pixel = reading->bytes + 2 * channels * c;
            const unsigned gray = png_get_uint_16(pixel);
            if (colors > 1 &&
                (png_get_uint_16(pixel + 2) != gray || png_get_uint_16(pixel + 4) != gray))
                return error_input(
                    error,
                    "it is in color, and colors are not heights; give a grayscale height map");
            if (channels > colors && png_get_uint_16(pixel + 2 * colors) != 0xffff)
                return error_input(error,
                                   "the pixel in row %zu, column %zu is transparent, so it has no "
                                   "height; fill it in",
                                   row + 1, c + 1);
            reading->heights_m[c] = (float)(min_m + (max_m - min_m) / 0xffff * gray);
        }
        gathering_add(&reading->gathering, grid.rows - 1 - row, 0, grid.columns,
                      reading->heights_m);
    }
    png_read_end(reading->png, NULL);
    return true;
}

static bool read_guarded(Reading *reading, double min_m, double max_m, GError **error) {
    if (setjmp(png_jmpbuf(reading->png)))
        return error_input(error, "it is not a PNG, or is cut short or damaged (%s)",
                           reading->fault.text);
    return read_rows(reading, min_m, max_m, error);
}

Relief *relief_png_read(const char *path, double min_m, double max_m, GError **error) {
    Reading reading = {.file = fopen(path, "rbe")};
    if (!reading.file) {
        error_input(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    reading.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, fail, ignore);
    reading.info = png_create_info_struct(reading.png);
    Relief *relief = read_guarded(&reading, min_m, max_m, error)
                         ? relief_new(reading.gathering.to, reading.gathering.heights_m)
                         : NULL;
    if (!relief)
        error_prefix(error, "%s: ", path);
    png_destroy_read_struct(&reading.png, &reading.info, NULL);
    (void)fclose(reading.file);
    gathering_clear(&reading.gathering);
    g_free(reading.bytes);
    g_free(reading.heights_m);
    return relief;
}
