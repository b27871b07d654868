#include "galaxy/model.h"

#include <math.h>

#include "galaxy/stars.h"

const char *const STAR_TYPE_NAMES[] = {"blue_hypergiant", "blue_giant", "blue",
                                       "white",           "yellow",     "orange",
                                       "red_dwarf",       "red_giant",  NULL};

static bool refuse_shares(const StarClass *classes, double total, GError **error) {
    g_autoptr(GString) terms = g_string_new("");
    for (int t = 0; t < STAR_TYPES; t++)
        if (classes[t].percent > 0)
            g_string_append_printf(terms, "%sshare_%s = %g", terms->len ? ", " : "",
                                   STAR_TYPE_NAMES[t], classes[t].percent);
    return error_input(
        error, "the shares of the star types add up to %.10g%%; lower them to 100%% or less (%s)",
        total, terms->str);
}

static bool prepare_types(Galaxy *galaxy, GError **error) {
    const StarClass *classes = galaxy->spec.classes;
    double total = 0, sum = 0;
    for (int t = 0; t < STAR_TYPES; t++) {
        total += classes[t].percent;
        if (classes[t].size_min > classes[t].size_max)
            return error_input(
                error, "size_min_%s = %g is above size_max_%s = %g; change one of them",
                STAR_TYPE_NAMES[t], classes[t].size_min, STAR_TYPE_NAMES[t], classes[t].size_max);
    }
    if (total > 100 + 1e-7)
        return refuse_shares(classes, total, error);
    for (int t = 0; t < STAR_TYPES; t++) {
        sum += classes[t].percent + (t == STAR_YELLOW ? fmax(100 - total, 0) : 0);
        galaxy->type_ends[t] = sum > 100 - 1e-7 ? 1 : sum / 100;
    }
    return true;
}

/* The middle of a lattice is the likeliest place for a star. */
static bool has_a_star(const Galaxy *galaxy) {
    g_autofree Stars *stars = g_new0(Stars, 1);
    for (size_t next = galaxy->count / 2; next < galaxy->count && !stars->count;)
        next = stars_make(galaxy, next, galaxy->count, stars);
    for (size_t next = 0; next < galaxy->count / 2 && !stars->count;)
        next = stars_make(galaxy, next, galaxy->count / 2, stars);
    return stars->count > 0;
}

static bool check_annulus(Galaxy *galaxy, GError **error) {
    const GalaxySpec *spec = &galaxy->spec;
    if (!isnan(spec->annulus_inner))
        galaxy->bulge_edge = spec->annulus_inner;
    if (spec->annulus_inner >= galaxy->radius)
        return error_input(
            error, "annulus_inner = %g lies outside the galaxy, whose radius is %.4g; lower it",
            spec->annulus_inner, galaxy->radius);
    if (spec->annulus_outer <= galaxy->bulge_edge)
        return error_input(
            error,
            "annulus_outer = %g is not beyond annulus_inner, which is %.4g; change one of them",
            spec->annulus_outer, galaxy->bulge_edge);
    return true;
}

Galaxy *galaxy_new(const GalaxySpec *spec, GError **error) {
    g_autoptr(Galaxy) galaxy = g_new(Galaxy, 1);
    *galaxy = (Galaxy){*spec, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (!prepare_types(galaxy, error) ||
        !(spec->type == GALAXY_DISC ? disc_prepare : lattice_prepare)(galaxy, error) ||
        !check_annulus(galaxy, error))
        return NULL;
    if (spec->type == GALAXY_LATTICE && !has_a_star(galaxy)) {
        error_input(error, "the galaxy has no stars, since the falloff removes every site; raise "
                           "falloff_radius or falloff_power, or add sites");
        return NULL;
    }
    return g_steal_pointer(&galaxy);
}

void galaxy_free(Galaxy *galaxy) {
    g_clear_pointer(&galaxy->pieces, g_array_unref);
    g_clear_pointer(&galaxy->odds, gsl_ran_discrete_free);
    g_free(galaxy);
}

double galaxy_type_share(const Galaxy *galaxy, StarType type) {
    return galaxy->type_ends[type] - (type ? galaxy->type_ends[type - 1] : 0);
}
