/* Which cells of a shell hang together. */
#pragma once

#include "drift/shell.h"

typedef struct {
    size_t first, count;
    double area_km2;
} Piece;

/* Puts some of its cells (Site) in order of their connected pieces, and returns those. */
GArray *shell_find_pieces(Shell *shell, GArray *sites);
