#include "study/study_store.h"

#include <string.h>

#include "base/names.h"

static void store_section(const Section *section, Writer *writer, const char *group) {
    for (size_t i = 0; i < section->values->len; i++) {
        const Values *values = section->values->pdata[i];
        writer_set_attribute(writer, group, values->param->name, values->source);
    }
}

static char *list_hashes(const Study *study) {
    GString *lines = g_string_new("");
    for (size_t i = 0; i < study->inputs->len; i++) {
        const StudyInput *input = study->inputs->pdata[i];
        g_autofree char *hash = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)input->file->bytes, input->file->byte_count);
        g_string_append_printf(lines, "%s  %s\n", hash, input->written);
    }
    return g_string_free(lines, FALSE);
}

void study_store(const Study *study, Writer *writer, bool with_hashes) {
    g_autofree char *hashes = with_hashes ? list_hashes(study) : g_strdup("");
    g_autoptr(GPtrArray) credits = names_new();
    for (size_t i = 0; i < study->sections->len; i++) {
        const Section *section = study->sections->pdata[i];
        g_autofree char *credit = section->kind->credits();
        names_add(credits, credit);
        writer_set_attribute(writer, section->label, "kind", section->kind->name);
        store_section(section, writer, section->label);
    }
    g_autofree char *versions = g_strjoinv("\n", (char **)names_of(credits));
    writer_set_attribute(writer, "/", "study", study->text);
    writer_set_attribute(writer, "/", "overrides", study->overrides->str);
    writer_set_attribute(writer, "/", "input_sha256", hashes);
    writer_set_attribute(writer, "/", "data_versions", versions);
    store_section(study->report, writer, "/");
}

static bool load_section(Section *section, Results *results, const char *group, GError **error) {
    for (size_t i = 0; i < section->values->len; i++) {
        const Param *param = ((Values *)section->values->pdata[i])->param;
        g_autofree char *source = results_attribute(results, group, param->name);
        if (source && strcmp(source, param->fallback) != 0 &&
            !section_set(section, param->name, source, results_name(results), error))
            return false;
    }
    return true;
}

Study *study_load(Results *results, const Kind *const *kinds, GError **error) {
    g_autoptr(Study) study = study_new(kinds);
    g_autoptr(GPtrArray) groups = results_children(results, "/");
    study->text = results_attribute(results, "/", "study");
    for (const char *const *group = names_of(groups); *group; group++) {
        g_autofree char *kind = results_attribute(results, *group, "kind");
        if (!kind)
            continue;
        Section *section = study_add_section(study, kind, *group, error);
        if (!section)
            error_prefix(error, "%s: ", results_name(results));
        if (!section || !load_section(section, results, *group, error))
            return NULL;
    }
    if (!study->text || study->sections->len == 0) {
        error_input(error, "%s is damaged: it holds no study", results_name(results));
        return NULL;
    }
    return load_section(study->report, results, "/", error) && study_check(study, error)
               ? g_steal_pointer(&study)
               : NULL;
}
