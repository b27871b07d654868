/* Places on the page, in points from its top left corner. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Box;

Box box_inset(Box box, double left, double top, double right, double bottom);

bool box_has(Box box, Point point);

/* The point at these fractions of the width and height. */
Point box_point(Box box, double across, double down);

/* The largest box in the middle of another whose height is `aspect` times its width. */
Box box_fit(Box box, double aspect);

/* Each cuts a strip off the box and returns it. */
Box box_take_top(Box *box, double height);
Box box_take_bottom(Box *box, double height);
Box box_take_left(Box *box, double width);

/* Equal panels in rows. */
typedef struct {
    size_t columns, rows;
} Panels;

/* As many columns as fit panels at least `least_width` wide, and no more than `most_columns`. */
Panels panels_fit(size_t count, double width, double least_width, size_t most_columns);

Box panels_box(Panels panels, Box box, size_t index);
