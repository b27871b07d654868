/* A study's text on a tint: section by section, and in two columns if it is long. */
#include <math.h>

#include "plot/document_private.h"

enum { MOST_LINES = 100, MOST_IN_PIECE = 14, MOST_IN_ONE_COLUMN = 20 };
static const double INSET = 9, MARGIN = 6;

/* Lines that stay together. */
typedef struct {
    Paragraph lines[MOST_IN_PIECE];
    double heights[MOST_IN_PIECE], height;
    size_t count;
} Piece;

static void draw_pieces(Canvas *canvas, Box box, const Block *block) {
    const Piece *pieces = block->data;
    /* The overlap hides seams between the blocks' tints. */
    path_box(canvas, box_inset(box, 0, 0, 0, -0.5));
    path_fill(canvas, COLOR_PANEL);
    const double width = (box.width - INSET) / (double)MAX(block->count, 1);
    for (size_t c = 0; c < block->count; c++) {
        Box column = box_inset(box_take_left(&box, width), INSET, MARGIN, 0, 0);
        for (size_t i = 0; i < pieces[c].count; i++)
            paragraph_draw(canvas, &pieces[c].lines[i],
                           box_take_top(&column, pieces[c].heights[i]));
    }
}

void document_listing(Document *document, const char *text) {
    /* Spaces line nothing up in proportional type. */
    g_autoptr(GRegex) spaces = g_regex_new("[ \t]+", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES + 1);
    const size_t count = g_strv_length(lines), columns = count > MOST_IN_ONE_COLUMN ? 2 : 1;
    const double width = (document->body.width - INSET) / (double)columns - INSET;
    Piece *pieces = document_own(document, g_new0(Piece, count + columns)), *last = pieces;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *line = g_regex_replace_literal(
            spaces, i == MOST_LINES && *lines[i] ? "…" : g_strstrip(lines[i]), -1, 0, " ", 0, NULL);
        if (!*line)
            continue;
        last +=
            last->count == MOST_IN_PIECE ||
            (*line == '[' && last->count && last->lines[last->count - 1].font.color != COLOR_MUTED);
        const Font font = {8, *line == ';' || *line == '#' ? COLOR_MUTED : COLOR_INK, *line == '['};
        last->lines[last->count] = (Paragraph){font, NULL, document_keep(document, line), 4};
        last->height += last->heights[last->count] =
            paragraph_height(document->canvas, &last->lines[last->count], width);
        last->count++;
    }
    for (const Piece *row = pieces; row <= last; row += columns) {
        const double height = MARGIN + fmax(row[0].height, row[columns - 1].height);
        document_add(document, (Block){draw_pieces,
                                       {height, height},
                                       row == pieces ? 7 : 0,
                                       row + columns > last || columns == 1,
                                       .data = row,
                                       .count = columns});
    }
    document_add(document, (Block){draw_pieces, .heights = {MARGIN, MARGIN}});
}
