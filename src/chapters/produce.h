/* From a study, or from stored results, to the files that the user asked for. Either all of them
 * appear, or none does and earlier files stay as they were. */
#pragma once

#include "chapters/output.h"

/* `study_path` is the study's own file, or NULL. `progress` may be NULL. A check that fails is an
 * error only after every output is written. */
bool produce_from_study(const Study *study, const char *study_path, const Request *request,
                        ProgressFunc progress, GError **error);

bool produce_from_results(const Study *study, Results *results, const Request *request,
                          ProgressFunc progress, GError **error);
