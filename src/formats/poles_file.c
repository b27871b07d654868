#include "formats/poles_file.h"

#include "base/parse_number.h"
#include "formats/points.h"

static const char *const CODE_NAMES[] = {"code",     "id", "plate_id",     "plateid",
                                         "plateid1", "ab", "abbreviation", NULL};
static const char *const PLATE_NAMES[] = {"plate", NULL}, *const NAME_NAMES[] = {"name",
                                                                                 "plate_name",
                                                                                 "platename", NULL};
static const char *const RATE_NAMES[] = {"rate",          "omega", "w", "ω", "angular_velocity",
                                         "rotation_rate", NULL};
static const char *const RATE_UNITS[] = {
    "degrees per million years", "deg/Ma", "deg/Myr", "deg/My", "°/Ma", "°/Myr", "°/My", NULL};
static const char *const NO_UNITS[] = {"text", NULL};

typedef struct {
    int code, name, rate;
    const char **codes, **names;
    double *rates;
    GStringChunk *texts;
} Reading;

static bool read_row(const SheetRow *row, void *user, GError **error) {
    const Reading *reading = user;
#pragma omp critical(poles_texts)
    {
        reading->codes[row->slot] =
            g_string_chunk_insert_const(reading->texts, row->cells[reading->code]);
        reading->names[row->slot] =
            reading->name == NO_COLUMN
                ? ""
                : g_string_chunk_insert_const(reading->texts, row->cells[reading->name]);
    }
    if (!*row->cells[reading->code])
        return error_input(error, "the plate is empty; fill it in, or remove the row");
    if (!parse_number(row->cells[reading->rate], NULL, &reading->rates[row->slot], error))
        return error_prefix(error, "rate: ");
    return fabs(reading->rates[row->slot]) <= 1e4 ||
           error_input(error, "rate: %s is too large for degrees per million years",
                       row->cells[reading->rate]);
}

static bool find_columns(Points *points, Reading *reading, GError **error) {
    int plate = NO_COLUMN;
    if (!points_find_column(points, CODE_NAMES, NO_UNITS, &reading->code, error) ||
        !points_find_column(points, PLATE_NAMES, NO_UNITS, &plate, error) ||
        !points_find_column(points, NAME_NAMES, NO_UNITS, &reading->name, error) ||
        !points_find_column(points, RATE_NAMES, RATE_UNITS, &reading->rate, error))
        return false;
    /* `plate` stands for whichever of the two the file lacks. */
    if (reading->code == NO_COLUMN)
        reading->code = plate != NO_COLUMN ? plate : reading->name;
    else if (reading->name == NO_COLUMN)
        reading->name = plate;
    if (reading->code != NO_COLUMN && reading->rate != NO_COLUMN)
        return true;
    error_input(error, "a file of poles needs the columns plate, latitude, longitude and rate "
                       "(degrees per million years)");
    return sheet_blame_header(points->sheet, error);
}

void poles_file_free(PolesFile *poles) {
    g_array_unref(poles->plates);
    g_string_chunk_free(poles->texts);
    g_free(poles);
}

PolesFile *poles_file_read(const TextFile *file, GError **error) {
    g_autoptr(PolesFile) poles = g_new(PolesFile, 1);
    *poles = (PolesFile){g_array_new(FALSE, FALSE, sizeof(Plate)), g_string_chunk_new(1024)};
    g_autoptr(Points) points = points_open(file, points_has_places, error);
    Reading reading = {.texts = poles->texts};
    if (!points || !find_columns(points, &reading, error))
        return NULL;
    reading.codes = points_add_array(points);
    reading.names = points_add_array(points);
    reading.rates = points_add_array(points);
    if (!points_read(points, read_row, &reading, error))
        return NULL;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < points->count; i++) {
        const Plate plate = {reading.codes[i], reading.names[i],
                             vec_scale(vec_at(points->latitudes_deg[i], points->longitudes_deg[i]),
                                       RAD_PER_DEG * reading.rates[i])};
        if (!g_hash_table_add(seen, (void *)plate.code)) {
            error_input(error, "%s: the plate '%s' has two poles; remove one", file->path,
                        plate.code);
            return NULL;
        }
        g_array_append_val(poles->plates, plate);
    }
    return g_steal_pointer(&poles);
}
