#include "formats/sheet.h"

#include <csv.h>
#include <string.h>

#include "base/names.h"

enum { BLOCK_BYTES = 1 << 20, MOST_LINES_ABOVE_HEADER = 200, MOST_HEADER_BYTES = 1 << 16 };

/* Whole lines that one thread parses. */
typedef struct {
    const char *start, *end;
    size_t first_slot, rows;
    GStringChunk *keep;
    GError *error;
    const char *error_at;
    bool ends_in_quotes;
} Block;

struct Sheet {
    const TextFile *file;
    char delimiter;
    GPtrArray *header;
    const char *header_at;
    GArray *blocks;
    size_t slot_count;
};

/* Collects libcsv's cells into a row. */
typedef struct {
    struct csv_parser parser;
    GString *text; /* the cells, each terminated */
    size_t starts[SHEET_MOST_COLUMNS], count;
    const char *cells[SHEET_MOST_COLUMNS + 1];
    size_t lines;
    size_t filled; /* up to the last cell that is not empty */
    bool complete, overlong;
} Splitter;

static void take_cell(void *cell, size_t length, void *user) {
    Splitter *splitter = user;
    splitter->overlong |= length > SHEET_MOST_CELL_BYTES;
    if (splitter->count < SHEET_MOST_COLUMNS) {
        splitter->starts[splitter->count] = splitter->text->len;
        g_string_append_len(splitter->text, cell, (gssize)length + 1);
    }
    splitter->count++;
    if (length)
        splitter->filled = splitter->count;
}

static void take_row_end(int terminator G_GNUC_UNUSED, void *user) {
    ((Splitter *)user)->complete = true;
}

static void splitter_init(Splitter *splitter, char delimiter) {
    csv_init(&splitter->parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&splitter->parser, delimiter);
    splitter->text = g_string_new("");
}

static void splitter_clear(Splitter *splitter) {
    csv_free(&splitter->parser);
    g_string_free(splitter->text, TRUE);
}

/* Parses the row at `*at`, which quotes may carry over several lines, and pads it to `columns`.
 * False if `end` comes inside quotes. */
static bool splitter_next(Splitter *splitter, const TextFile *file, const char **at,
                          const char *end, size_t columns) {
    g_string_truncate(splitter->text, 0);
    splitter->count = splitter->filled = splitter->lines = 0;
    splitter->complete = splitter->overlong = false;
    while (!splitter->complete && *at < end) {
        const char *next = textfile_next_line(file, *at);
        csv_parse(&splitter->parser, *at, next - *at, take_cell, take_row_end, splitter);
        if (next[-1] != file->line_end)
            csv_parse(&splitter->parser, "\n", 1, take_cell, take_row_end, splitter);
        *at = next;
        splitter->lines++;
    }
    const size_t kept = MIN(splitter->count, SHEET_MOST_COLUMNS);
    for (size_t i = 0; i < MAX(kept, columns); i++)
        splitter->cells[i] = i < kept ? splitter->text->str + splitter->starts[i] : "";
    splitter->cells[MAX(kept, columns)] = NULL;
    return splitter->complete;
}

/* "#1" and "#N/A" are data. */
static bool is_comment(const char *line) {
    return *line == '#' &&
           (strchr(" \t\r\n#", line[1]) || !strchr(",;\t|", line[strcspn(line, ",;\t|\r\n")]));
}

/* Returns the start of the body if the row at `line` is the header. */
static const char *try_header(Sheet *sheet, const char *line, char delimiter,
                              bool (*is_header)(const char *const *)) {
    Splitter splitter;
    splitter_init(&splitter, delimiter);
    const char *at = line + is_comment(line); /* numpy writes its header so */
    const char *end = at + MIN(MOST_HEADER_BYTES, sheet->file->end - at);
    const bool found =
        splitter_next(&splitter, sheet->file, &at, end, 0) && is_header(splitter.cells);
    for (size_t i = 0; found && splitter.cells[i]; i++)
        g_ptr_array_add(sheet->header, g_strdup(splitter.cells[i]));
    splitter_clear(&splitter);
    sheet->delimiter = delimiter;
    sheet->header_at = line;
    return found ? at : NULL;
}

static void clear_block(void *data) {
    Block *block = data;
    g_string_chunk_free(block->keep);
    g_clear_error(&block->error);
}

static void cut_blocks(Sheet *sheet, const char *at, size_t block_bytes) {
    g_array_set_size(sheet->blocks, 0);
    sheet->slot_count = 0;
    while (at < sheet->file->end) {
        Block block = {
            .start = at, .first_slot = sheet->slot_count, .keep = g_string_chunk_new(1 << 16)};
        for (; at < sheet->file->end && (size_t)(at - block.start) < block_bytes;
             sheet->slot_count++)
            at = textfile_next_line(sheet->file, at);
        block.end = at;
        g_array_append_val(sheet->blocks, block);
    }
}

Sheet *sheet_open(const TextFile *file, bool (*is_header)(const char *const *cells),
                  const char *expected, GError **error) {
    g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
    sheet->file = file;
    sheet->header = names_new();
    sheet->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_array_set_clear_func(sheet->blocks, clear_block);
    /* A comment counts as the header only where no other row does. */
    for (int commented = 0; commented < 2; commented++) {
        const char *line = file->text;
        for (int i = 0; i < MOST_LINES_ABOVE_HEADER && line < file->end; i++) {
            for (const char *delimiter = ",;\t|"; *delimiter && is_comment(line) == commented;
                 delimiter++) {
                const char *body = try_header(sheet, line, *delimiter, is_header);
                if (body) {
                    cut_blocks(sheet, body, BLOCK_BYTES);
                    return g_steal_pointer(&sheet);
                }
            }
            line = textfile_next_line(file, line);
        }
    }
    error_input(error, "%s: %s; add a header row with %s", file->path,
                file->text == file->end ? "the file is empty" : "no header found", expected);
    return NULL;
}

const char *const *sheet_header(const Sheet *sheet) {
    return names_of(sheet->header);
}

size_t sheet_column_count(const Sheet *sheet) {
    return sheet->header->len;
}

bool sheet_blame_header(const Sheet *sheet, GError **error) {
    return textfile_blame(sheet->file, sheet->header_at, error);
}

size_t sheet_slot_count(const Sheet *sheet) {
    return sheet->slot_count;
}

static bool check_row(const Sheet *sheet, const Splitter *splitter, GError **error) {
    if (splitter->filled > sheet->header->len)
        return error_input(error,
                           "this row has %zu cells, but the header has %u; put quotes around cells "
                           "that contain '%c'",
                           splitter->filled, sheet->header->len, sheet->delimiter);
    if (splitter->overlong)
        return error_input(
            error, "a cell is longer than the limit of %d bytes; shorten it, or close its quotes",
            SHEET_MOST_CELL_BYTES);
    return true;
}

/* Stray quotes, as in 52°31'12", are let through within a line. Across lines they would swallow
 * rows. */
static bool is_well_quoted(const Sheet *sheet, const char *start, const char *end) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    csv_set_delim(&parser, sheet->delimiter);
    const bool valid =
        csv_parse(&parser, start, end - start, NULL, NULL, NULL) == (size_t)(end - start);
    csv_free(&parser);
    return valid;
}

static void read_block(const Sheet *sheet, Block *block, SheetRowFunc func, void *user) {
    Splitter splitter;
    splitter_init(&splitter, sheet->delimiter);
    void *memo = NULL;
    for (const char *at = block->start; at < block->end && !block->error;) {
        block->error_at = at;
        if (is_comment(at)) {
            at = textfile_next_line(sheet->file, at);
            continue;
        }
        block->ends_in_quotes =
            !splitter_next(&splitter, sheet->file, &at, block->end, sheet->header->len);
        bool skip = false;
        const SheetRow row = {splitter.cells, block->first_slot + block->rows, block->keep, &memo,
                              &skip};
        if (block->ends_in_quotes ||
            (splitter.lines > 1 && !is_well_quoted(sheet, block->error_at, at)))
            error_input(&block->error, "a quote opens here and does not close with its cell");
        else if (splitter.filled && check_row(sheet, &splitter, &block->error) &&
                 func(&row, user, &block->error))
            block->rows += !skip;
    }
    splitter_clear(&splitter);
}

/* Returns the first block that failed, if any. */
static Block *read_blocks(Sheet *sheet, SheetRowFunc func, void *user) {
    Block *blocks = (Block *)sheet->blocks->data;
#pragma omp parallel for schedule(dynamic) if (sheet->blocks->len > 1)
    for (size_t i = 0; i < sheet->blocks->len; i++) {
        Block own = blocks[i]; /* neighbors share cache lines, and every row is counted here */
        read_block(sheet, &own, func, user);
        blocks[i] = own;
    }
    for (size_t i = 0; i < sheet->blocks->len; i++)
        if (blocks[i].error)
            return &blocks[i];
    return NULL;
}

bool sheet_read(Sheet *sheet, SheetRowFunc func, void *user, GError **error) {
    Block *failed = read_blocks(sheet, func, user);
    if (failed && failed->ends_in_quotes && failed->end < sheet->file->end) {
        /* A cut fell on a line break inside a cell. */
        cut_blocks(sheet, g_array_index(sheet->blocks, Block, 0).start, G_MAXSIZE);
        failed = read_blocks(sheet, func, user);
    }
    if (!failed)
        return true;
    g_propagate_error(error, g_steal_pointer(&failed->error));
    return textfile_blame(sheet->file, failed->error_at, error);
}

size_t sheet_row_count(const Sheet *sheet) {
    size_t rows = 0;
    for (size_t i = 0; i < sheet->blocks->len; i++)
        rows += g_array_index(sheet->blocks, Block, i).rows;
    return rows;
}

void sheet_compact(const Sheet *sheet, void *array, size_t element_size) {
    char *bytes = array;
    size_t rows = 0;
    for (size_t i = 0; array && i < sheet->blocks->len; i++) {
        const Block *block = &g_array_index(sheet->blocks, Block, i);
        if (rows != block->first_slot)
            memmove(bytes + rows * element_size, bytes + block->first_slot * element_size,
                    block->rows * element_size);
        rows += block->rows;
    }
}

void sheet_free(Sheet *sheet) {
    g_ptr_array_unref(sheet->header);
    g_array_unref(sheet->blocks);
    g_free(sheet);
}
