#include "study/study.h"

#include <string.h>

#include "base/names.h"
#include "base/phrase.h"

static const char *const PAPERS[] = {"a4", "letter", "a3", NULL};

const Param REPORT_PARAMS[] = {
    {"title", PARAM_WORD, SHAPE_TEXT, .fallback = "", .help = "the report's title"},
    {"author", PARAM_WORD, SHAPE_TEXT, .fallback = "", .help = "the report's author"},
    {"paper", PARAM_CHOICE, SHAPE_SCALAR, .choices = PAPERS, .fallback = "a4",
     .help = "paper size"},
    {"width", PARAM_LENGTH, SHAPE_SCALAR, "mm", 60, 1200, "170mm",
     .help = "width of a single figure"},
    {"dpi", PARAM_INTEGER, SHAPE_SCALAR, NULL, 30, 1200, "300",
     .help = "resolution of images and PNG files"},
    {0},
};

const Param COMMON_PARAMS[] = {
    {"fields", PARAM_WORD, SHAPE_LIST, .fallback = "",
     .help = "datasets, tables or figures to store in a results file, in place of the default set"},
    {0},
};

static void add_defaults(Section *section, const Param *params) {
    for (; params->name; params++) {
        Values *values = values_parse(params, params->fallback, NULL);
        g_assert(values);
        g_ptr_array_add(section->values, values);
    }
}

static Section *section_new(Study *study, const Kind *kind, const char *label) {
    Section *section = g_new(Section, 1);
    *section = (Section){study, kind, g_strdup(label),
                         g_ptr_array_new_with_free_func((GDestroyNotify)values_free)};
    add_defaults(section, kind ? kind->params : REPORT_PARAMS);
    if (kind)
        add_defaults(section, COMMON_PARAMS);
    return section;
}

static void section_free(void *data) {
    Section *section = data;
    g_free(section->label);
    g_ptr_array_unref(section->values);
    g_free(section);
}

static void input_free(void *data) {
    StudyInput *input = data;
    g_datalist_clear(&input->parsed);
    textfile_free(input->file);
    g_free(input->written);
    g_free(input);
}

Study *study_new(const Kind *const *kinds) {
    Study *study = g_new0(Study, 1);
    study->kinds = kinds;
    study->overrides = g_string_new("");
    study->folder = g_strdup(".");
    study->report = section_new(study, NULL, "report");
    study->sections = g_ptr_array_new_with_free_func(section_free);
    study->inputs = g_ptr_array_new_with_free_func(input_free);
    g_mutex_init(&study->inputs_lock);
    return study;
}

void study_free(Study *study) {
    g_free(study->name);
    g_free(study->text);
    g_string_free(study->overrides, TRUE);
    g_free(study->folder);
    section_free(study->report);
    g_ptr_array_unref(study->sections);
    g_ptr_array_unref(study->inputs);
    g_mutex_clear(&study->inputs_lock);
    g_free(study);
}

const Kind *kind_find(const Kind *const *kinds, const char *name, GError **error) {
    g_autoptr(GPtrArray) names = names_new();
    for (size_t i = 0; kinds[i]; i++)
        names_add(names, kinds[i]->name);
    const int index = names_choose(names_of(names), name, "kind", error);
    return index < 0 ? NULL : kinds[index];
}

static bool check_label(const Study *study, const char *label, GError **error) {
    for (const char *c = label; *c; c = g_utf8_next_char(c))
        if (!g_unichar_isalnum(g_utf8_get_char(c)) && !g_unichar_ismark(g_utf8_get_char(c)) &&
            *c != '_' && (*c != '-' || c == label))
            return error_input(
                error, "the label '%.60s' may only have letters, digits, '_' and '-'", label);
    if (study_find_section(study, label, NULL))
        return error_input(
            error, "the label '%s' is taken; give each section its own, as in [sun berlin]", label);
    return true;
}

Section *study_add_section(Study *study, const char *kind, const char *label, GError **error) {
    const Kind *found = kind_find(study->kinds, kind, error);
    if (!found || !check_label(study, label ? label : found->name, error))
        return NULL;
    Section *section = section_new(study, found, label ? label : found->name);
    g_ptr_array_add(study->sections, section);
    return section;
}

Section *study_find_section(const Study *study, const char *label, GError **error) {
    g_autoptr(GPtrArray) labels = names_new();
    for (size_t i = 0; i < study->sections->len; i++)
        names_add(labels, ((Section *)study->sections->pdata[i])->label);
    names_add(labels, "report");
    const int index = names_choose(names_of(labels), label, "section", error);
    if (index < 0)
        return NULL;
    return index < (int)study->sections->len ? study->sections->pdata[index] : study->report;
}

static const Values *values_at(const Section *section, size_t index) {
    return section->values->pdata[index];
}

static bool blame(const char *origin, const char *key, GError **error) {
    return origin && *origin == '-' ? error_prefix(error, "%s: ", origin)
           : origin                 ? error_prefix(error, "%s: %s: ", origin, key)
                                    : error_prefix(error, "%s: ", key);
}

bool section_set(Section *section, const char *key, const char *source, const char *origin,
                 GError **error) {
    g_autoptr(GPtrArray) keys = names_new();
    for (size_t i = 0; i < section->values->len; i++)
        names_add(keys, values_at(section, i)->param->name);
    const int index = names_choose(names_of(keys), key, "key", error);
    if (index < 0)
        return error_prefix(error, "%s: ", origin);
    const Param *param = values_at(section, index)->param;
    g_autoptr(Values) values = values_parse(param, source, error);
    if (values && !section->kind && values_are_swept(values)) {
        error_input(error, "give one value; report settings are not swept");
        g_clear_pointer(&values, values_free);
    }
    if (!values)
        return blame(origin, param->name, error);
    values->origin = g_strdup(origin);
    values_free(section->values->pdata[index]);
    section->values->pdata[index] = g_steal_pointer(&values);
    return true;
}

bool study_override(Study *study, const char *assignment, GError **error) {
    const char *equals = strchr(assignment, '=');
    g_autofree char *name = g_strstrip(g_strndup(assignment, equals ? equals - assignment : 0));
    g_autofree char *origin = g_strconcat("--set ", name, NULL);
    char *dot = strchr(name, '.');
    if (!equals || (!dot && study->sections->len != 1))
        return error_input(error, "--set %.60s: write it as LABEL.KEY=VALUE", assignment);
    if (dot)
        *dot = '\0';
    Section *section = dot ? study_find_section(study, name, error) : study->sections->pdata[0];
    if (!section)
        return error_prefix(error, "%s: ", origin);
    g_string_append_printf(study->overrides, "%s%s", study->overrides->len ? "\n" : "", assignment);
    return section_set(section, dot ? dot + 1 : name, equals + 1, origin, error);
}

const Values *section_values(const Section *section, const char *key) {
    for (size_t i = 0; i < section->values->len; i++)
        if (strcmp(values_at(section, i)->param->name, key) == 0)
            return values_at(section, i);
    g_assert_not_reached();
}

bool section_blame(const Section *section, const char *key, GError **error) {
    return blame(section_values(section, key)->origin, key, error);
}

bool values_are_swept(const Values *values) {
    return values->param->shape == SHAPE_SCALAR && values_count(values) > 1;
}

/* How many values the key contributes to the sweep. */
static size_t radix(const Values *values) {
    return values_are_swept(values) ? values_count(values) : 1;
}

static double count_combinations(const Section *section, bool only_reshaping) {
    double count = 1;
    for (size_t i = 0; i < section->values->len; i++)
        if (!only_reshaping || values_at(section, i)->param->reshapes)
            count *= (double)radix(values_at(section, i));
    return count;
}

bool study_check(const Study *study, GError **error) {
    for (size_t i = 0; i < study->sections->len; i++) {
        const Section *section = study->sections->pdata[i];
        const double runs = count_combinations(section, false),
                     shapes = count_combinations(section, true);
        if (runs > MOST_RUNS)
            return error_input(error, "[%s] sweeps %s runs, and the limit is %s; give fewer values",
                               section->label, phrase_count(runs).text,
                               phrase_count(MOST_RUNS).text);
        if (shapes > MOST_SHAPES)
            return error_input(
                error, "[%s] sweeps %s shapes of results, and the limit is %d; give fewer values",
                section->label, phrase_count(shapes).text, MOST_SHAPES);
    }
    return true;
}

size_t section_run_count(const Section *section) {
    return (size_t)count_combinations(section, false);
}

size_t section_shape_count(const Section *section) {
    return (size_t)count_combinations(section, true);
}

size_t section_run_in_shape(const Section *section, size_t shape, size_t slot) {
    size_t run = 0, weight = 1;
    for (size_t i = section->values->len; i-- > 0;) {
        const Values *values = values_at(section, i);
        size_t *digits = values->param->reshapes ? &shape : &slot;
        run += weight * (*digits % radix(values));
        *digits /= radix(values);
        weight *= radix(values);
    }
    return run;
}

char *section_group(const Section *section, size_t shape) {
    return section_shape_count(section) == 1
               ? g_strdup_printf("/%s", section->label)
               : g_strdup_printf("/%s/shape_%zu", section->label, shape);
}

size_t run_value_index(const Run *run, const Values *values) {
    if (!values_are_swept(values))
        return 0;
    size_t rest = run->index;
    for (size_t i = run->section->values->len - 1; values_at(run->section, i) != values; i--)
        rest /= radix(values_at(run->section, i));
    return rest % radix(values);
}

static size_t run_part(const Run *run, bool reshaping) {
    size_t part = 0;
    for (size_t i = 0; i < run->section->values->len; i++) {
        const Values *values = values_at(run->section, i);
        if (values->param->reshapes == reshaping)
            part = part * radix(values) + run_value_index(run, values);
    }
    return part;
}

size_t run_shape(const Run *run) {
    return run_part(run, true);
}

size_t run_slot(const Run *run) {
    return run_part(run, false);
}

double run_number(const Run *run, const char *key) {
    const Values *values = section_values(run->section, key);
    return values_number(values, run_value_index(run, values));
}

const char *run_text(const Run *run, const char *key) {
    const Values *values = section_values(run->section, key);
    return values->texts->pdata[run_value_index(run, values)];
}

Series run_axis(const Run *run, const char *key) {
    const Values *values = section_values(run->section, key);
    return (Series){(const double *)values->numbers->data, values_count(values)};
}

bool run_has_given(const Run *run, const char *key) {
    return section_values(run->section, key)->origin != NULL;
}

char *run_describe(const Run *run) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < run->section->values->len; i++) {
        const Values *values = values_at(run->section, i);
        if (!values_are_swept(values))
            continue;
        g_autofree char *value = values_spell(values, run_value_index(run, values));
        g_string_append_printf(text, "%s%s = %s", text->len ? ", " : "", values->param->name,
                               value);
    }
    return g_string_free(text, FALSE);
}

static StudyInput *read_input(const Run *run, const char *key, const InputReader *reader,
                              GError **error) {
    Study *study = run->section->study;
    const char *written = run_text(run, key);
    for (size_t i = 0; i < study->inputs->len; i++)
        if (strcmp(((StudyInput *)study->inputs->pdata[i])->written, written) == 0)
            return study->inputs->pdata[i];
    const bool as_is = g_path_is_absolute(written) || strcmp(study->folder, ".") == 0;
    g_autofree char *path = g_build_filename(as_is ? "" : study->folder, written, NULL);
    TextFile *file = textfile_read(path, reader->most_bytes, error);
    if (!file) {
        section_blame(run->section, key, error);
        return NULL;
    }
    StudyInput *input = g_new(StudyInput, 1);
    *input = (StudyInput){g_strdup(written), file, NULL};
    g_ptr_array_add(study->inputs, input);
    return input;
}

const void *run_input(const Run *run, const char *key, const InputReader *reader,
                      const char *variant, GError **error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED =
        g_mutex_locker_new(&run->section->study->inputs_lock);
    StudyInput *input = read_input(run, key, reader, error);
    if (!input)
        return NULL;
    g_autofree char *name = g_strjoin(" ", run->section->kind->name, key, variant, NULL);
    void *parsed = g_datalist_get_data(&input->parsed, name);
    if (!parsed) {
        parsed = reader->parse(input->file, run, error);
        if (parsed)
            g_datalist_set_data_full(&input->parsed, name, parsed, reader->free);
    }
    return parsed;
}
