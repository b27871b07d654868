#include "plot/grid_table.h"

static const double TERM_ROW = 15, TERM_WIDTH = 215, TERM_GAP = 16;
static const Pen HEAVY = {COLOR_INK, 0.7, DASH_SOLID}, LIGHT = {COLOR_RULE, 0.4, DASH_SOLID};

void grid_table_draw(Canvas *canvas, Box box, const GridTable *table) {
    const double width = box.width / (double)table->columns,
                 height = box.height / (double)table->rows;
    for (size_t row = 0; row < table->rows; row++) {
        for (size_t column = 0; column < table->columns;) {
            const GridCell cell = table->cell(table->user, row, column);
            const size_t span = MAX(cell.span, 1);
            const Box place = {box.x + width * (double)column, box.y + height * (double)row,
                               width * (double)span, height};
            if (cell.fill) {
                /* The overlap hides seams between neighbors. */
                path_box(canvas, box_inset(place, 0, 0, -0.2, -0.2));
                path_fill(canvas, cell.fill);
            }
            if (*cell.text.text)
                text_draw(canvas, cell.font, cell.text.text, box_point(place, 0.5, 0.5),
                          (Anchor){0.5, 0.5, 0});
            column += span;
        }
    }
    for (size_t column = 1; column < table->columns; column += table->group_columns)
        canvas_rule(canvas, box_point(box, (double)column / (double)table->columns, 0),
                    box_point(box, (double)column / (double)table->columns, 1), LIGHT);
    const double rules[] = {0, (double)table->header_rows / (double)table->rows, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        canvas_rule(canvas, box_point(box, 0, rules[i]), box_point(box, 1, rules[i]), HEAVY);
}

double term_list_height(size_t count, double width) {
    return TERM_ROW * (double)panels_fit(count, width, TERM_WIDTH, 2).rows;
}

void term_list_draw(Canvas *canvas, Box box, const char *const *terms, const char *const *values,
                    size_t count) {
    const Panels panels = panels_fit(count, box.width, TERM_WIDTH, 2);
    const double width = (box.width + TERM_GAP) / (double)panels.columns;
    for (size_t i = 0; i < count; i++) {
        const size_t column = i / panels.rows, row = i % panels.rows;
        const Box line = {box.x + width * (double)column, box.y + TERM_ROW * (double)row,
                          width - TERM_GAP, TERM_ROW};
        text_draw_in(canvas, (Font){8, COLOR_MUTED, false}, terms[i], line, 0);
        text_draw_in(canvas, (Font){8, COLOR_INK, true}, values[i], line, 1);
        canvas_rule(canvas, box_point(line, 0, 1), box_point(line, 1, 1), LIGHT);
    }
}
