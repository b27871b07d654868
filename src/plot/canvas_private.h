/* What the files behind canvas.h and text.h share. */
#pragma once

#include <pango/pangocairo.h>

#include "plot/canvas.h"

struct Canvas {
    CanvasSpec spec;
    OutFile *file;
    GError *write_error;
    GString *pdf; /* held until it is complete */
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoContext *pango;
    struct ScaleBook *scale_book;
    GHashTable *layouts; /* by font and text */
};

void canvas_use_color(Canvas *canvas, Color color);

cairo_status_t canvas_write(void *canvas, const unsigned char *bytes, unsigned size);

void canvas_mend_images(GString *pdf);
void canvas_write_png(Canvas *canvas);
