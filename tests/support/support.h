/* What the test programs share: tolerances that fail on NaN, a scratch folder, running orrery and
 * other programs, and reading what they write. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* Runs the tests inside a new, empty folder. */
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);                        \
    }
#define T(name) cmocka_unit_test(name)

int enter_scratch(void **state);
int leave_scratch(void **state);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* The strings below last until the program ends. */
const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A path in the source tree. */
const char *source_path(const char *relative);

void write_file(const char *path, const char *text);
const char *read_file(const char *path);
bool same_bytes(const char *a, const char *b);

typedef struct {
    int status;
    const char *out, *err;
} Outcome;

/* A shell command, in which `orrery` is the program under test. */
Outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same for a command that must succeed without a word on standard error. Returns its output. */
const char *run(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The command must end with this status and a message that has `part` in it, and leave no file. */
void assert_refused(int status, const char *part, const char *command);

/* CSV without quoted cells. */
typedef struct {
    size_t rows;
    char **header, ***cells;
} Csv;

Csv csv_of(const char *text);
const char *cell(Csv csv, size_t row, const char *column);

/* NaN for an empty cell. */
double number(Csv csv, size_t row, const char *column);

/* All of a numeric dataset, read by HDF5 itself. */
const double *dataset(const char *path, const char *name, size_t *count);

/* Between two directions given in degrees. */
double separation_arcsec(double azimuth_a, double elevation_a, double azimuth_b,
                         double elevation_b);
