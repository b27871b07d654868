#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The disk starts on the data at one interval, so that the final flush has little left to do. What
 * lies further back than the other leaves the page cache, whose pages are then used again. */
enum { WRITEBACK_BYTES = 8 << 20, CACHED_BYTES = 96 << 20 };

/* Entries are only ever added, so a signal handler can walk the list at any moment. */
typedef struct Hidden {
    struct Hidden *next;
    char *path;
    atomic_bool exists;
} Hidden;

static _Atomic(Hidden *) hidden_files;

struct OutFile {
    char *name;
    char *destination; /* with links resolved; NULL for scratch and standard output */
    Hidden *hidden;    /* NULL for standard output */
    int fd;
    size_t written, started; /* bytes */
};

bool outfile_fail(const OutFile *file, int errno_value, GError **error) {
    return error_failed(error, "cannot write %s: %s", file->name, g_strerror(errno_value));
}

static bool open_hidden(OutFile *file, const char *folder, int mode, GError **error) {
    char *path = g_build_filename(folder, ".orrery-XXXXXX.part", NULL);
    file->fd = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, mode);
    if (file->fd < 0) {
        const int cause = errno;
        g_free(path);
        return cause == ENOENT
                   ? error_failed(error, "cannot write %s: the folder %s does not exist",
                                  file->name, folder)
                   : outfile_fail(file, cause, error);
    }
    file->hidden = g_new(Hidden, 1);
    *file->hidden = (Hidden){hidden_files, path, true};
    while (!atomic_compare_exchange_weak(&hidden_files, &file->hidden->next, file->hidden))
        ;
    return true;
}

static OutFile *outfile_new(char *name) {
    OutFile *file = g_new0(OutFile, 1);
    file->name = name;
    file->fd = -1;
    return file;
}

static bool open_beside(OutFile *file, const char *path, const char *by_way_of, GError **error) {
    struct stat old, here, there;
    const bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode))
        return error_failed(error, "cannot write %s: it is %s", path,
                            S_ISDIR(old.st_mode) ? "a folder" : "not a regular file");
    if (replaces && access(path, W_OK) != 0)
        return outfile_fail(file, errno, error);
    file->destination = replaces ? realpath(path, NULL) : g_strdup(path);
    if (!file->destination)
        return outfile_fail(file, errno, error);
    g_autofree char *folder = g_path_get_dirname(file->destination);
    const bool is_near = by_way_of && stat(folder, &here) == 0 && stat(by_way_of, &there) == 0 &&
                         here.st_dev == there.st_dev;
    if (!open_hidden(file, is_near ? by_way_of : folder, 0666, error))
        return false;
    if (replaces)
        (void)fchmod(file->fd, (old.st_mode & 0777) | 0600); /* some file systems have no modes */
    return true;
}

OutFile *outfile_open(const char *path, GError **error) {
    return outfile_open_by_way_of(path, NULL, error);
}

OutFile *outfile_open_by_way_of(const char *path, const char *folder, GError **error) {
    const bool standard = strcmp(path, "-") == 0;
    g_autoptr(OutFile) file = outfile_new(g_strdup(standard ? "standard output" : path));
    if (standard)
        file->fd = STDOUT_FILENO;
    return standard || open_beside(file, path, folder, error) ? g_steal_pointer(&file) : NULL;
}

OutFile *outfile_open_scratch(const char *folder, GError **error) {
    g_autoptr(OutFile) file = outfile_new(g_strconcat("a working file in ", folder, NULL));
    return open_hidden(file, folder, 0600, error) ? g_steal_pointer(&file) : NULL;
}

const char *outfile_name(const OutFile *file) {
    return file->name;
}

const char *outfile_working_path(const OutFile *file) {
    return file->hidden ? file->hidden->path : NULL;
}

void outfile_grew(OutFile *file, size_t bytes) {
    file->written += bytes;
    if (!file->destination || file->written - file->started < WRITEBACK_BYTES)
        return;
    (void)sync_file_range(file->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
    file->started = file->written;
    if (file->written > CACHED_BYTES)
        (void)posix_fadvise(file->fd, 0, (off_t)(file->written - CACHED_BYTES),
                            POSIX_FADV_DONTNEED);
}

bool outfile_write(OutFile *file, const void *bytes, size_t size, GError **error) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->fd, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return outfile_fail(file, errno, error);
        done += MAX(written, 0);
    }
    outfile_grew(file, size);
    return true;
}

bool outfile_finish(OutFile *file, GError **error) {
    if (!file->destination)
        return true;
    if (fsync(file->fd) != 0)
        return outfile_fail(file, errno, error);
    const int fd = file->fd;
    file->fd = -1;
    return close(fd) == 0 || outfile_fail(file, errno, error);
}

bool outfile_commit(OutFile *file, GError **error) {
    if (!file->destination)
        return true;
    if (rename(file->hidden->path, file->destination) != 0)
        return outfile_fail(file, errno, error);
    file->hidden->exists = false;
    return true;
}

static void remove_hidden(Hidden *hidden) {
    if (hidden->exists)
        unlink(hidden->path);
    hidden->exists = false;
}

void outfile_free(OutFile *file) {
    if (file->hidden) {
        remove_hidden(file->hidden);
        if (file->fd >= 0)
            close(file->fd);
    }
    g_free(file->name);
    g_free(file->destination);
    g_free(file);
}

void outfile_abandon_all(void) {
    for (Hidden *hidden = hidden_files; hidden; hidden = hidden->next)
        remove_hidden(hidden);
}
