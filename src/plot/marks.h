/* Symbols that several kinds of figure share. */
#pragma once

#include "plot/canvas.h"

void canvas_arrow(Canvas *canvas, Point from, Point to, Pen pen);

/* Small triangles at even steps along a line, on its left as seen on the page. NaN breaks it. */
void canvas_teeth(Canvas *canvas, const Point *points, size_t count, Color color);

/* With a white rim. */
void canvas_dot(Canvas *canvas, Point center, double radius, Color color);
