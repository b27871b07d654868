/* Cutting features along the polygons of a plate model, so that each piece can move with its plate.
 */
#pragma once

#include "sphere/locator.h"

/* Adds the pieces of the features that have no plate to `pieces`, each with the plate and the ages
 * of the polygon that it lies in. Points and lines outside every polygon stay without a plate, and
 * such parts of polygons are left out. */
void shapes_cut(Shapes *pieces, const Shapes *features, const Shapes *polygons,
                const Locator *locator);
