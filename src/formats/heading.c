#include "formats/heading.h"

#include <string.h>

#include "base/names.h"

/* `unit`, if given, gets what is in the brackets. */
static bool matches(const char *heading, const char *const *names, char **unit) {
    g_autofree char *plain = g_utf8_normalize(heading, -1, G_NORMALIZE_NFKC);
    char *bracket = plain + strcspn(plain, "([");
    if (unit)
        *unit = g_strstrip(*bracket ? g_strndup(bracket + 1, strcspn(bracket + 1, ")]"))
                                    : g_strdup(""));
    *bracket = '\0';
    return names_find(names, g_strstrip(plain)) >= 0;
}

bool heading_among(const char *const *cells, const char *const *names) {
    for (; *cells; cells++)
        if (matches(*cells, names, NULL))
            return true;
    return false;
}

bool heading_find(const char *const *header, const char *const *names, const char *const *units,
                  int *column, GError **error) {
    int found = NO_COLUMN;
    *column = NO_COLUMN;
    for (int i = 0; header[i]; i++) {
        g_autofree char *unit = NULL;
        if (!matches(header[i], names, &unit))
            continue;
        if (found != NO_COLUMN)
            return error_input(error, "both '%s' and '%s' give the %s; rename or remove one",
                               header[found], header[i], names[0]);
        if (*unit && names_find(units, unit) < 0)
            return error_input(error, "the column '%s' is not in %s; convert it, or rename it",
                               header[i], units[0]);
        found = i;
    }
    *column = found;
    return true;
}

bool heading_is_unit(const char *cell, const char *const *units) {
    g_autofree char *plain = g_strstrip(g_strdelimit(g_strdup(cell), "()[]", ' '));
    return strcmp(plain, "-") == 0 || names_find(units, plain) >= 0;
}
