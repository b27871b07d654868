#include "sphere/cut.h"

#include "sphere/overlap.h"

/* Lines are tested for a change of polygon at least this often, in radians. */
static const double LONGEST_STEP = 2e-3;

static void start_piece(Shapes *pieces, const Feature *feature, const Feature *polygon) {
    Feature *piece = shapes_add_feature(pieces, *feature);
    if (!polygon)
        return;
    piece->plate = polygon->plate;
    piece->begin_myr = fmin(piece->begin_myr, polygon->begin_myr);
    piece->end_myr = fmax(piece->end_myr, polygon->end_myr);
}

/* Returns the polygon that `to` is in. */
static const Feature *follow(Shapes *pieces, const Feature *feature, const Locator *locator,
                             const Feature *home, Vec3 from, Vec3 to) {
    const Feature *there = locator_find(locator, to, IGNORE_NONE);
    const double length = vec_length(vec_sub(to, from));
    if (there == home && length < LONGEST_STEP)
        return home;
    if (length > 1e-10) {
        const Vec3 middle = vec_between(from, to, 0.5);
        return follow(pieces, feature, locator,
                      follow(pieces, feature, locator, home, from, middle), middle, to);
    }
    shapes_add_place(pieces, to, false);
    shapes_end_part(pieces, PART_LINE);
    start_piece(pieces, feature, there);
    shapes_add_place(pieces, to, false);
    return there;
}

static void cut_open_part(Shapes *pieces, const Shapes *features, const Part *part,
                          const Locator *locator) {
    const Feature *feature = shapes_feature(features, part->feature), *home = NULL;
    const Vec3 *places = part_places(features, part);
    for (size_t i = 0; i < part->count; i++) {
        if (i == 0 || part->type == PART_POINT) {
            if (i)
                shapes_end_part(pieces, part->type);
            home = locator_find(locator, places[i], IGNORE_NONE);
            start_piece(pieces, feature, home);
        } else {
            home = follow(pieces, feature, locator, home, places[i - 1], places[i]);
        }
        shapes_add_place(pieces, places[i], false);
    }
    shapes_end_part(pieces, part->type);
}

void shapes_cut(Shapes *pieces, const Shapes *features, const Shapes *polygons,
                const Locator *locator) {
    /* Shared vertices and edges would make crossings ambiguous; a turn of 6 mm parts them. */
    const Rotation nudge = rotation_by(vec_scale(SHAPES_BEACON, 1e-9));
    g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func((GDestroyNotify)region_free);
    for (size_t f = 0; f < features->features->len; f++) {
        const Feature *feature = shapes_feature(features, f);
        for (size_t p = 0; p < feature->part_count && feature->plate == NO_PLATE; p++)
            if (!part_is_closed(shapes_part(features, feature->first_part + p)))
                cut_open_part(pieces, features, shapes_part(features, feature->first_part + p),
                              locator);
        if (feature->plate == NO_PLATE)
            g_ptr_array_add(regions, region_new(features, f, nudge));
    }
    g_autofree Shapes **found = g_new0(Shapes *, polygons->features->len);
#pragma omp parallel for schedule(dynamic, 8)
    for (size_t p = 0; p < polygons->features->len; p++) {
        const Feature *polygon = shapes_feature(polygons, p);
        g_autoptr(Region) cutter = region_new(polygons, p, NO_ROTATION);
        found[p] = shapes_new();
        for (size_t r = 0; r < regions->len && feature_exists_at(polygon, 0); r++) {
            if (!regions_may_meet(regions->pdata[r], cutter))
                continue;
            start_piece(found[p], region_feature(regions->pdata[r]), polygon);
            regions_overlap(found[p], regions->pdata[r], cutter);
        }
    }
    for (size_t p = 0; p < polygons->features->len; p++) {
        for (size_t f = 0; f < found[p]->features->len; f++)
            if (shapes_feature(found[p], f)->part_count)
                shapes_add_copy(pieces, found[p], f, NO_ROTATION);
        shapes_free(found[p]);
    }
}
