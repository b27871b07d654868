/* Reading CSV as spreadsheets save it: any of , ; tab or | between cells, titles and comments above
 * the header, empty rows. Rows are parsed on all threads. */
#pragma once

#include "formats/textfile.h"

enum { SHEET_MOST_COLUMNS = 1000, SHEET_MOST_CELL_BYTES = 2000 };

typedef struct Sheet Sheet;

/* The header is the first row that `is_header` accepts. `expected` completes the message "no
 * header row with …". The sheet borrows the file until its rows are read. */
Sheet *sheet_open(const TextFile *file, bool (*is_header)(const char *const *cells),
                  const char *expected, GError **error);

/* NULL-terminated. */
const char *const *sheet_header(const Sheet *sheet);
size_t sheet_column_count(const Sheet *sheet);

/* Puts the header's file and line before the error's message, and returns false. */
bool sheet_blame_header(const Sheet *sheet, GError **error);

/* How many slots an array needs to take a value from every row. */
size_t sheet_slot_count(const Sheet *sheet);

typedef struct {
    const char *const *cells; /* one for each column, without surrounding spaces */
    size_t slot;
    GStringChunk *keep; /* for text that must last as long as the sheet */
    void **memo;        /* for the callback's own use between neighboring rows; starts NULL */
    bool *skip;         /* the callback sets it for a row that is not data */
} SheetRow;

typedef bool (*SheetRowFunc)(const SheetRow *row, void *user, GError **error);

/* Calls `func` from several threads. An error is the first in the file, with its line. */
bool sheet_read(Sheet *sheet, SheetRowFunc func, void *user, GError **error);

size_t sheet_row_count(const Sheet *sheet);

/* Moves the filled slots of an array together, in the order of the file. */
void sheet_compact(const Sheet *sheet, void *array, size_t element_size);

void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)
