#include "chapters/figure.h"

#include "base/units.h"
#include "chapters/sweep/sweep.h"

static const double MARGIN = 3;

const Figure *kind_figure(const Kind *kind, size_t index) {
    static const Figure *const common[] = {&SENSITIVITY_FIGURE, &RESPONSE_FIGURE, &HEAT_MAPS_FIGURE,
                                           &SCATTER_FIGURE};
    return index < G_N_ELEMENTS(common) ? common[index]
                                        : kind->figures[index - G_N_ELEMENTS(common)];
}

bool figure_is_stored(const Figure *figure, View *view) {
    if (figure->needs_its_sweep && !figure->suits_sweep(view->run.section))
        return false;
    for (const char *const *need = figure->needs; *need; need++)
        if (!view_has(view, *need))
            return false;
    return true;
}

bool figure_write(const Figure *figure, View *view, CanvasFormat format, OutFile *file,
                  GError **error) {
    if (figure->needs_its_sweep && !figure->suits_sweep(view->run.section))
        return error_input(
            error,
            "the figure '%s' does not suit this study: response takes one swept key, heat_maps "
            "two, scatter more, and sensitivity takes sampling = saltelli",
            figure->name);
    if (!figure_is_stored(figure, view))
        return error_input(
            error,
            "%s does not hold the figure '%s' of this run: the study lacks what it shows, or "
            "did not keep it; name it in `fields` to keep it for every run",
            results_name(view->results), figure->name);
    if (figure->write && !figure->ending && format != CANVAS_PNG)
        return error_input(error, "the figure '%s' can only be written as .png", figure->name);
    if (figure->write)
        return figure->write(view, file, error) && view_check(view, error);
    const Run settings = {view->run.section->study->report, 0};
    const double width = PT_PER_MM * run_number(&settings, "width");
    const Heights heights = figure->heights(view, width - 2 * MARGIN);
    const char *title = run_text(&settings, "title");
    const CanvasSpec spec = {format,
                             width,
                             ceil((heights.least + heights.most) / 2 + 2 * MARGIN),
                             run_number(&settings, "dpi"),
                             *title ? title : figure->title,
                             run_text(&settings, "author")};
    g_autoptr(Canvas) canvas = canvas_new(file, &spec, error);
    if (!canvas)
        return false;
    figure->draw(canvas,
                 box_inset((Box){0, 0, spec.width, spec.height}, MARGIN, MARGIN, MARGIN, MARGIN),
                 view);
    return view_check(view, error) && canvas_finish(canvas, error);
}

bool figure_suits_any_sweep(const Section *section) {
    return section_run_count(section) > 1;
}

enum { MOST_NAME_LINES = 3 };
static const double NAME_LINE = 8.5;

void figure_name_run(Canvas *canvas, Box *box, View *view) {
    /* The report's list of runs has the values of more keys. */
    g_autofree char *keys = view->run.section->swept->len > MOST_NAME_LINES
                                ? g_strdup_printf("run %zu", view->run.index)
                                : run_describe(&view->run);
    g_auto(GStrv) lines = g_strsplit(keys, ", ", MOST_NAME_LINES);
    for (char **line = lines; *line; line++)
        text_draw_in(canvas, font_colored(FONT_SMALL, COLOR_INK), *line,
                     box_take_top(box, NAME_LINE + (line == lines)), 0.5);
}

double figure_name_height(const View *view) {
    const guint keys = view->run.section->swept->len;
    return NAME_LINE * (keys > MOST_NAME_LINES ? 1 : keys) + 1;
}
