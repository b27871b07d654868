/* A dense table inside a figure: equal columns of short, centered cells. */
#pragma once

#include "base/phrase.h"
#include "plot/text.h"

typedef struct {
    Phrase text;
    Font font;
    Color fill;  /* 0 for none */
    size_t span; /* how many columns it takes; 0 counts as 1 */
} GridCell;

typedef struct {
    size_t rows, columns;
    size_t header_rows;   /* a rule goes under them */
    size_t group_columns; /* after the first column, a rule goes between groups of this many */
    GridCell (*cell)(void *user, size_t row, size_t column);
    void *user;
} GridTable;

void grid_table_draw(Canvas *canvas, Box box, const GridTable *table);

/* A list of terms and their values in one or two columns, as many rows as it takes. */
double term_list_height(size_t count, double width);
void term_list_draw(Canvas *canvas, Box box, const char *const *terms, const char *const *values,
                    size_t count);
