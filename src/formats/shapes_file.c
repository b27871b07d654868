#include "formats/shapes_file.h"

#include <string.h>

#include "base/names.h"
#include "base/parse_number.h"
#include "base/phrase.h"

const char *const ATTRIBUTE_NAMES[ATTRIBUTES][8] = {
    [ATTRIBUTE_PLATE] = {"PLATEID1", "PLATEID", "plate_id", "reconstructionPlateId",
                         "reconstruction_plate_id"},
    [ATTRIBUTE_BEGIN] = {"FROMAGE", "from_age"},
    [ATTRIBUTE_END] = {"TOAGE", "to_age"},
    [ATTRIBUTE_NAME] = {"name", "PlateName", "plate_name"},
    [ATTRIBUTE_CODE] = {"code", "plate", "abbreviation", "id"},
    [ATTRIBUTE_TYPE] = {"GPGIM_TYPE"},
    [ATTRIBUTE_METHOD] = {"RECON_METH"},
};

bool shapes_read_place(Shapes *shapes, double latitude_deg, double longitude_deg, GError **error) {
    if (!(fabs(latitude_deg) <= 90.001 && fabs(longitude_deg) <= 360.001))
        return error_input(error,
                           "latitude %.10g, longitude %.10g is not on the globe; the file must be "
                           "in degrees, not projected or with the two swapped",
                           latitude_deg, longitude_deg);
    if (shapes->places->len >= MOST_VERTICES)
        return error_input(
            error, "there are more than %s vertices, which is the limit; simplify the shapes",
            phrase_count(MOST_VERTICES).text);
    const Vec3 place = vec_at(CLAMP(latitude_deg, -90, 90), longitude_deg);
    if (shapes->places->len > shapes->open) {
        const Vec3 last = g_array_index(shapes->places, Vec3, shapes->places->len - 1);
        /* Files in 0 to 360° are cut along longitude 0. */
        const double hair = 1e-5;
        const bool on_cut = fabs(last.y) < hair && fabs(place.y) < hair &&
                            ((last.x < hair && place.x < hair) || longitude_deg > 359.999);
        if (vec_dot(last, place) < -1 + 1e-14)
            return error_input(error,
                               "an edge joins opposite points of the globe, at latitude %g, "
                               "longitude %g; put a vertex between them",
                               latitude_deg, longitude_deg);
        shapes->cuts->data[shapes->cuts->len - 1] = on_cut;
    }
    shapes_add_place(shapes, place, false);
    return true;
}

static Crust crust_of(const char *type) {
    return strstr(type, "Continent") || strstr(type, "Craton") || strstr(type, "Terrane")
               ? CRUST_CONTINENT
           : strstr(type, "IslandArc")                      ? CRUST_ARC
           : strstr(type, "Basin") || strstr(type, "Ocean") ? CRUST_OCEAN
                                                            : CRUST_UNKNOWN;
}

bool shapes_read_attribute(Shapes *shapes, Attribute attribute, const char *text, GError **error) {
    Feature *feature = shapes_feature(shapes, shapes->features->len - 1);
    g_autofree char *value = g_strstrip(g_utf8_make_valid(text, MIN(strlen(text), 200)));
    double number = 0;
    if (!*value || (attribute <= ATTRIBUTE_END && *value == '*')) /* dBASE's empty number */
        return true;
    if (attribute <= ATTRIBUTE_END && !parse_number(value, NULL, &number, error))
        return error_prefix(error, "%s: ", ATTRIBUTE_NAMES[attribute][0]);
    if (attribute == ATTRIBUTE_PLATE &&
        !(number >= 0 && number <= G_MAXINT32 && number == floor(number)))
        return error_input(error, "the plate id %s is not a whole number from 0 to %d", value,
                           G_MAXINT32);
    if (attribute == ATTRIBUTE_PLATE)
        feature->plate = (int)number;
    else if (attribute <= ATTRIBUTE_END && fabs(number) != 999)
        *(attribute == ATTRIBUTE_BEGIN ? &feature->begin_myr : &feature->end_myr) = number;
    else if (attribute == ATTRIBUTE_NAME || attribute == ATTRIBUTE_CODE)
        *(attribute == ATTRIBUTE_NAME ? &feature->name : &feature->code) =
            g_string_chunk_insert_const(shapes->texts, value);
    else if (attribute == ATTRIBUTE_TYPE)
        feature->crust = crust_of(value);
    else if (attribute == ATTRIBUTE_METHOD)
        feature->moves_otherwise = strstr(value, "HalfStage") != NULL;
    return true;
}

bool shapes_file_read(const TextFile *file, Shapes *shapes, GError **error) {
    static const char *const endings[] = {".shp",     ".gpml", ".gpmlz", ".gz",
                                          ".geojson", ".json", NULL};
    const char *ending = strrchr(file->path, '.');
    const int index = ending ? names_find(endings, ending) : -1;
    const size_t parts = shapes->parts->len;
    if (index < 0)
        return error_input(error, "%s: shapes are read from .shp, .gpml, .gpmlz and .geojson files",
                           file->path);
    return (index == 0  ? shapefile_read
            : index < 4 ? gpml_read
                        : geojson_read)(file, shapes, error) &&
           (shapes->parts->len > parts ||
            error_input(error, "%s holds no point, line or polygon", file->path));
}
