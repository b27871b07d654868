/* Features from a shapefile, GPML, gzipped GPML or GeoJSON, told apart by the file's ending. */
#pragma once

#include "formats/textfile.h"
#include "sphere/shapes.h"

#define SHAPES_MOST_BYTES ((size_t)500 * 1000 * 1000)

enum { MOST_VERTICES = 20 * 1000 * 1000 };

/* Appends them. */
bool shapes_file_read(const TextFile *file, Shapes *shapes, GError **error);

/* The other files that a shapefile is read from, as a list of base/names.h; only those that exist.
 */
GPtrArray *shapefile_companions(const char *path);

/* For the readers of each format. */
bool shapefile_read(const TextFile *file, Shapes *shapes, GError **error);
bool gpml_read(const TextFile *file, Shapes *shapes, GError **error);
bool geojson_read(const TextFile *file, Shapes *shapes, GError **error);

/* Checks the place, and marks the edges along 180° and through the poles as cuts. */
bool shapes_read_place(Shapes *shapes, double latitude_deg, double longitude_deg, GError **error);

typedef enum {
    ATTRIBUTE_PLATE,
    ATTRIBUTE_BEGIN,
    ATTRIBUTE_END,
    ATTRIBUTE_NAME,
    ATTRIBUTE_CODE,
    ATTRIBUTE_TYPE,
    ATTRIBUTE_METHOD,
    ATTRIBUTES
} Attribute;

/* The names under which each is found, best first. Each list ends with NULL. */
extern const char *const ATTRIBUTE_NAMES[ATTRIBUTES][8];

/* Sets it on the latest feature; blank text changes nothing. */
bool shapes_read_attribute(Shapes *shapes, Attribute attribute, const char *text, GError **error);
