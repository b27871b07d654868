/* The pages of one run: key results, figures and tables in their order. */
#include <math.h>

#include "chapters/galaxy/figures.h"
#include "chapters/galaxy/keys.h"
#include "chapters/galaxy/published.h"
#include "galaxy/starlight.h"
#include "study/ensemble.h"

double galaxy_setting(View *view, const char *key) {
    const char *fitted = view_printf(view, "fitted_%s", key);
    return view_has(view, fitted) ? view_number(view, fitted) : run_number(&view->run, key);
}

bool galaxy_is_disc(const View *view) {
    return run_number(&view->run, "model") == GALAXY_DISC;
}

bool galaxy_has_reid_arms(const View *view) {
    return galaxy_is_disc(view) && g_str_equal(run_text(&view->run, "arm_pattern"), "reid");
}

const char *galaxy_annulus(View *view) {
    return view_printf(view, "from %s to %s\u00a0kpc",
                       phrase_digits(view_number(view, "measured_from"), 3).text,
                       phrase_digits(view_number(view, "measured_to"), 3).text);
}

const char *galaxy_pitch_caveat(View *view) {
    const Series pitch = view_has(view, "modes") ? view_read(view, "local_pitch") : (Series){0},
                 radius = pitch.count ? view_read(view, "ring_radius") : pitch;
    double *kept = view_scratch(view, pitch.count);
    for (size_t i = 0; i < pitch.count; i++)
        kept[i] = series_at(radius, i) >= view_number(view, "measured_from") &&
                          series_at(radius, i) < view_number(view, "measured_to")
                      ? pitch.values[i]
                      : NAN;
    const double median = spread_of((Series){kept, pitch.count}).median;
    return fabs(median / view_number(view, "measured_pitch") - 1) > 0.15
               ? view_printf(
                     view,
                     " One pitch describes these arms poorly: ring by ring, the median is %s°.",
                     phrase_number(median, 1).text)
               : "";
}

const char *galaxy_summary(View *view) {
    static const char *const galaxies[] = {"", "The Milky Way · ", "M51 · ", "M74 · "};
    const Run *run = &view->run;
    const size_t preset = (size_t)run_number(run, "preset");
    const char *size =
        galaxy_is_disc(view)
            ? view_printf(view, "%s stars", phrase_count(run_number(run, "stars")).text)
            : view_printf(view, "%.0f × %.0f × %.0f sites", run_number(run, "sites_x"),
                          run_number(run, "sites_y"), run_number(run, "sites_z"));
    return view_printf(view, "%s%s model · %s · seed %.0f",
                       preset < G_N_ELEMENTS(galaxies) ? galaxies[preset] : "",
                       run_text(run, "model"), size, run_number(run, "seed"));
}

static void add_highlights(Report *report, View *view) {
    const double arms = view_number(view, "measured_arms");
    const Highlight highlights[] = {
        highlight(view, phrase_count(view_number(view, "star_count")), "", "stars"),
        arms > 0 ? (Highlight){view_printf(view, "%.0f arm%s", arms, arms > 1 ? "s" : ""),
                               "found by Fourier analysis"}
                 : (Highlight){"No spiral", "above the noise"},
        arms > 0
            ? (Highlight){view_printf(view, "%s°",
                                      phrase_number(view_number(view, "measured_pitch"), 1).text),
                          "measured pitch"}
            : (Highlight){view_printf(view, "%s%%",
                                      phrase_number(view_number(view, "inner_share"), 1).text),
                          "of the stars inside the annulus"},
        highlight(view, phrase_digits(view_number(view, "half_mass_radius"), 3), " kpc",
                  "half-mass radius"),
    };
    document_highlights(report->document, highlights, G_N_ELEMENTS(highlights));
}

static const char *verdict_on(View *view, const Published *published, double value) {
    const double nearest = fmin(fmax(value, published->min), published->max),
                 miss = value / nearest - 1;
    if (isnan(value))
        return "not found";
    if (miss == 0 || (published->min == published->max && fabs(miss) < 0.01))
        return published->min == published->max ? "within 1%" : "in range";
    if (value < 0.005 * nearest)
        return "without one";
    if (miss >= 1)
        return view_printf(view, "%s times too high", phrase_rough(miss + 1).text);
    return view_printf(view, "%s%% %s", phrase_number(100 * fabs(miss), fabs(miss) < 0.02).text,
                       miss > 0 ? "above" : "below");
}

/* The presets of M51 and M74 have their contrast fitted to A₂. */
static bool is_input(View *view, const Quantity *quantity, const Published *published) {
    const char *measure =
        quantity->measure +
        (g_str_has_prefix(quantity->measure, "measured_") ? sizeof "measured" : sizeof "mean");
    const bool fitted = values_count(section_values(view->run.section, "fit")) &&
                        !isnan(run_number(&view->run, view_printf(view, "target_%s", measure)));
    return fitted || (galaxy_is_disc(view) && (quantity->key || published->min == published->max));
}

static void add_published_table(Report *report, View *view) {
    bool has_inputs = false;
    report_cells(report, "Quantity", "Measured", "Role", "Published", "For", "Source",
                 "The model is", NULL);
    for (const Quantity *quantity = QUANTITIES; quantity->measure; quantity++) {
        const Published *published = published_for(view, quantity->measure);
        const double value = fabs(view_number(view, quantity->measure));
        if (!published)
            continue;
        has_inputs |= is_input(view, quantity, published);
        const char *range =
            view_printf(view, published->min == published->max ? "%s" : "%s to %s",
                        phrase_short(published->min).text, phrase_short(published->max).text);
        report_cells(report, quantity_label(view, quantity), phrase_digits(value, 3).text,
                     is_input(view, quantity, published) ? "input" : "outcome", range,
                     published->of, published->source, verdict_on(view, published, value), NULL);
    }
    const double empty = view_number(view, "empty_share"),
                 misfit = view_number(view, "profile_misfit");
    const char *faults =
        galaxy_is_disc(view) || isnan(empty + misfit)
            ? ""
            : view_printf(view,
                          " Real discs are exponential and have stars between their arms. This "
                          "lattice leaves %s%% of its annulus empty and departs "
                          "from an exponential by %s\u00a0dex; its unit of length is arbitrary, "
                          "and read here as a kiloparsec.",
                          phrase_number(empty, 0).text, phrase_rough(misfit).text);
    report_table(
        report,
        view_printf(
            view,
            "Values measured on the model’s stars against published ones; a miss is counted from "
            "the nearer end of a range. A₂ is the strength of a two-armed pattern.%s%s",
            has_inputs ? " An input was chosen, so its agreement would validate nothing." : "",
            faults),
        "lrlrlll");
}

static void add_recovered(Report *report, const char *name, double asked, double found) {
    const bool whole = asked == round(asked) && found == round(found);
    const int decimals =
        whole ? 0 : (int)CLAMP(3 - floor(log10(fmax(fmax(fabs(asked), fabs(found)), 0.01))), 0, 5);
    report_cells(report, name, phrase_number(asked, decimals).text,
                 phrase_number(found, decimals).text, phrase_number(found - asked, decimals).text,
                 NULL);
}

static void add_recovery_table(Report *report, View *view) {
    const bool has_arms = !galaxy_has_reid_arms(view);
    report_cells(report, "Input", "Asked for", "Measured", "Difference", NULL);
    if (has_arms)
        add_recovered(report, "Arms", run_number(&view->run, "arms"),
                      view_number(view, "measured_arms"));
    for (const Quantity *quantity = QUANTITIES; quantity->measure; quantity++) {
        if (!quantity->key ||
            (quantity == QUANTITIES && !(has_arms && run_number(&view->run, "arms") > 0)))
            continue;
        const double bar =
            g_str_equal(quantity->key, "bulge_share") ? galaxy_setting(view, "bar_share") : 0;
        add_recovered(report, quantity_label(view, quantity),
                      galaxy_setting(view, quantity->key) + bar,
                      view_number(view, quantity->measure));
    }
    report_table(report,
                 view_printf(view,
                             "Inputs recovered from the stars, %s. This checks the generator and "
                             "the measurements against each other, not against the sky.",
                             galaxy_annulus(view)),
                 "lrrr");
}

static void add_types_table(Report *report, View *view) {
    static const char *const classes[] = {"O9 I", "B0 III", "B5 V", "F5 V",
                                          "G2 V", "K4 V",   "M2 V", "M0 III"};
    double asked[STAR_TYPES], left = 100;
    for (int t = 0; t < STAR_TYPES; t++)
        left -= asked[t] = galaxy_setting(view, view_printf(view, "share_%s", STAR_TYPE_NAMES[t]));
    asked[STAR_YELLOW] += fmax(left, 0);
    report_cells(report, "Type", "Class", "Temperature\nK", "Radius\nSun = 1", "Asked for\n%",
                 "Measured\n%", NULL);
    for (int t = 0; t < STAR_TYPES; t++) {
        const char *type = STAR_TYPE_NAMES[t];
        report_cells(
            report, phrase_name(type, true).text, classes[t],
            phrase_count(STAR_TEMPERATURES_K[t]).text,
            view_printf(
                view, "%s to %s",
                phrase_short(galaxy_setting(view, view_printf(view, "size_min_%s", type))).text,
                phrase_short(galaxy_setting(view, view_printf(view, "size_max_%s", type))).text),
            phrase_short(asked[t]).text,
            phrase_digits(view_number(view, view_printf(view, "measured_share_%s", type)),
                          asked[t] < 0.1 ? 2 : 4)
                .text,
            NULL);
    }
    report_table(report,
                 "The eight types of star, with the spectral class whose temperature colors each "
                 "in the portraits.",
                 "llrrrr");
}

static void add_targets_table(Report *report, View *view) {
    static const char *const measures[] = {"measured_arms",
                                           "measured_pitch",
                                           "mean_a2",
                                           "star_count",
                                           "half_mass_radius",
                                           "measured_scale_length",
                                           "measured_scale_height",
                                           "measured_bulge_share"};
    const GPtrArray *stored = view_set(view, "runs");
    report_cells(report, "Quantity", "Given", "Result", "Difference", NULL);
    for (size_t i = 0; TARGETS[i].key; i++)
        if (!isnan(run_number(&view->run, TARGETS[i].key)))
            add_recovered(report, phrase_name(TARGETS[i].key, true).text,
                          run_number(&view->run, TARGETS[i].key), view_number(view, measures[i]));
    for (const Param *param = GALAXY_PARAMS; param->name && stored->len; param++)
        if (view_has(view, view_printf(view, "fitted_%s", param->name)))
            add_recovered(report,
                          view_printf(view, "%s (fitted)", phrase_name(param->name, true).text),
                          run_number(&view->run, param->name), galaxy_setting(view, param->name));
    report_table(report,
                 view_printf(view,
                             "The targets, which are missed by %s%% rms, and any parameters that "
                             "were fitted to them.%s",
                             phrase_rough(100 * view_number(view, "distance")).text,
                             galaxy_pitch_caveat(view)),
                 "lrrr");
}

void galaxy_report(Report *report, View *view) {
    const bool measured =
        view_has(view, "measured_share_red_giant") && view_has(view, "star_count");
    if (measured)
        add_highlights(report, view);
    report_figure(report, view, &PORTRAIT_FIGURE);
    if (measured && view_has(view, "distance"))
        add_targets_table(report, view);
    if (measured)
        add_published_table(report, view);
    if (galaxy_has_reid_arms(view))
        report_figure(report, view, &MILKY_WAY_FIGURE);
    if (!report->in_full)
        return;
    if (view_has(view, "face_on_density") || view_has(view, "edge_on_density"))
        report_part(report, "Where the stars are");
    report_figure(report, view, &FACE_ON_FIGURE);
    report_figure(report, view, &EDGE_ON_FIGURE);
    report_figure(report, view, &INCLINED_FIGURE);
    if (measured)
        report_part(report, "Measurements");
    report_figure(report, view, &PROFILES_FIGURE);
    report_figure(report, view, &LOG_POLAR_FIGURE);
    report_figure(report, view, &MODES_FIGURE);
    if (measured && galaxy_is_disc(view))
        add_recovery_table(report, view);
    if (measured)
        add_types_table(report, view);
    report_figure(report, view, &PORTRAIT_WHITE_FIGURE);
}
