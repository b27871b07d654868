#include "base/names.h"

#include <string.h>

enum { LONGEST_NAME = 64 };

static char fold(char c) {
    if (c == '-' || c == ' ')
        return '_';
    return g_ascii_tolower(c);
}

bool names_equal(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int names_find(const char *const *names, const char *typed) {
    for (int i = 0; names[i]; i++)
        if (names_equal(names[i], typed))
            return i;
    return -1;
}

static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strnlen(b, LONGEST_NAME);
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (fold(a[i]) != fold(b[j - 1]));
            const size_t inserted = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, inserted);
        }
    }
    return row[length];
}

/* A start of a name ("lat") or its last part ("Berlin") counts as one slip. */
static size_t slips(const char *name, const char *typed) {
    if (strlen(typed) >= 3 && g_ascii_strncasecmp(name, typed, strlen(typed)) == 0)
        return 1;
    const size_t whole = edit_distance(name, typed);
    const char *slash = strrchr(name, '/');
    const size_t last_part = slash ? edit_distance(slash + 1, typed) + 1 : whole;
    return MIN(whole, last_part);
}

const char *names_nearest(const char *const *names, const char *typed) {
    const char *nearest = NULL;
    size_t least = MIN(strlen(typed) / 4, 2) + 2;
    for (; *names; names++) {
        const size_t distance = slips(*names, typed);
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

int names_choose(const char *const *names, const char *typed, const char *what, GError **error) {
    const int index = names_find(names, typed);
    if (index >= 0 || !error)
        return index;
    const char *nearest = names_nearest(names, typed);
    g_autofree char *all = names_join(names);
    if (nearest)
        error_input(error, "unknown %s '%.60s'; did you mean '%s'?", what, typed, nearest);
    else
        error_input(error, "unknown %s '%.60s'; choose from: %s", what, typed, all);
    return -1;
}

GPtrArray *names_new(void) {
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

const char *const *names_of(const GPtrArray *list) {
    return (const char *const *)list->pdata;
}

void names_add(GPtrArray *list, const char *name) {
    if (!g_strv_contains(names_of(list), name))
        g_ptr_array_add(list, g_strdup(name));
}

char *names_join(const char *const *names) {
    return g_strjoinv(", ", (char **)names);
}
