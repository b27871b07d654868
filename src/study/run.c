/* The runs of a section: how the sweep numbers them, and the value of each key in each. */
#include <string.h>

#include "base/phrase.h"
#include "study/study.h"

static const Values *values_at(const Section *section, size_t index) {
    return section->values->pdata[index];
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

const Values *run_values(const Run *run, const char *key) {
    const Section *section = run->section;
    const Values *own = section_values(section, key), *chosen = own;
    size_t next = 0;
    for (const Preset *preset = section->kind ? section->kind->presets : NULL;
         !own->origin && preset && preset->key; preset++) {
        for (size_t i = 0; preset->settings[i][0]; i++) {
            const Values *setting = section->preset_values->pdata[next++];
            if (setting->param == own->param &&
                strcmp(run_text(run, preset->key), preset->value) == 0)
                chosen = setting;
        }
    }
    return chosen;
}

bool values_differ_by_run(const Section *section, const Values *values) {
    if (values_are_swept(values) || values->param->shape != SHAPE_SCALAR)
        return values_are_swept(values);
    for (const Preset *preset = section->kind->presets; !values->origin && preset && preset->key;
         preset++) {
        const Values *chooser = section_values(section, preset->key);
        for (size_t i = 0; preset->settings[i][0]; i++)
            if (strcmp(preset->settings[i][0], values->param->name) == 0 &&
                values_are_swept(chooser) &&
                g_strv_contains((const char *const *)chooser->texts->pdata, preset->value))
                return true;
    }
    return false;
}

double run_number(const Run *run, const char *key) {
    const Values *values = run_values(run, key);
    return values_number(values, run_value_index(run, values));
}

const char *run_text(const Run *run, const char *key) {
    const Values *values = run_values(run, key);
    return values->texts->pdata[run_value_index(run, values)];
}

Series run_axis(const Run *run, const char *key) {
    const Values *values = run_values(run, key);
    return (Series){(const double *)values->numbers->data, values_count(values)};
}

bool run_has_given(const Run *run, const char *key) {
    return section_values(run->section, key)->origin != NULL;
}

bool run_has_changed(const Run *run, const char *key) {
    const Values *values = section_values(run->section, key);
    return strcmp(values->source, values->param->fallback) != 0;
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
