/* Contour lines by marching squares. */
#pragma once

#include "plot/plot.h"

/* Each piece is an array of Point in data coordinates; a closed one ends where it began. Cells with
 * a missing corner have no lines. */
GPtrArray *contour_trace(const Grid *grid, double level);
