/* Study files: reading one, and writing the text of one. */
#pragma once

#include "study/study.h"

Study *study_read(const char *path, const Kind *const *kinds, GError **error);

/* The keys that the user gave, as a study file. */
char *study_spell(const Study *study);

/* A study of one kind with every key commented out at its default, each under its help. */
char *study_template(const Kind *kind);
