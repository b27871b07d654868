/* The overlap of two polygons on the sphere, by Weiler and Atherton's walk. */
#pragma once

#include "sphere/shapes.h"

/* A feature's rings, made ready for many overlaps. */
typedef struct Region Region;

Region *region_new(const Shapes *shapes, size_t feature, Rotation rotation);
void region_free(Region *region);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, region_free)

const Feature *region_feature(const Region *region);

bool regions_may_meet(const Region *a, const Region *b);

/* Adds the overlap's rings to the latest feature of `result`. The edges that come from the cutter
 * are marked as cuts. No vertex of one may lie exactly on an edge of the other. */
void regions_overlap(Shapes *result, const Region *subject, const Region *cutter);
