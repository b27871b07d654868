#include "plot/marks.h"

#include <math.h>

static const double TOOTH_SPACING = 6.5, TOOTH_HEIGHT = 2.5, TOOTH_HALF_WIDTH = 1.6;

void canvas_arrow(Canvas *canvas, Point from, Point to, Pen pen) {
    const double length = hypot(to.x - from.x, to.y - from.y),
                 head = fmin(2 + 2 * pen.width, 0.7 * length);
    if (!(length > 0))
        return;
    const Point along = {(to.x - from.x) / length * head, (to.y - from.y) / length * head},
                neck = {to.x - along.x, to.y - along.y};
    canvas_rule(canvas, from, neck, pen);
    path_polygon(canvas,
                 (Point[]){to,
                           {neck.x + 0.38 * along.y, neck.y - 0.38 * along.x},
                           {neck.x - 0.38 * along.y, neck.y + 0.38 * along.x}},
                 3);
    path_fill(canvas, pen.color);
}

/* A tooth stands on the chord of its stretch, so that it ignores small kinks. */
static void add_tooth(Canvas *canvas, Point from, Point to) {
    const double length = hypot(to.x - from.x, to.y - from.y);
    const Point along = {(to.x - from.x) / length, (to.y - from.y) / length},
                middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    if (length > TOOTH_HALF_WIDTH)
        path_polygon(
            canvas,
            (Point[]){
                from, to, {middle.x + TOOTH_HEIGHT * along.y, middle.y - TOOTH_HEIGHT * along.x}},
            3);
}

void canvas_teeth(Canvas *canvas, const Point *points, size_t count, Color color) {
    Point start = {NAN, NAN};
    double left = 1;
    for (size_t i = 1; i < count; i++) {
        const Point from = points[i - 1], step = {points[i].x - from.x, points[i].y - from.y};
        const double length = hypot(step.x, step.y);
        if (!(length < 1e4)) {
            start.x = NAN;
            left = 1;
            continue;
        }
        while (left < length) {
            const Point at = {from.x + step.x * left / length, from.y + step.y * left / length};
            const bool ends = !isnan(start.x);
            if (ends)
                add_tooth(canvas, start, at);
            start = ends ? (Point){NAN, NAN} : at;
            left += ends ? TOOTH_SPACING - 2 * TOOTH_HALF_WIDTH : 2 * TOOTH_HALF_WIDTH;
        }
        left -= length;
    }
    path_fill(canvas, color);
}

void canvas_dot(Canvas *canvas, Point center, double radius, Color color) {
    path_circle(canvas, center, radius + 0.55);
    path_fill(canvas, COLOR_WHITE);
    path_circle(canvas, center, radius);
    path_fill(canvas, color);
}
