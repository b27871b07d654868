#include "plot/contour.h"

#include <math.h>

/* Edge 2 n leads right from grid point n, and edge 2 n + 1 leads up. A line passes through a cell
 * with the higher values on its left, so each crossed edge has at most one successor. */
enum { NO_EDGE = -1 };

static void link_cell(const Grid *grid, double level, size_t point, gssize *next, bool *entered) {
    const size_t corners[] = {point, point + 1, point + 1 + grid->columns, point + grid->columns};
    const size_t edges[] = {2 * corners[0], 2 * corners[1] + 1, 2 * corners[3], 2 * corners[0] + 1};
    bool high[4];
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        high[i] = grid->values.values[corners[i]] > level;
        sum += grid->values.values[corners[i]];
    }
    if (isnan(sum))
        return;
    /* At a saddle, the middle of the cell decides which way the lines turn. */
    const int turn = sum / 4 > level ? 1 : 3;
    for (int i = 0; i < 4; i++) {
        if (!high[i] || high[(i + 1) % 4])
            continue;
        int exit = (i + turn) % 4;
        while (high[exit] || !high[(exit + 1) % 4])
            exit = (exit + turn) % 4;
        next[edges[i]] = (gssize)edges[exit];
        entered[edges[exit]] = true;
    }
}

static Point crossing(const Grid *grid, double level, size_t edge) {
    const size_t from = edge / 2, row = from / grid->columns, column = from % grid->columns;
    const bool upward = edge % 2;
    const double *values = grid->values.values;
    const double share =
        (level - values[from]) / (values[from + (upward ? grid->columns : 1)] - values[from]);
    const double across = ((double)column + (upward ? 0 : share)) / (double)(grid->columns - 1);
    const double up = ((double)row + (upward ? share : 0)) / (double)(grid->rows - 1);
    return (Point){grid->x_min + across * (grid->x_max - grid->x_min),
                   grid->y_min + up * (grid->y_max - grid->y_min)};
}

static GArray *follow(const Grid *grid, double level, gssize edge, gssize *next) {
    GArray *piece = g_array_new(FALSE, FALSE, sizeof(Point));
    while (edge != NO_EDGE) {
        const Point point = crossing(grid, level, edge);
        g_array_append_val(piece, point);
        const gssize following = next[edge];
        next[edge] = NO_EDGE;
        edge = following;
    }
    return piece;
}

GPtrArray *contour_trace(const Grid *grid, double level) {
    GPtrArray *pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    if (!grid_is_whole(grid))
        return pieces;
    const size_t edge_count = 2 * grid->values.count;
    g_autofree gssize *next = g_new(gssize, edge_count);
    g_autofree bool *entered = g_new0(bool, edge_count);
    for (size_t edge = 0; edge < edge_count; edge++)
        next[edge] = NO_EDGE;
    for (size_t row = 0; row + 1 < grid->rows; row++)
        for (size_t column = 0; column + 1 < grid->columns; column++)
            link_cell(grid, level, row * grid->columns + column, next, entered);
    /* Open lines first, from their starts; what is left are loops. */
    for (int loops = 0; loops < 2; loops++)
        for (size_t edge = 0; edge < edge_count; edge++)
            if (next[edge] != NO_EDGE && (loops || !entered[edge]))
                g_ptr_array_add(pieces, follow(grid, level, (gssize)edge, next));
    return pieces;
}
