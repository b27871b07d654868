/* What a study will store: the layout of each group, and which fields each file is asked for. */
#pragma once

#include "study/study.h"

/* One group of the results file: the runs of a section that share a shape. */
typedef struct {
    const Section *section;
    size_t shape, run_count;
    char *path;
    Schema *schema;
} Layout;

typedef struct {
    const Study *study;
    GPtrArray *layouts; /* by section, then by shape */
} Plan;

/* Prepares one run of every shape, so most bad input is found here. */
Plan *plan_new(const Study *study, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The kind's own fields and the run's status. They come first in its layout's schema, in the same
 * order. */
Schema *plan_prepare_run(const Run *run, const void **job, GError **error);

/* Adds `run` and the swept keys as coordinates. A shape of -1 stands for all runs, and adds the
 * shape of each. */
void plan_add_run_coordinates(Schema *schema, const Section *section, gssize shape);

/* A request for a field or a set by name, or for the default set if the name is NULL. */
typedef struct {
    const Section *section;
    const char *name;
    const GArray *runs; /* a selection, or NULL for all */
} Need;

/* An array of Need. */
typedef GArray Needs;

Needs *needs_new(void);
void needs_add(Needs *needs, const Section *section, const char *name, const GArray *runs);

#define ANY_RUN G_MAXSIZE

/* Sets the flag of each field in the layout that `run` must give, and leaves the others. */
void needs_mark(const Needs *needs, const Layout *layout, size_t run, bool *wanted);

/* The same, in a new array. */
bool *needs_flags(const Needs *needs, const Layout *layout, size_t run);

/* Whether a file made for `stored` holds all that `needs` asks for. */
bool needs_are_met(const Needs *needs, const Needs *stored, const Plan *plan);

/* About the size of a results file made for these needs. */
double needs_bytes(const Needs *needs, const Plan *plan);

/* Whether the layout has a field or set of this name; `by_default` asks for one in the default set.
 */
bool layout_offers(const Layout *layout, const char *name, bool by_default);
