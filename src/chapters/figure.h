/* A figure: what it needs from the results, and how it is drawn at any size. */
#pragma once

#include "plot/document.h"
#include "study/view.h"

struct Figure {
    const char *name;
    const char *title;
    const char *needs[5]; /* datasets or sets; ends with NULL */
    Heights (*heights)(View *view, double width);
    void (*draw)(Canvas *canvas, Box box, View *view);
    const char *(*caption)(View *view);
    /* Set for a figure across runs, which draws its view's siblings: whether a report of this sweep
     * should have it. */
    bool (*suits_sweep)(const Section *section);
    const char *uses[4]; /* sets that it draws too, where a run has them; ends with NULL */
    /* Set, in place of the drawing functions, for a file of another format that its ending asks
     * for, or without an ending for a PNG of data. */
    const char *ending;
    bool (*write)(View *view, OutFile *file, GError **error);
    bool has_frames;      /* it shows one of the kind's frames */
    bool takes_all_runs;  /* not just as many as a report lists */
    bool needs_its_sweep; /* it cannot be drawn for any other */
    bool takes_few_runs;  /* fewer than that */
};

/* Those of every kind's sweeps, and then its own. NULL past the last. */
const Figure *kind_figure(const Kind *kind, size_t index);

#define EACH_FIGURE(figure, kind)                                                                  \
    for (size_t index_##figure = 0; ((figure) = kind_figure(kind, index_##figure));                \
         index_##figure++)

bool figure_is_stored(const Figure *figure, View *view);

/* The figure alone, at the study's width and dpi. */
bool figure_write(const Figure *figure, View *view, CanvasFormat format, OutFile *file,
                  GError **error);

bool figure_suits_any_sweep(const Section *section);

/* A run's swept values over a small panel, at the top of a box whose room they take. */
void figure_name_run(Canvas *canvas, Box *box, View *view);
double figure_name_height(const View *view);
