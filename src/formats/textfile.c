#include "formats/textfile.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/phrase.h"

static bool check_file(const char *path, size_t most_bytes, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_input(error, "cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode))
        return error_input(error, "cannot read %s: it is not a file", path);
    if ((size_t)status.st_size > most_bytes)
        return error_input(error, "%s has %s, and the limit is %s; split it", path,
                           phrase_bytes((double)status.st_size).text,
                           phrase_bytes((double)most_bytes).text);
    return true;
}

TextFile *textfile_name_only(const char *path, size_t most_bytes, GError **error) {
    return check_file(path, most_bytes, error)
               ? g_memdup2(&(TextFile){g_strdup(path), .bytes = NULL}, sizeof(TextFile))
               : NULL;
}

TextFile *textfile_read_bytes(const char *path, size_t most_bytes, GError **error) {
    g_autoptr(TextFile) file = textfile_name_only(path, most_bytes, error);
    g_autoptr(GError) cause = NULL;
    if (!file)
        return NULL;
    if (!g_file_get_contents(path, &file->bytes, &file->byte_count, &cause)) {
        error_input(error, "%s", cause->message);
        return NULL;
    }
    file->text = file->bytes + (strncmp(file->bytes, "\ufeff", 3) == 0 ? 3 : 0);
    file->end = file->bytes + file->byte_count;
    file->line_end = memchr(file->bytes, '\n', file->byte_count) ? '\n' : '\r';
    return g_steal_pointer(&file);
}

TextFile *textfile_read(const char *path, size_t most_bytes, GError **error) {
    g_autoptr(TextFile) file = textfile_read_bytes(path, most_bytes, error);
    const char *invalid = NULL;
    if (file && !g_utf8_validate_len(file->bytes, file->byte_count, &invalid)) {
        error_input(error, "this is not UTF-8 text; save the file with the UTF-8 encoding");
        textfile_blame(file, invalid, error);
        return NULL;
    }
    return g_steal_pointer(&file);
}

const char *textfile_next_line(const TextFile *file, const char *at) {
    const char *end = memchr(at, file->line_end, file->end - at);
    return end ? end + 1 : file->end;
}

bool textfile_blame(const TextFile *file, const char *at, GError **error) {
    size_t line = 1;
    for (const char *c = file->text; c < at; c++)
        line += *c == file->line_end;
    return error_prefix(error, "%s:%zu: ", file->path, line);
}

void textfile_free(TextFile *file) {
    g_free(file->path);
    g_free(file->bytes);
    g_free(file);
}
