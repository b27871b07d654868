/* GeoJSON, by Jansson. */
#include <jansson.h>
#include <string.h>

#include "base/format.h"
#include "base/names.h"
#include "formats/shapes_file.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* `depth` is how many levels of arrays lie above the positions. */
static bool read_coordinates(Shapes *shapes, const json_t *array, int depth, PartType type,
                             GError **error) {
    if (!json_is_array(array) || (depth == 0 && !(json_is_number(json_array_get(array, 0)) &&
                                                  json_is_number(json_array_get(array, 1)))))
        return error_input(error, "the coordinates are not nested as the geometry's type requires");
    if (depth == 0)
        return shapes_read_place(shapes, json_number_value(json_array_get(array, 1)),
                                 json_number_value(json_array_get(array, 0)), error);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!read_coordinates(shapes, json_array_get(array, i), depth - 1,
                              depth == 2 && type == PART_RING && i ? PART_HOLE : type, error))
            return false;
    if (depth == 1)
        shapes_end_part(shapes, type);
    return true;
}

static bool read_geometry(Shapes *shapes, const json_t *geometry, GError **error) {
    static const char *const types[] = {"Point",   "MultiPoint",   "LineString", "MultiLineString",
                                        "Polygon", "MultiPolygon", NULL};
    const json_t *members = json_object_get(geometry, "geometries");
    for (size_t i = 0; i < json_array_size(members); i++)
        if (!read_geometry(shapes, json_array_get(members, i), error))
            return false;
    if (members || !geometry || json_is_null(geometry))
        return true;
    const int type = names_find(types, text_of(geometry, "type"));
    if (type < 0)
        return error_input(error, "'%.40s' is not a type of GeoJSON geometry",
                           text_of(geometry, "type"));
    if (!read_coordinates(shapes, json_object_get(geometry, "coordinates"), (type + 1) / 2,
                          (PartType)(type / 2), error))
        return false;
    if (type == 0)
        shapes_end_part(shapes, PART_POINT);
    return true;
}

static const json_t *find_property(const json_t *properties, const char *const *names) {
    for (; *names; names++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach((json_t *)properties, key, value) {
            if (names_equal(key, *names))
                return value;
        }
    }
    return NULL;
}

static bool read_feature(Shapes *shapes, const json_t *feature, size_t record, GError **error) {
    shapes_add_feature(shapes, FEATURE_DEFAULTS)->record = record;
    for (int a = 0; a < ATTRIBUTES; a++) {
        const json_t *value =
            find_property(json_object_get(feature, "properties"), ATTRIBUTE_NAMES[a]);
        char digits[FORMAT_MAX + 1] = "";
        if (json_is_number(value))
            *format_exact(digits, json_number_value(value)) = '\0';
        if (!shapes_read_attribute(
                shapes, a, json_is_string(value) ? json_string_value(value) : digits, error))
            return false;
    }
    return read_geometry(shapes,
                         strcmp(text_of(feature, "type"), "Feature") == 0
                             ? json_object_get(feature, "geometry")
                             : feature,
                         error);
}

bool geojson_read(const TextFile *file, Shapes *shapes, GError **error) {
    json_error_t fault;
    g_autoptr(json_t) root =
        json_loadb(file->text, file->end - file->text, JSON_DECODE_INT_AS_REAL, &fault);
    if (!root) {
        g_autofree char *text = g_utf8_make_valid(fault.text, -1);
        return error_input(error, "%s:%d: this is not JSON, or is cut short: %s", file->path,
                           MAX(fault.line, 1), text);
    }
    const char *system =
        text_of(json_object_get(json_object_get(root, "crs"), "properties"), "name");
    if (*system && !g_regex_match_simple("CRS:?8[34]|:4[0-9]{3}$", system, 0, 0))
        return error_input(error, "%s is projected (%.60s); convert it to longitude and latitude",
                           file->path, system);
    const json_t *features = json_object_get(root, "features");
    for (size_t i = 0; i < (features ? json_array_size(features) : 1); i++)
        if (!read_feature(shapes, features ? json_array_get(features, i) : root, i, error))
            return error_prefix(error, "%s: feature %zu: ", file->path, i + 1);
    return true;
}
