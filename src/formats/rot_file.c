#include "formats/rot_file.h"

#include <string.h>

#include "base/parse_number.h"
#include "base/scan.h"

enum { COMMENT_ID = 999, MOST_TITLE_LINES = 200 };

static bool ends_field(const char **at) {
    return scan_spaces(at) || strchr("\r\n!#@", **at);
}

static bool scan_id(const char **at, int *id) {
    uint64_t digits = 0;
    const bool found = scan_digits(at, 12, &digits) > 0 && digits <= G_MAXINT32;
    *id = (int)MIN(digits, G_MAXINT32);
    return found && ends_field(at);
}

static bool scan_field(const char **at, double *value) {
    const int sign = scan_sign(at);
    if (!scan_decimal(at, value) || !ends_field(at))
        return false;
    *value *= sign < 0 ? -1 : 1;
    return true;
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_pole(const char *at, Pole *pole) {
    if (!scan_id(&at, &pole->moving))
        return "the moving plate is not a whole number followed by a space";
    if (pole->moving == COMMENT_ID)
        return NULL;
    if (!scan_field(&at, &pole->age_myr) || !scan_field(&at, &pole->latitude_deg) ||
        !scan_field(&at, &pole->longitude_deg) || !scan_field(&at, &pole->angle_deg))
        return "the moving plate must be followed by four numbers between spaces: age, latitude, "
               "longitude and angle";
    if (!scan_id(&at, &pole->fixed))
        return "the line is cut short, or its sixth field is not the whole number of the fixed "
               "plate";
    if (fabs(pole->latitude_deg) > 90 || fabs(pole->longitude_deg) > 360)
        return "the pole's latitude or longitude is out of range";
    if (fabs(pole->age_myr) > 1e5 || fabs(pole->angle_deg) > 1e6)
        return "the age or the angle is out of range";
    return pole->moving == pole->fixed ? "a plate cannot move relative to itself" : NULL;
}

/* A file that ends inside the id of the fixed plate would name another one. */
static bool ends_inside_id(const TextFile *file, const GArray *poles, const Pole *pole) {
    const Pole *before = poles->len ? &g_array_index(poles, Pole, poles->len - 1) : NULL;
    for (int id = before && before->moving == pole->moving ? before->fixed / 10 : 0; id > 0;
         id /= 10)
        if (id == pole->fixed && scan_is_digit(file->end[-1]))
            return true;
    return false;
}

bool rot_file_read(const TextFile *file, GArray *poles, GArray *findings, GError **error) {
    const guint first_pole = poles->len, first_finding = findings->len;
    const bool is_text = !memchr(file->text, '\0', file->end - file->text);
    int number = 1;
    for (const char *line = file->text, *next = NULL; line < file->end && is_text;
         line = next, number++) {
        const char *at = line;
        next = textfile_next_line(file, line);
        scan_spaces(&at);
        /* Words above the first pole are a title. */
        if (strchr("\r\n!#@>\x1a", *at) || (poles->len == first_pole && number < MOST_TITLE_LINES &&
                                            !scan_is_digit(*at) && !strchr("-+.\"", *at)))
            continue;
        Pole pole = {.file = file->path, .line = number};
        const char *fault = read_pole(at, &pole);
        if (!fault && next == file->end && ends_inside_id(file, poles, &pole))
            fault = "the file seems to be cut short inside the id of the fixed plate";
        if (fault)
            g_array_append_vals(
                findings,
                &(Finding){FINDING_BAD_LINE, NO_PLATE, NAN, NAN, NAN, file->path, number, fault},
                1);
        else if (pole.moving != COMMENT_ID)
            g_array_append_val(poles, pole);
    }
    if (poles->len > first_pole)
        return true;
    const Finding *finding =
        findings->len > first_finding ? &g_array_index(findings, Finding, first_finding) : NULL;
    return finding ? error_input(error, "%s:%d: this is no GPlates rotation file: %s", file->path,
                                 finding->line, finding->text)
                   : error_input(error,
                                 "%s is no GPlates rotation file: it has no plain text line of the "
                                 "form 'moving age latitude longitude angle fixed'",
                                 file->path);
}
