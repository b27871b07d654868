/* Looking up what the user typed in a list of names, and advice when it is not there. */
#pragma once

#include "base/error.h"

/* Equal but for letter case, and for spaces or hyphens in place of underscores. */
bool names_equal(const char *a, const char *b);

/* The index of `typed` in a NULL-terminated list, or -1. */
int names_find(const char *const *names, const char *typed);

/* The name that `typed` most likely stands for, or NULL if none is close. */
const char *names_nearest(const char *const *names, const char *typed);

/* Like names_find(), with an error that offers the nearest name, or else all of them. `what` is
 * the sort of thing that the names stand for. */
int names_choose(const char *const *names, const char *typed, const char *what, GError **error);

/* A growing NULL-terminated list that owns its strings. */
GPtrArray *names_new(void);
const char *const *names_of(const GPtrArray *list);

/* Adds a copy, unless the list has it. */
void names_add(GPtrArray *list, const char *name);

/* "x, y, z" */
char *names_join(const char *const *names);
