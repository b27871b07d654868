#include "study/plan.h"

#include <stdint.h>
#include <string.h>

#include "store/sink.h"
#include "study/selection.h"

static void finish_run(const void *job G_GNUC_UNUSED, const Tiling *tiling G_GNUC_UNUSED,
                       size_t task G_GNUC_UNUSED, Sink *sink) {
    *(int8_t *)sink_tile(sink, "status") = 0;
}

Schema *plan_prepare_run(const Run *run, const void **job, GError **error) {
    const Section *section = run->section;
    g_autoptr(Schema) schema =
        schema_new(section_run_count(section) / section_shape_count(section));
    *job = section->kind->prepare(run, schema, error);
    if (!*job)
        return NULL;
    schema_add_stage(schema, finish_run, NULL);
    schema_add_field(schema, (FieldSpec){"status", NULL, "how the run ended", .type = DATA_FLAG,
                                         .set = "runs", .meanings = "ok"});
    return g_steal_pointer(&schema);
}

static void add_swept_key(Schema *schema, const Section *section, const Values *values,
                          const int32_t *runs, size_t count) {
    const Param *param = values->param;
    const bool text = param_is_text(param);
    double *numbers = text ? NULL : schema_own(schema, g_new(double, count));
    const char **labels = text ? schema_own(schema, g_new(const char *, count)) : NULL;
    for (size_t i = 0; i < count; i++) {
        const Run run = {section, runs[i]};
        if (text)
            labels[i] = run_text(&run, param->name);
        else
            numbers[i] = run_number(&run, param->name);
    }
    schema_add_field(schema,
                     (FieldSpec){param->name, param->type == PARAM_DATE ? UNITS_DATE : param->unit,
                                 param->help, "run", text ? DATA_LABEL : DATA_F64,
                                 .values = text ? (const void *)labels : numbers,
                                 .is_coordinate = true});
}

void plan_add_run_coordinates(Schema *schema, const Section *section, gssize shape) {
    const size_t count = schema_dimension(schema, 0)->size;
    int32_t *runs = schema_own(schema, g_new(int32_t, count));
    for (size_t i = 0; i < count; i++)
        runs[i] = (int32_t)(shape < 0 ? i : section_run_in_shape(section, shape, i));
    schema_add_field(schema,
                     (FieldSpec){"run", NULL, "index of the run", "run", DATA_I32, .values = runs});
    for (size_t k = 0; k < section->values->len; k++) {
        const Values *values = section->values->pdata[k];
        if (values_differ_by_run(section, values))
            add_swept_key(schema, section, values, runs, count);
    }
    if (shape >= 0)
        return;
    int32_t *shapes = schema_own(schema, g_new(int32_t, count));
    for (size_t i = 0; i < count; i++)
        shapes[i] = (int32_t)run_shape(&(Run){section, i});
    schema_add_field(schema,
                     (FieldSpec){"shape", NULL, "N of the subgroup shape_N that holds the run",
                                 "run", DATA_I32, .values = shapes});
}

static void layout_free(void *data) {
    Layout *layout = data;
    g_free(layout->path);
    schema_free(layout->schema);
    g_free(layout);
}

Plan *plan_new(const Study *study, GError **error) {
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){study, g_ptr_array_new_with_free_func(layout_free)};
    for (size_t s = 0; s < study->sections->len; s++) {
        const Section *section = study->sections->pdata[s];
        for (size_t shape = 0; shape < section_shape_count(section); shape++) {
            const void *job = NULL;
            Schema *schema = plan_prepare_run(
                &(Run){section, section_run_in_shape(section, shape, 0)}, &job, error);
            if (!schema)
                return NULL;
            plan_add_run_coordinates(schema, section, (gssize)shape);
            Layout *layout = g_new(Layout, 1);
            *layout = (Layout){section, shape, schema_dimension(schema, 0)->size,
                               section_group(section, shape), schema};
            g_ptr_array_add(plan->layouts, layout);
        }
    }
    return g_steal_pointer(&plan);
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->layouts);
    g_free(plan);
}

Needs *needs_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Need));
}

void needs_add(Needs *needs, const Section *section, const char *name, const GArray *runs) {
    const Need need = {section, name, runs};
    g_array_append_val(needs, need);
}

static bool answers_to(const Field *field, const char *name) {
    if (!name)
        return !field->spec.on_request && (!field->spec.values || field->spec.is_result);
    return strcmp(field->spec.name, name) == 0 || g_strcmp0(field->spec.set, name) == 0;
}

/* Whether a run is among so many that are spread evenly over its section. */
static bool is_picked(const Layout *layout, size_t run, size_t picks) {
    const size_t count = section_run_count(layout->section);
    return run == ANY_RUN || picks >= count ||
           run == spread_index(spread_index(run, count, picks), picks, count);
}

static bool gives(const Need *need, const Layout *layout, const Field *field, size_t run) {
    return answers_to(field, need->name) &&
           (need->name || !field->spec.most_runs || is_picked(layout, run, field->spec.most_runs));
}

void needs_mark(const Needs *needs, const Layout *layout, size_t run, bool *wanted) {
    for (size_t n = 0; n < needs->len; n++) {
        const Need *need = &g_array_index(needs, Need, n);
        if (need->section != layout->section ||
            (need->runs && run != ANY_RUN && !selection_has(need->runs, run)))
            continue;
        for (size_t i = 0; i < layout->schema->fields->len; i++)
            wanted[i] |= gives(need, layout, schema_field(layout->schema, i), run);
    }
    schema_want_constants(layout->schema, wanted);
}

bool *needs_flags(const Needs *needs, const Layout *layout, size_t run) {
    bool *wanted = g_new0(bool, layout->schema->fields->len);
    needs_mark(needs, layout, run, wanted);
    return wanted;
}

static bool run_is_met(const Needs *needs, const Needs *stored, const Layout *layout, size_t run) {
    g_autofree bool *wanted = needs_flags(needs, layout, run);
    g_autofree bool *held = needs_flags(stored, layout, run);
    for (size_t i = 0; i < layout->schema->fields->len; i++)
        if (wanted[i] && !held[i])
            return false;
    return true;
}

static bool has_bulky_field(const Layout *layout) {
    for (size_t i = 0; i < layout->schema->fields->len; i++)
        if (schema_field(layout->schema, i)->spec.most_runs)
            return true;
    return false;
}

bool needs_are_met(const Needs *needs, const Needs *stored, const Plan *plan) {
    for (size_t l = 0; l < plan->layouts->len; l++) {
        const Layout *layout = plan->layouts->pdata[l];
        const size_t checked = has_bulky_field(layout) ? layout->run_count : 0;
        if (!run_is_met(needs, stored, layout, ANY_RUN))
            return false;
        for (size_t slot = 0; slot < checked; slot++)
            if (!run_is_met(needs, stored, layout,
                            section_run_in_shape(layout->section, layout->shape, slot)))
                return false;
    }
    return true;
}

/* At most this many runs give the field. */
static size_t runs_giving(const Needs *needs, const Layout *layout, const Field *field) {
    size_t runs = 0;
    for (size_t n = 0; n < needs->len; n++) {
        const Need *need = &g_array_index(needs, Need, n);
        if (need->section == layout->section &&
            (answers_to(field, need->name) || field->spec.is_coordinate))
            runs = MAX(runs, need->runs                             ? need->runs->len
                             : !need->name && field->spec.most_runs ? field->spec.most_runs
                                                                    : layout->run_count);
    }
    return field->spec.values ? 1 : MIN(runs, layout->run_count);
}

double needs_bytes(const Needs *needs, const Plan *plan) {
    double bytes = 0;
    for (size_t l = 0; l < plan->layouts->len; l++) {
        const Layout *layout = plan->layouts->pdata[l];
        g_autofree bool *wanted = needs_flags(needs, layout, ANY_RUN);
        for (size_t i = 0; i < layout->schema->fields->len; i++) {
            const Field *field = schema_field(layout->schema, i);
            if (wanted[i])
                bytes += schema_field_bytes(layout->schema, field) *
                         (double)runs_giving(needs, layout, field);
        }
    }
    return bytes;
}

bool layout_offers(const Layout *layout, const char *name, bool by_default) {
    for (size_t i = 0; i < layout->schema->fields->len; i++) {
        const Field *field = schema_field(layout->schema, i);
        if (answers_to(field, name) && !(by_default && field->spec.on_request))
            return true;
    }
    return false;
}
