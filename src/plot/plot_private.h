/* What the files behind plot.h share. */
#pragma once

#include "plot/labels.h"
#include "plot/plot.h"

#define PEN_FRAME ((Pen){COLOR_MUTED, 0.6, DASH_SOLID})
#define PEN_GRID ((Pen){COLOR_GRID, 0.45, DASH_SOLID})
#define TITLE_HEIGHT 15.0

struct Line {
    GArray *points; /* on the page; NaN between pieces */
    Pen pen;
    double dot_radius; /* 0 for a line */
};

/* A label that waits for its place. */
typedef struct {
    char *text;
    Font font;
    double width;
    GArray *candidates;
} Wish;

struct Plot {
    Canvas *canvas;
    Box frame;
    bool polar;
    Scale x, y;
    Scale own_x, own_y; /* before they were shared */
    double (*radius)(double y);
    ColorScale colors;
    bool has_colors;
    Labels *labels;
    GPtrArray *lines;
    GArray *wishes, *late_wishes; /* the axes' own labels come last */
};

Plot *plot_new(Canvas *canvas, Box frame, bool polar);
Point plot_project(const Plot *plot, double x, double y);

/* A line in page coordinates, for the caller to fill. */
Line *plot_add_line(Plot *plot, Pen pen);

/* A label for the caller to give candidates. */
Wish *plot_add_wish(Plot *plot, GArray *wishes, const char *text, Font font);

/* Adds the frame's outline to the path. */
void plot_outline(const Plot *plot);

void scale_book_share(Canvas *canvas, Scale *x, Scale *y, Scale *colors);
