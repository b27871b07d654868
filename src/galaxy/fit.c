#include "galaxy/fit.h"

#include <gsl/gsl_multimin.h>
#include <math.h>

enum { MOST_STEPS_PER_KNOB = 60 };

/* Among settings that meet the targets equally well, this prefers those nearest the start. */
static const double PULL_TO_START = 1e-5;

static const double FIRST_STEP = 0.25, LAST_STEP = 5e-4, INVALID = 1e6;

double fit_distance(const Fit *fit, const Measures *measures) {
    double sum = 0;
    for (size_t i = 0; i < fit->goal_count; i++) {
        const double miss = *double_at(measures, fit->goals[i].offset) / fit->goals[i].value - 1;
        sum += isnan(miss) ? 1 : miss * miss;
    }
    return sqrt(sum / (double)fit->goal_count);
}

typedef struct {
    const Fit *fit;
    const GalaxySpec *start;
} Search;

/* The search moves through the logarithms of factors on the starting values. */
static GalaxySpec spec_at(const Search *search, const gsl_vector *place) {
    GalaxySpec spec = *search->start;
    for (size_t i = 0; i < place->size; i++) {
        const Knob *knob = &search->fit->knobs[i];
        double *value = double_at(&spec, knob->offset);
        *value = fmin(fmax(*value * exp(gsl_vector_get(place, i)), knob->min), knob->max);
    }
    return spec;
}

static double cost_at(const gsl_vector *place, void *user) {
    const Search *search = user;
    const GalaxySpec spec = spec_at(search, place);
    double cost = 0;
    for (size_t i = 0; i < place->size; i++)
        cost += PULL_TO_START * pow(gsl_vector_get(place, i), 2);
    g_autoptr(Galaxy) galaxy = galaxy_new(&spec, NULL);
    if (!galaxy)
        return cost + INVALID;
    g_auto(Tally) census = tally_census(galaxy);
    tally_run(galaxy, (Tally *[]){&census}, 1);
    Profiles profiles;
    const Measures measures = galaxy_measure(galaxy, &census, &profiles);
    return cost + fmin(pow(fit_distance(search->fit, &measures), 2), INVALID / 2);
}

GalaxySpec fit_galaxy(const Fit *fit, const GalaxySpec *start) {
    Search search = {fit, start};
    gsl_multimin_function function = {cost_at, fit->knob_count, &search};
    double origin[MOST_FITTED] = {0}, steps[MOST_FITTED];
    gsl_vector_view place = gsl_vector_view_array(origin, fit->knob_count),
                    step = gsl_vector_view_array(steps, fit->knob_count);
    gsl_vector_set_all(&step.vector, FIRST_STEP);
    gsl_multimin_fminimizer *simplex =
        gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, fit->knob_count);
    gsl_multimin_fminimizer_set(simplex, &function, &place.vector, &step.vector);
    for (size_t i = 0; i < MOST_STEPS_PER_KNOB * fit->knob_count; i++)
        if (gsl_multimin_fminimizer_iterate(simplex) || simplex->size < LAST_STEP)
            break;
    const GalaxySpec best = spec_at(&search, simplex->x);
    gsl_multimin_fminimizer_free(simplex);
    return best;
}
