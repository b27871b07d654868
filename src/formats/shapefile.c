/* ESRI shapefiles, by shapelib. */
#include <shapefil.h>
#include <string.h>

#include "base/names.h"
#include "formats/shapes_file.h"

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(SHPHandle, SHPClose, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(DBFHandle, DBFClose, NULL)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SHPObject, SHPDestroyObject)

/* NULL if there is none, with its ending in either case. */
static char *find_companion(const char *path, const char *ending) {
    for (int upper = 0; upper < 2; upper++) {
        g_autofree char *spelled = upper ? g_ascii_strup(ending, -1) : g_strdup(ending);
        g_autofree char *name =
            g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen(".shp")), path, spelled);
        if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&name);
    }
    return NULL;
}

GPtrArray *shapefile_companions(const char *path) {
    static const char *const endings[] = {".shx", ".dbf", ".prj", ".shp.gplates.xml"};
    const char *ending = strrchr(path, '.');
    GPtrArray *paths = names_new();
    for (size_t i = 0; ending && names_equal(ending, ".shp") && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *name = find_companion(path, endings[i]);
        if (name)
            names_add(paths, name);
    }
    return paths;
}

/* Empty if there is none. */
static char *read_companion(const char *path, const char *ending) {
    g_autofree char *name = find_companion(path, ending);
    g_autoptr(TextFile) file = name ? textfile_read_bytes(name, 1 << 20, NULL) : NULL;
    return g_strdup(file ? file->text : "");
}

static bool check_companions(const TextFile *file, GError **error) {
    g_autofree char *index = find_companion(file->path, ".shx"),
                    *table = find_companion(file->path, ".dbf");
    g_autofree char *system = read_companion(file->path, ".prj");
    if (file->byte_count < 100 || memcmp(file->bytes, "\0\0\x27\x0a", 4) != 0)
        return error_input(error, "%s is not a shapefile, or is cut short", file->path);
    if (!index || !table)
        return error_input(error, "%s lacks its %s file; put that beside it", file->path,
                           index ? ".dbf" : ".shx");
    if (strstr(system, "PROJCS") || strstr(system, "PROJCRS"))
        return error_input(error,
                           "%s is projected, as its .prj says; convert it to longitude and "
                           "latitude, as with ogr2ogr -t_srs EPSG:4326",
                           file->path);
    return true;
}

/* GPlates notes beside a shapefile which columns it is to use. */
static void find_columns(const char *path, DBFHandle table, int columns[ATTRIBUTES]) {
    static const char *const tags[ATTRIBUTES] = {
        "ReconstructionPlateId", "Begin", "End", "Name", "Code", "FeatureType",
        "ReconstructionMethod"};
    g_autofree char *mapping = read_companion(path, ".shp.gplates.xml");
    const char *entries = strstr(mapping, "<GPlatesShapefileMap");
    for (int a = 0; a < ATTRIBUTES; a++) {
        g_autofree char *tag = g_strdup_printf("<%s>", tags[a]);
        const char *entry = entries ? strstr(entries, tag) : NULL;
        g_autofree char *mapped =
            entry ? g_strndup(entry + strlen(tag), strcspn(entry + strlen(tag), "<")) : NULL;
        columns[a] = mapped ? DBFGetFieldIndex(table, mapped) : -1;
        for (const char *const *name = ATTRIBUTE_NAMES[a]; *name && columns[a] < 0; name++)
            columns[a] = DBFGetFieldIndex(table, *name);
    }
}

/* A hole runs against the largest ring, and lies inside another. */
static void find_holes(Shapes *shapes, const Feature *feature) {
    Part *parts = shapes_part(shapes, feature->first_part), *largest = parts;
    for (size_t p = 0; p < feature->part_count; p++)
        largest = parts[p].area > largest->area ? &parts[p] : largest;
    for (size_t p = 0; p < feature->part_count; p++) {
        const Vec3 *places = part_places(shapes, &parts[p]);
        for (size_t q = 0; q < feature->part_count && parts[p].sense != largest->sense; q++) {
            if (parts[q].type == PART_RING && parts[q].area > parts[p].area &&
                part_holds(shapes, &parts[q],
                           vec_between(places[0], places[parts[p].count / 2], 0.01))) {
                parts[p].type = PART_HOLE;
                parts[p].sense = -parts[p].sense;
            }
        }
    }
}

static bool read_geometry(Shapes *shapes, const SHPObject *object, GError **error) {
    const int family = object->nSHPType % 10;
    const PartType type = family == SHPT_POLYGON ? PART_RING
                          : family == SHPT_ARC   ? PART_LINE
                                                 : PART_POINT;
    if (object->nSHPType == SHPT_MULTIPATCH)
        return error_input(error, "multipatch shapes are not read; save them as polygons");
    for (int i = 0, part = 1; i < object->nVertices; i++) {
        if (!shapes_read_place(shapes, object->padfY[i], object->padfX[i], error))
            return false;
        const bool ends_part = part < object->nParts && i + 1 >= object->panPartStart[part];
        part += ends_part;
        if (ends_part || i + 1 == object->nVertices)
            shapes_end_part(shapes, type);
    }
    const Feature *feature = shapes_feature(shapes, shapes->features->len - 1);
    if (type == PART_RING && feature->part_count > 1)
        find_holes(shapes, feature);
    return true;
}

static bool read_record(Shapes *shapes, SHPHandle geometry, DBFHandle table, const int *columns,
                        int record, GError **error) {
    g_autoptr(SHPObject) object = SHPReadObject(geometry, record);
    if (!object || !DBFReadTuple(table, record))
        return error_input(error, "the %s file is cut short or damaged", object ? ".dbf" : ".shp");
    if (DBFIsRecordDeleted(table, record))
        return true;
    shapes_add_feature(shapes, FEATURE_DEFAULTS)->record = (size_t)record;
    for (int a = 0; a < ATTRIBUTES; a++) {
        const char *text =
            columns[a] < 0 ? NULL : DBFReadStringAttribute(table, record, columns[a]);
        if (text && !shapes_read_attribute(shapes, a, text, error))
            return false;
    }
    return read_geometry(shapes, object, error);
}

static void keep_quiet(const char *message G_GNUC_UNUSED) {
}

bool shapefile_read(const TextFile *file, Shapes *shapes, GError **error) {
    if (!check_companions(file, error))
        return false;
    SAHooks hooks;
    SASetupDefaultHooks(&hooks);
    hooks.Error = keep_quiet;
    g_auto(SHPHandle) geometry = SHPOpenLL(file->path, "rb", &hooks);
    g_auto(DBFHandle) table = DBFOpenLL(file->path, "rb", &hooks);
    if (!geometry || !table)
        return error_input(error, "%s: its %s file is cut short or damaged", file->path,
                           geometry ? ".dbf" : ".shx");
    if (geometry->nRecords != DBFGetRecordCount(table))
        return error_input(error,
                           "%s has %d shapes but its .dbf %d records; one is cut short, or they do "
                           "not belong together",
                           file->path, geometry->nRecords, DBFGetRecordCount(table));
    int columns[ATTRIBUTES];
    find_columns(file->path, table, columns);
    for (int record = 0; record < geometry->nRecords; record++)
        if (!read_record(shapes, geometry, table, columns, record, error))
            return error_prefix(error, "%s: record %d: ", file->path, record + 1);
    return true;
}
