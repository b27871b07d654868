/* Picking runs by their swept values, as `--select model=game,height=10` does. */
#pragma once

#include "study/study.h"

/* The indices (size_t, rising) of the runs that match. `text` may be NULL, for all runs, and may
 * name `run` itself. It fails if it matches none. */
GArray *selection_find(const Section *section, const char *text, GError **error);

/* The same for the kind's frames, of which there is one if it has no such key. selection_find()
 * passes over the term that picks them. */
GArray *selection_find_frames(const Section *section, const char *text, GError **error);

/* Keeps at most `most` runs, evenly spread from the first to the last. */
void selection_thin(GArray *runs, size_t most);

bool selection_has(const GArray *runs, size_t run);

/* Where a run stands in a selection; its length if the run is not there. */
size_t selection_position(const GArray *runs, size_t run);

/* Of LABEL[KEY=VALUE,…]: the section, and in `terms` what the brackets hold, or NULL without any.
 */
const Section *selection_split(const Study *study, const char *text, char **terms, GError **error);
