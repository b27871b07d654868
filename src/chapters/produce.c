#include "chapters/produce.h"

#include <string.h>

#include "base/disk.h"
#include "base/names.h"
#include "base/pipeline.h"
#include "study/runner.h"

/* A typical row of a table, by which its size is estimated. */
static const double CSV_ROW_BYTES = 70;

/* The files of all outputs, from their first check to their commit. */
typedef struct {
    GPtrArray *outputs;
    GPtrArray *files;  /* OutFile, in the order they were opened */
    GPtrArray *firsts; /* by output: the file of its first path */
    DiskBudget *budget;
    ProgressFunc progress;
} Production;

static void production_clear(Production *production) {
    g_clear_pointer(&production->outputs, g_ptr_array_unref);
    g_ptr_array_unref(production->files);
    g_ptr_array_unref(production->firsts);
    disk_budget_free(production->budget);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Production, production_clear)

static Production production_new(ProgressFunc progress) {
    return (Production){NULL, g_ptr_array_new_with_free_func((GDestroyNotify)outfile_free),
                        g_ptr_array_new(), disk_budget_new(), progress};
}

static bool check_paths(const GPtrArray *outputs, const char *const *inputs, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t o = 0; o < outputs->len; o++) {
        for (const char *const *path = names_of(((Output *)outputs->pdata[o])->paths); *path;
             path++) {
            if (!g_hash_table_add(seen, g_canonicalize_filename(*path, NULL)))
                return error_input(error, "%s is given twice as an output", *path);
            for (const char *const *input = inputs; *input; input++)
                if (disk_same_file(*path, *input))
                    return error_input(error,
                                       "%s is an input of this run, and would be lost; choose "
                                       "another name for the output",
                                       *path);
        }
    }
    return true;
}

static OutFile *open_file(Production *production, const char *path, GError **error) {
    OutFile *file = outfile_open(path, error);
    if (file)
        g_ptr_array_add(production->files, file);
    return file;
}

/* Opening each output's first file finds an unwritable place before any work is done. */
static bool open_outputs(Production *production, const char *const *inputs, GError **error) {
    if (!check_paths(production->outputs, inputs, error))
        return false;
    for (size_t o = 0; o < production->outputs->len; o++) {
        OutFile *file = open_file(
            production, ((Output *)production->outputs->pdata[o])->paths->pdata[0], error);
        if (!file)
            return false;
        g_ptr_array_add(production->firsts, file);
    }
    return true;
}

/* The files of one output, which are written side by side if they are frames. */
typedef struct {
    Production *production;
    const Output *output;
    OutFile *first;
    Results *results;
} Batch;

static void *write_file(void *user, size_t index, GError **error) {
    const Batch *batch = user;
    g_autoptr(OutFile) own = index ? outfile_open(batch->output->paths->pdata[index], error) : NULL;
    OutFile *file = index ? own : batch->first;
    if (!file ||
        (batch->output->type != OUTPUT_RESULTS &&
         !output_write(batch->output, index, batch->results, file, batch->production->progress,
                       error)) ||
        !outfile_finish(file, error))
        return NULL;
    return g_memdup2(&(OutFile *){g_steal_pointer(&own)}, sizeof(OutFile *));
}

static bool keep_file(void *user, size_t index, void *holder, GError **error G_GNUC_UNUSED) {
    const Batch *batch = user;
    if (index)
        g_ptr_array_add(batch->production->files, g_steal_pointer((OutFile **)holder));
    if (batch->output->type == OUTPUT_FIGURE && batch->production->progress)
        batch->production->progress("drawing", (double)(index + 1) / batch->output->paths->len);
    return true;
}

static void free_holder(void *holder) {
    g_clear_pointer((OutFile **)holder, outfile_free);
    g_free(holder);
}

static bool write_outputs(Production *production, Results *results, GError **error) {
    static const Pipeline pipeline = {write_file, keep_file, free_holder};
    for (size_t o = 0; o < production->outputs->len; o++) {
        Batch batch = {production, production->outputs->pdata[o], production->firsts->pdata[o],
                       results};
        if (!pipeline_run(&pipeline, batch.output->paths->len, &batch, error))
            return false;
    }
    for (size_t i = 0; i < production->files->len; i++)
        if (!outfile_commit(production->files->pdata[i], error))
            return false;
    return true;
}

/* A table has as many rows as its largest dataset has values. */
static double planned_rows(const Output *output, const Plan *plan) {
    double rows = 0;
    for (size_t l = 0; l < plan->layouts->len; l++) {
        const Layout *layout = plan->layouts->pdata[l];
        double most = 0;
        for (size_t i = 0; layout->section == output->section && i < layout->schema->fields->len;
             i++) {
            const Field *field = schema_field(layout->schema, i);
            if (g_strcmp0(field->spec.set, output->table->name) == 0)
                most = MAX(most, schema_field_bytes(layout->schema, field) /
                                     (double)data_size(field->spec.type));
        }
        rows += most * output->runs->len / (double)section_shape_count(output->section);
    }
    return rows;
}

static double stored_rows(const Output *output, Results *results) {
    g_autoptr(View) view =
        view_new(results, output->section, g_array_index(output->runs, size_t, 0));
    g_autoptr(Table) table = table_new(output->table, view);
    return table ? (double)view_count(view, table->lead->name) * output->runs->len : 0;
}

/* Beside the first output, which is where the user expects room to be used. */
static OutFile *open_scratch(const Production *production, GError **error) {
    for (size_t o = 0; o < production->firsts->len; o++) {
        const char *path = outfile_working_path(production->firsts->pdata[o]);
        g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
        if (folder)
            return outfile_open_scratch(folder, error);
    }
    return outfile_open_scratch(g_get_tmp_dir(), error);
}

/* Adds a target for each results file, and gathers what the other outputs need. */
static bool plan_targets(Production *production, const Plan *plan, GArray *targets, Needs *stored,
                         Needs *shown, GError **error) {
    /* `fields` is checked even where no results file is asked for. */
    if (!output_add_needs(&(Output){.type = OUTPUT_RESULTS}, plan, stored, error))
        return false;
    for (size_t o = 0; o < production->outputs->len; o++) {
        const Output *output = production->outputs->pdata[o];
        const Target target = {production->firsts->pdata[o], stored, false};
        if (output->type == OUTPUT_RESULTS)
            g_array_append_val(targets, target);
        else if (!output_add_needs(output, plan, shown, error))
            return false;
        if (output->type == OUTPUT_TABLE)
            disk_budget_add(production->budget, outfile_working_path(target.file),
                            CSV_ROW_BYTES * planned_rows(output, plan));
    }
    return true;
}

static GPtrArray *list_inputs(const Study *study, const char *study_path) {
    GPtrArray *inputs = inputs_paths(study->inputs);
    if (study_path)
        names_add(inputs, study_path);
    return inputs;
}

/* Adds what the checks among the plan's runs need. */
static void add_verdict_needs(const Plan *plan, Needs *needs) {
    for (size_t l = 0; l < plan->layouts->len; l++) {
        const Layout *layout = plan->layouts->pdata[l];
        if (schema_find_field(layout->schema, "verdict") < 0)
            continue;
        needs_add(needs, layout->section, "verdict", NULL);
        for (const char *const *set = layout->section->kind->explained_by; *set; set++)
            needs_add(needs, layout->section, *set, NULL);
    }
}

static bool check_verdicts(const Plan *plan, Results *results, GError **error) {
    for (size_t l = 0; l < plan->layouts->len; l++) {
        const Layout *layout = plan->layouts->pdata[l];
        const Section *section = layout->section;
        for (size_t slot = 0;
             schema_find_field(layout->schema, "verdict") >= 0 && slot < layout->run_count;
             slot++) {
            g_autoptr(View) view =
                view_new(results, section, section_run_in_shape(section, layout->shape, slot));
            if (view_number(view, "verdict") == 0)
                continue;
            g_autofree char *values = run_describe(&view->run);
            g_set_error(error, ORRERY_ERROR, ERROR_CHECK, "[%s]%s%s: %s", section->label,
                        *values ? " " : "", values, section->kind->explain(view));
            return false;
        }
    }
    return true;
}

bool produce_from_study(const Study *study, const char *study_path, const Request *request,
                        ProgressFunc progress, GError **error) {
    g_auto(Production) production = production_new(progress);
    production.outputs = outputs_resolve(study, request, error);
    g_autoptr(Plan) plan = production.outputs ? plan_new(study, error) : NULL;
    if (!plan)
        return false;
    g_autoptr(GPtrArray) inputs = list_inputs(study, study_path);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_autoptr(GArray) stored = needs_new();
    g_autoptr(GArray) shown = needs_new();
    if (!open_outputs(&production, names_of(inputs), error) ||
        !plan_targets(&production, plan, targets, stored, shown, error))
        return false;

    add_verdict_needs(plan, shown);

    /* The other outputs read the last target: the results file if it has all they need. */
    g_autoptr(OutFile) scratch = NULL;
    if (!targets->len || !needs_are_met(shown, stored, plan)) {
        scratch = open_scratch(&production, error);
        if (!scratch)
            return false;
        const Target target = {scratch, shown, true};
        g_array_append_val(targets, target);
    }
    const Target *all = (const Target *)targets->data;
    for (size_t t = 0; t < targets->len; t++)
        disk_budget_add(production.budget, outfile_working_path(all[t].file),
                        needs_bytes(all[t].needs, plan));
    if (!disk_budget_check(production.budget, error) ||
        !runner_run(plan, all, targets->len, progress, error))
        return false;
    const OutFile *source = all[targets->len - 1].file;
    g_autoptr(Results) results = results_open(outfile_working_path(source),
                                              scratch ? "the run" : outfile_name(source), error);
    return results && write_outputs(&production, results, error) &&
           check_verdicts(plan, results, error);
}

bool produce_from_results(const Study *study, Results *results, const Request *request,
                          ProgressFunc progress, GError **error) {
    g_auto(Production) production = production_new(progress);
    production.outputs = outputs_resolve(study, request, error);
    if (!production.outputs ||
        !open_outputs(&production, (const char *[]){results_name(results), NULL}, error))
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
           write_outputs(&production, results, error);
}
