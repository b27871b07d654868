/* Cursor steps that the parsers of numbers and times share. Each moves only if it matches. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

static inline bool scan_is_digit(char c) {
    return (unsigned)(c - '0') < 10;
}

/* `word` must be in lower case, and matches either case. */
static inline bool scan_word(const char **at, const char *word) {
    const char *c = *at;
    for (; *word; word++, c++)
        if ((*c >= 'A' && *c <= 'Z' ? *c + 32 : *c) != *word)
            return false;
    *at = c;
    return true;
}

static inline bool scan_spaces(const char **at) {
    const char *start = *at;
    while (scan_word(at, " ") || scan_word(at, "\t") || scan_word(at, "\u00a0") ||
           scan_word(at, "\u202f"))
        ;
    return *at != start;
}

/* -1, +1, or 0 where there is no sign. */
static inline int scan_sign(const char **at) {
    if (scan_word(at, "-") || scan_word(at, "−") || scan_word(at, "–"))
        return -1;
    return scan_word(at, "+");
}

/* Appends up to `most` digits to `value`, and returns how many it took. */
static inline int scan_digits(const char **at, int most, uint64_t *value) {
    int count = 0;
    const char *c = *at;
    uint64_t sum = *value;
    for (; count < most && scan_is_digit(*c); count++)
        sum = sum * 10 + (uint64_t)(*c++ - '0');
    *at = c;
    *value = sum;
    return count;
}

static inline bool scan_end(const char **at) {
    if (**at)
        scan_spaces(at);
    return **at == '\0';
}
