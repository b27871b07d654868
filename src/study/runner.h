/* The run loop. Runs and their tasks are computed on all threads, and their chunks reach the
 * writers in one fixed order: by section, run, stage and task. */
#pragma once

#include "base/outfile.h"
#include "base/progress.h"
#include "study/plan.h"

/* A results file to write, and what it is to hold. */
typedef struct {
    OutFile *file;
    const Needs *needs;
    bool is_scratch;
} Target;

/* Computes each needed field once, whichever targets take it. `progress` may be NULL. */
bool runner_run(const Plan *plan, const Target *targets, size_t target_count, ProgressFunc progress,
                GError **error);
