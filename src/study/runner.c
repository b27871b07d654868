#include "study/runner.h"

#include <omp.h>

#include "base/pipeline.h"
#include "study/study_store.h"

/* Runs up to this size are computed side by side, each whole on one thread. */
static const double SMALL_RUN_BYTES = 4e6;

typedef struct {
    const Plan *plan;
    const Target *targets;
    size_t target_count;
    GPtrArray *writers;   /* by target */
    GPtrArray *groups;    /* by layout, then by target */
    GPtrArray *overviews; /* schemas of the lists of runs beside groups of several shapes */
    ProgressFunc progress;
    double runs_done, run_total;
    const Section *section; /* being run */
    size_t first_layout;    /* of that section */
    size_t first_run;       /* of those being computed side by side */
} Runner;

/* One run, ready to compute. */
typedef struct {
    Runner *runner;
    size_t layout, slot;
    Schema *schema;
    const void *job;
    bool *wanted;       /* by field: for any target, then for each */
    size_t field_count; /* of the layout */
    size_t first_task;  /* of those being computed side by side */
    size_t *stage_ends; /* the tasks of all needed stages are numbered through */
    size_t task_count;
    GArray *chunks; /* of the whole run, if it is small */
    void *state;    /* of the relay under way */
} Work;

static void work_free(void *data) {
    Work *work = data;
    schema_free(work->schema);
    g_free(work->wanted);
    g_free(work->stage_ends);
    g_array_unref(work->chunks);
    g_free(work);
}

static bool stage_is_needed(const Work *work, size_t stage) {
    for (size_t i = 0; i < work->schema->fields->len; i++) {
        const Field *field = schema_field(work->schema, i);
        if (work->wanted[i] && !field->spec.values && field->stage == stage)
            return true;
    }
    return false;
}

static bool *wanted_by_targets(const Runner *runner, const Layout *layout, size_t run) {
    const size_t fields = layout->schema->fields->len;
    bool *wanted = g_new0(bool, (1 + runner->target_count) * fields);
    for (size_t t = 1; t <= runner->target_count; t++) {
        needs_mark(runner->targets[t - 1].needs, layout, run, wanted + t * fields);
        for (size_t i = 0; i < fields; i++)
            wanted[i] |= wanted[t * fields + i];
    }
    return wanted;
}

static Work *work_new(Runner *runner, size_t index, GError **error) {
    const Run run = {runner->section, index};
    Work work = {runner, runner->first_layout + run_shape(&run), .slot = run_slot(&run)};
    work.schema = plan_prepare_run(&run, &work.job, error);
    if (!work.schema)
        return NULL;
    const Layout *layout = runner->plan->layouts->pdata[work.layout];
    work.wanted = wanted_by_targets(runner, layout, index);
    work.field_count = layout->schema->fields->len;
    work.stage_ends = g_new(size_t, work.schema->stages->len);
    for (size_t s = 0; s < work.schema->stages->len; s++) {
        if (stage_is_needed(&work, s))
            work.task_count += tiling_count(&g_array_index(work.schema->stages, Stage, s).tiling);
        work.stage_ends[s] = work.task_count;
    }
    work.chunks = chunks_new();
    return g_memdup2(&work, sizeof work);
}

static void work_compute(Work *work, size_t task, GArray *chunks) {
    size_t stage = 0;
    while (task >= work->stage_ends[stage])
        stage++;
    const Relay *relay = g_array_index(work->schema->stages, Stage, stage).relay;
    if (relay && !work->state)
        work->state = relay->start(work->job, NULL);
    sink_run_task(work->schema, work->wanted, work->job, work->state, stage,
                  task - (stage ? work->stage_ends[stage - 1] : 0), chunks);
    if (relay && task + 1 == work->stage_ends[stage])
        g_clear_pointer(&work->state, relay->free);
}

/* `share` is how much of the run these chunks are. */
static bool work_store(const Work *work, const GArray *chunks, double share, GError **error) {
    Runner *runner = work->runner;
    for (size_t t = 0; t < runner->target_count; t++) {
        WriterGroup *group = runner->groups->pdata[work->layout * runner->target_count + t];
        for (size_t c = 0; c < chunks->len; c++) {
            const Chunk *chunk = &g_array_index(chunks, Chunk, c);
            if (work->wanted[(1 + t) * work->field_count + chunk->field] &&
                !writer_store(group, work->slot, chunk, error))
                return false;
        }
    }
    runner->runs_done += share;
    if (runner->progress)
        runner->progress("computing", runner->runs_done / runner->run_total);
    return true;
}

static void *make_task(void *work, size_t task, GError **error G_GNUC_UNUSED) {
    GArray *chunks = chunks_new();
    work_compute(work, ((Work *)work)->first_task + task, chunks);
    return chunks;
}

static bool use_task(void *work, size_t task G_GNUC_UNUSED, void *chunks, GError **error) {
    return work_store(work, chunks, 1 / (double)((Work *)work)->task_count, error);
}

static void *make_run(void *runner, size_t index, GError **error) {
    Work *work = work_new(runner, ((Runner *)runner)->first_run + index, error);
    for (size_t task = 0; work && task < work->task_count; task++)
        work_compute(work, task, work->chunks);
    return work;
}

static bool use_run(void *runner G_GNUC_UNUSED, size_t index G_GNUC_UNUSED, void *work,
                    GError **error) {
    return work_store(work, ((Work *)work)->chunks, 1, error);
}

static bool run_is_small(const Runner *runner, size_t index) {
    const Layout *layout =
        runner->plan->layouts
            ->pdata[runner->first_layout + run_shape(&(Run){runner->section, index})];
    g_autofree bool *wanted = wanted_by_targets(runner, layout, index);
    double bytes = 0;
    for (size_t i = 0; i < layout->schema->fields->len; i++) {
        const Field *field = schema_field(layout->schema, i);
        bytes += wanted[i] && !field->spec.values ? schema_field_bytes(layout->schema, field) : 0;
    }
    return bytes <= SMALL_RUN_BYTES;
}

/* Tasks go side by side, but for those that have threads of their own. */
static bool run_alone(Runner *runner, size_t index, GError **error) {
    static const Pipeline across_tasks = {make_task, use_task, (GDestroyNotify)g_array_unref};
    Work *work = work_new(runner, index, error);
    bool done = work != NULL;
    for (size_t s = 0; done && s < work->schema->stages->len; s++) {
        const Stage *stage = &g_array_index(work->schema->stages, Stage, s);
        if (s + 1 < work->schema->stages->len && !stage[0].has_threads && !stage[1].has_threads)
            continue;
        while (done && work->first_task < work->stage_ends[s]) {
            const size_t count = stage->relay ? 1 : work->stage_ends[s] - work->first_task;
            done = pipeline_run(&across_tasks, count, work, error);
            work->first_task += count;
        }
    }
    g_clear_pointer(&work, work_free);
    return done;
}

static bool run_section(Runner *runner, GError **error) {
    enum { MOST_AHEAD = 4096 };
    static const Pipeline across_runs = {make_run, use_run, work_free};
    const size_t runs = section_run_count(runner->section);
    for (size_t first = 0; first < runs;) {
        size_t small = 0;
        while (first + small < runs && small < MOST_AHEAD && run_is_small(runner, first + small))
            small++;
        const bool across = small >= (size_t)omp_get_max_threads();
        runner->first_run = first;
        if (!(across ? pipeline_run(&across_runs, small, runner, error)
                     : run_alone(runner, first, error)))
            return false;
        first += across ? small : 1;
    }
    return true;
}

static void add_overview(Runner *runner, const Section *section) {
    Schema *schema = schema_new(section_run_count(section));
    g_ptr_array_add(runner->overviews, schema);
    plan_add_run_coordinates(schema, section, -1);
    g_autofree bool *wanted = g_new0(bool, schema->fields->len);
    schema_want_constants(schema, wanted);
    g_autofree char *path = g_strconcat(section->label, "/runs", NULL);
    for (size_t t = 0; t < runner->target_count; t++) {
        writer_add_folder(runner->writers->pdata[t], section->label);
        writer_add_group(runner->writers->pdata[t], path, schema, wanted);
    }
}

static bool open_targets(Runner *runner, GError **error) {
    for (size_t t = 0; t < runner->target_count; t++)
        g_ptr_array_add(runner->writers, writer_new(runner->targets[t].file));
    for (size_t l = 0; l < runner->plan->layouts->len; l++) {
        const Layout *layout = runner->plan->layouts->pdata[l];
        if (layout->shape == 0 && section_shape_count(layout->section) > 1)
            add_overview(runner, layout->section);
        for (size_t t = 0; t < runner->target_count; t++) {
            g_autofree bool *wanted = needs_flags(runner->targets[t].needs, layout, ANY_RUN);
            g_ptr_array_add(runner->groups, writer_add_group(runner->writers->pdata[t],
                                                             layout->path, layout->schema, wanted));
        }
        runner->run_total += (double)layout->run_count;
    }
    for (size_t t = 0; t < runner->target_count; t++) {
        study_store(runner->plan->study, runner->writers->pdata[t], !runner->targets[t].is_scratch);
        if (!writer_check(runner->writers->pdata[t], error))
            return false;
    }
    return true;
}

bool runner_run(const Plan *plan, const Target *targets, size_t target_count, ProgressFunc progress,
                GError **error) {
    /* The writers borrow the overviews, so they are declared later and freed first. */
    g_autoptr(GPtrArray) overviews = g_ptr_array_new_with_free_func((GDestroyNotify)schema_free);
    g_autoptr(GPtrArray) writers = g_ptr_array_new_with_free_func((GDestroyNotify)writer_free);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    Runner runner = {plan, targets, target_count, writers, groups, overviews, .progress = progress};
    if (!open_targets(&runner, error))
        return false;
    for (size_t s = 0; s < plan->study->sections->len; s++) {
        runner.section = plan->study->sections->pdata[s];
        if (!run_section(&runner, error))
            return false;
        runner.first_layout += section_shape_count(runner.section);
    }
    for (size_t t = 0; t < target_count; t++)
        if (!writer_close(writers->pdata[t], error))
            return false;
    return true;
}
