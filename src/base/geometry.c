#include "base/geometry.h"

#include <math.h>

#include <glib.h>

static const double PANEL_GAP = 8;

Box box_inset(Box box, double left, double top, double right, double bottom) {
    return (Box){box.x + left, box.y + top, box.width - left - right, box.height - top - bottom};
}

bool box_has(Box box, Point point) {
    return point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
           point.y <= box.y + box.height;
}

Point box_point(Box box, double across, double down) {
    return (Point){box.x + across * box.width, box.y + down * box.height};
}

Box box_fit(Box box, double aspect) {
    const double width = fmin(box.width, box.height / aspect), height = width * aspect;
    return (Box){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height};
}

Box box_take_top(Box *box, double height) {
    const Box strip = {box->x, box->y, box->width, height};
    *box = box_inset(*box, 0, height, 0, 0);
    return strip;
}

Box box_take_bottom(Box *box, double height) {
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

Box box_take_left(Box *box, double width) {
    const Box strip = {box->x, box->y, width, box->height};
    *box = box_inset(*box, width, 0, 0, 0);
    return strip;
}

Panels panels_fit(size_t count, double width, double least_width, size_t most_columns) {
    const size_t fitting = (size_t)((width + PANEL_GAP) / (least_width + PANEL_GAP));
    const size_t allowed = MIN(fitting, most_columns), columns = MAX(allowed, 1);
    const size_t rows = (MAX(count, 1) + columns - 1) / columns;
    return (Panels){(MAX(count, 1) + rows - 1) / rows, rows};
}

Box panels_box(Panels panels, Box box, size_t index) {
    const double across = (box.width + PANEL_GAP) / (double)panels.columns;
    const double down = (box.height + PANEL_GAP) / (double)panels.rows;
    const size_t row = index / panels.columns, column = index % panels.columns;
    return (Box){box.x + across * (double)column, box.y + down * (double)row, across - PANEL_GAP,
                 down - PANEL_GAP};
}
