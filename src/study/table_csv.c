#include "study/table_csv.h"

#include <math.h>

#include "base/names.h"
#include "base/pipeline.h"
#include "study/ensemble.h"

typedef struct {
    const TableSpec *spec;
    Results *results;
    const Section *section;
    const GArray *runs, *frames;
    OutFile *file;
    ProgressFunc progress;
    GPtrArray *header;
} Export;

static View *open_view(const Export *export, size_t index) {
    return view_new(export->results, export->section, g_array_index(export->runs, size_t, index));
}

static Table *open_table(const Export *export, View *view, GError **error) {
    Table *table = table_new(export->spec, view);
    if (!table)
        error_input(
            error,
            "%s does not hold the table '%s'; it takes %s%sits name in `fields` if that is set",
            results_name(export->results), export->spec->name,
            export->spec->takes ? export->spec->takes : "", export->spec->takes ? ", and " : "");
    return table;
}

static bool survey_shapes(Export *export, GError **error) {
    g_autofree bool *seen = g_new0(bool, section_shape_count(export->section));
    for (size_t i = 0; i < export->runs->len; i++) {
        const size_t shape =
            run_shape(&(Run){export->section, g_array_index(export->runs, size_t, i)});
        if (seen[shape])
            continue;
        seen[shape] = true;
        g_autoptr(View) view = open_view(export, i);
        g_autoptr(Table) table = open_table(export, view, error);
        if (!table)
            return false;
        for (size_t c = 0; c < table->columns->len; c++)
            if (!g_array_index(table->columns, TableColumn, c).hidden)
                names_add(export->header, g_array_index(table->columns, TableColumn, c).name);
    }
    return true;
}

/* One run's rows on their way out. */
typedef struct {
    const Export *export;
    const Table *table;
    size_t index, block_count;
} Rows;

/* Where only some frames were selected, a column that names them drops the other rows. */
static void select_frames(const Export *export, const TableBlock *block, CellColumn *columns) {
    const Kind *kind = export->section->kind;
    const Series all =
        kind->frame_key ? run_axis(&(Run){export->section, 0}, kind->frame_key) : (Series){0};
    double *values =
        export->frames->len < all.count ? block_numbers(block, kind->frame_name) : NULL;
    for (size_t row = 0; values && row < block_rows(block); row++) {
        bool is_selected = false;
        for (size_t i = 0; i < export->frames->len && !is_selected; i++)
            is_selected = values[row] == all.values[g_array_index(export->frames, size_t, i)];
        values[row] = is_selected ? values[row] : NAN;
    }
    for (size_t c = 0; values && c < export->header->len; c++)
        columns[c].required |= columns[c].numbers == values;
}

static void *format_block(void *user, size_t index, GError **error) {
    const Rows *rows = user;
    const GPtrArray *header = rows->export->header;
    g_autoptr(TableBlock) block = table_read_block(rows->table, index, error);
    if (!block)
        return NULL;
    g_autofree CellColumn *columns = g_new(CellColumn, header->len);
    for (size_t c = 0; c < header->len; c++)
        columns[c] = block_cells(block, header->pdata[c]);
    select_frames(rows->export, block, columns);
    GString *csv = g_string_sized_new(block_rows(block) * header->len * 15);
    cells_append_rows(csv, columns, header->len, block_rows(block));
    return csv;
}

static bool write_block(void *user, size_t index, void *item, GError **error) {
    const Rows *rows = user;
    const Export *export = rows->export;
    const GString *csv = item;
    const double runs_done = (double)rows->index + (double)(index + 1) / (double)rows->block_count;
    if (export->progress)
        export->progress("writing", runs_done / export->runs->len);
    return outfile_write(export->file, csv->str, csv->len, error);
}

static void free_text(void *csv) {
    g_string_free(csv, TRUE);
}

static bool write_run(const Export *export, size_t index, GError **error) {
    static const Pipeline pipeline = {format_block, write_block, .free = free_text};
    g_autoptr(View) view = open_view(export, index);
    if (view_failure(view) && !g_str_equal(export->spec->name, "runs"))
        return true;
    g_autoptr(Table) table = open_table(export, view, error);
    if (!table)
        return false;
    Rows rows = {export, table, index, table_block_count(table)};
    return pipeline_run(&pipeline, rows.block_count, &rows, error);
}

static bool write_digest(const Export *export, GError **error) {
    g_autoptr(View) view = open_view(export, 0);
    g_autoptr(Digest) digest = digest_new();
    g_autoptr(GString) csv = g_string_new("");
    view->runs = export->runs;
    export->spec->digest(digest, view);
    digest_append_csv(digest, csv);
    return view_check(view, error) && outfile_write(export->file, csv->str, csv->len, error);
}

bool table_write_csv(const TableSpec *spec, Results *results, const Section *section,
                     const GArray *runs, const GArray *frames, OutFile *file, ProgressFunc progress,
                     GError **error) {
    g_autoptr(GPtrArray) header = names_new();
    Export export = {spec, results, section, runs, frames, file, progress, .header = header};
    if (!survey_shapes(&export, error))
        return false;
    if (spec->digest)
        return write_digest(&export, error);
    g_autoptr(GString) line = g_string_new("");
    cells_append_header(line, names_of(header));
    if (!outfile_write(file, line->str, line->len, error))
        return false;
    for (size_t i = 0; i < runs->len; i++)
        if (!write_run(&export, i, error))
            return false;
    return true;
}
