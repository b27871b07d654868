/* What canvas.c and text.c share. */
#pragma once

#include <pango/pangocairo.h>

#include "plot/canvas.h"

struct Canvas {
    CanvasSpec spec;
    OutFile *file;
    GError *write_error;
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoContext *pango;
    GHashTable *layouts; /* by font and text */
};

void canvas_use_color(Canvas *canvas, Color color);
