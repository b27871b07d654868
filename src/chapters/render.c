/* From stored results to the files that the user asked for. */
#include "chapters/produce.h"
#include "chapters/production.h"

static double stored_rows(const Output *output, Results *results) {
    g_autoptr(View) view =
        view_new(results, output->section, g_array_index(output->runs, size_t, 0));
    g_autoptr(Table) table = table_new(output->table, view);
    return table ? (double)view_count(view, table->lead->name) * output->runs->len : 0;
}

bool produce_from_results(const Study *study, Results *results, const Request *request,
                          ProgressFunc progress, GError **error) {
    g_auto(Production) production = production_new(progress);
    production.outputs = outputs_resolve(study, request, error);
    if (!production.outputs ||
        !production_open(&production, (const char *[]){results_name(results), NULL}, error))
        return false;
    for (size_t o = 0; o < production.outputs->len; o++) {
        const Output *output = production.outputs->pdata[o];
        if (output->type == OUTPUT_RESULTS)
            return error_input(
                error,
                "render writes .pdf, .csv, .svg and .png; to repeat the study, use `orrery run`");
        if (output->type == OUTPUT_TABLE)
            disk_budget_add(production.budget, outfile_working_path(production.firsts->pdata[o]),
                            CSV_ROW_BYTES * stored_rows(output, results));
    }
    return disk_budget_check(production.budget, error) &&
           production_finish(&production, results, error);
}
