/* Opening a journal: its locks, what it was made for, and which shards it has.
 *
 * The folder holds `runs`, or `shard-K-of-N` for each shard. Each starts with a record of the
 * fingerprint. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/names.h"
#include "base/phrase.h"
#include "store/journal_private.h"

static Phrase name_of(Shard shard) {
    return shard.count ? phrase_printf("shard-%zu-of-%zu", shard.number, shard.count)
                       : phrase_printf("runs");
}

static JournalFile *open_locked(Journal *journal, Shard shard, bool creates, GError **error) {
    char *path = g_build_filename(journal->folder, name_of(shard).text, NULL);
    JournalFile *file = &g_array_index(g_array_set_size(journal->files, journal->files->len + 1),
                                       JournalFile, journal->files->len - 1);
    *file = (JournalFile){path, -1, 0};
    /* A process that is just finishing may remove the file, or the folder, under our hands. */
    for (int tries = 0; tries < 5; tries++) {
        struct stat status;
        const int fd = !creates || mkdir(journal->folder, 0777) == 0 || errno == EEXIST
                           ? open(path, O_RDWR | O_CLOEXEC | (creates ? O_CREAT : 0), 0666)
                           : -1;
        const bool is_taken = fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (fd >= 0 && !is_taken && fstat(fd, &status) == 0 && status.st_nlink > 0) {
            file->fd = fd;
            return file;
        }
        if (fd >= 0)
            close(fd);
        if (is_taken) {
            error_failed(
                error,
                "another process is working on %s; wait for it, or choose another folder with -o",
                path);
            return NULL;
        }
    }
    error_failed(error, "cannot write %s: %s", path, g_strerror(errno));
    return NULL;
}

/* Returns what the file's work was made for, or NULL if it holds none. Its records are noted only
 * if that is as expected. */
static char *scan(Journal *journal, JournalFile *file, const char *expected) {
    const uint64_t size = (uint64_t)lseek(file->fd, 0, SEEK_END);
    g_autoptr(GString) record = g_string_new("");
    g_autoptr(GArray) chunks = chunks_new();
    if (journal_read(file, 0, size, record))
        record_read_chunks(record->str, chunks);
    file->end = record->len;
    if (chunks->len != 1 || !journal_read(file, file->end, size, record))
        return NULL;
    char *fingerprint =
        g_strndup(g_array_index(chunks, Chunk, 0).bytes, g_array_index(chunks, Chunk, 0).size);
    for (; g_str_equal(fingerprint, expected) && journal_read(file, file->end, size, record);
         file->end += record->len) {
        RecordHead head;
        memcpy(&head, record->str, sizeof head);
        if (head.run >= journal->run_count)
            break;
        journal_note(journal, &head, file->end);
    }
    return fingerprint;
}

/* What the first line that differs is about. */
static char *difference(const char *one, const char *two) {
    size_t line = 0;
    for (size_t i = 0; one[i] && one[i] == two[i]; i++)
        line = one[i] == '\n' ? i + 1 : line;
    const char *longer = two[line] ? two + line : one + line;
    return g_strndup(longer, strcspn(longer, ":"));
}

/* With `all`, the files and the folder; else only what a killed process of the same name left. */
static void remove_files(const Journal *journal, const JournalFile *file, bool all) {
    g_autoptr(GDir) folder = g_dir_open(journal->folder, 0, NULL);
    g_autofree char *name = g_path_get_basename(file->path),
                    *states = g_strconcat(name, ".state-", NULL);
    const bool is_alone = g_str_equal(name, name_of((Shard){0}).text);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(journal->folder, entry, NULL);
        if ((all && (g_str_has_prefix(entry, states) ||
                     (journal->files->len > 1 && g_str_has_prefix(entry, "shard-")))) ||
            (is_alone && g_str_has_suffix(entry, ".part")))
            (void)unlink(path);
    }
    if (all && unlink(file->path) == 0)
        (void)rmdir(journal->folder);
}

static bool open_own(Journal *journal, const JournalSpec *spec, GError **error) {
    JournalFile *file = open_locked(journal, spec->shard, true, error);
    g_autofree char *found = file ? scan(journal, file, spec->fingerprint) : NULL;
    if (!file)
        return false;
    const bool is_same = g_strcmp0(found, spec->fingerprint) == 0;
    g_autofree char *changed = found && !is_same ? difference(found, spec->fingerprint) : NULL;
    if (changed || (found && spec->mode != JOURNAL_RESUME)) {
        return changed
                   ? error_input(error,
                                 "%s holds work from an earlier start, but %s has changed since; "
                                 "undo that and add --resume, or delete %s to start again",
                                 file->path, changed, journal->folder)
                   : error_input(error,
                                 "%s holds work from an earlier start, with %s finished runs; "
                                 "continue with `orrery run --resume`, or delete %s to start again",
                                 file->path, phrase_count((double)journal->finished).text,
                                 journal->folder);
    }
    remove_files(journal, file, false);
    journal->is_empty = !found && !spec->shard.count;
    g_autoptr(GString) head = g_string_new("");
    if (!is_same)
        record_append(head, (RecordHead){0},
                      &(Chunk){.bytes = (void *)spec->fingerprint, strlen(spec->fingerprint)}, 1);
    file->end = is_same ? file->end : 0;
    return (ftruncate(file->fd, (off_t)file->end) == 0 ||
            error_failed(error, "cannot write %s: %s", file->path, g_strerror(errno))) &&
           journal_write(file, head->str, head->len, error);
}

/* How many the study was cut into. */
static bool count_shards(const Journal *journal, size_t *count, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(journal->folder, 0, NULL);
    g_autoptr(GRegex) pattern = g_regex_new("^shard-[0-9]+-of-([0-9]{1,5})$", G_REGEX_RAW, 0, NULL);
    g_autofree char *first = NULL;
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        if (!g_regex_match(pattern, entry, 0, NULL))
            continue;
        const size_t of = g_ascii_strtoull(strrchr(entry, '-') + 1, NULL, 10);
        if (first && of != *count)
            return error_input(
                error,
                "%s and %s in %s do not belong together; remove the shards of one of the two",
                first, entry, journal->folder);
        first = first ? first : g_strdup(entry);
        *count = of;
    }
    return *count > 0 ||
           error_input(
               error,
               "there are no shards in %s; run them with --shard K/N, and give merge the same -o",
               journal->folder);
}

static bool open_shard(Journal *journal, const JournalSpec *spec, Shard shard, GError **error) {
    g_autofree char *path = g_build_filename(journal->folder, name_of(shard).text, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return error_input(error, "shard %zu/%zu is missing: there is no %s", shard.number,
                           shard.count, path);
    JournalFile *file = open_locked(journal, shard, false, error);
    g_autofree char *found = file ? scan(journal, file, spec->fingerprint) : NULL;
    if (!file)
        return false;
    g_autofree char *changed = found && strcmp(found, spec->fingerprint) != 0
                                   ? difference(found, spec->fingerprint)
                                   : NULL;
    if (changed)
        return error_input(error, "shard %zu/%zu is foreign: %s differs from what %s was made with",
                           shard.number, shard.count, changed, path);
    /* A copy of another shard would show here too. */
    for (size_t run = shard.number - 1; run < journal->run_count; run += shard.count)
        if (!journal_has_finished(journal, run) ||
            journal->finished > (journal->run_count / shard.count) * shard.number +
                                    MIN(shard.number, journal->run_count % shard.count))
            return error_input(error,
                               "shard %zu/%zu is not finished: %s lacks some of its runs; continue "
                               "it with --shard %zu/%zu --resume",
                               shard.number, shard.count, path, shard.number, shard.count);
    return true;
}

static void close_file(void *data) {
    JournalFile *file = data;
    if (file->fd >= 0)
        close(file->fd);
    g_free(file->path);
}

Journal *journal_new_sender(SendFunc send) {
    Journal *journal = g_new0(Journal, 1);
    journal->send = send;
    journal->files = g_array_new(FALSE, TRUE, sizeof(JournalFile));
    journal->entries = g_array_new(FALSE, FALSE, sizeof(JournalEntry));
    g_array_set_clear_func(journal->files, close_file);
    g_mutex_init(&journal->lock);
    return journal;
}

Journal *journal_open(const JournalSpec *spec, GError **error) {
    g_autoptr(Journal) journal = journal_new_sender(NULL);
    journal->folder = g_strdup(spec->folder);
    journal->run_count = spec->run_count;
    journal->latest = g_new0(uint32_t, spec->run_count);
    journal->synced_us = g_get_monotonic_time();
    size_t shards = 0;
    if ((spec->mode == JOURNAL_MERGE && !count_shards(journal, &shards, error)) ||
        !open_own(journal, spec, error))
        return NULL;

    for (size_t number = 1; number <= shards; number++)
        if (!open_shard(journal, spec, (Shard){number, shards}, error))
            return NULL;
    return g_steal_pointer(&journal);
}

void journal_discard(Journal *journal) {

    remove_files(journal, &g_array_index(journal->files, JournalFile, 0), true);
    g_array_set_size(journal->files, 0);
}

void journal_free(Journal *journal) {
    if (journal->is_empty && journal->files->len) {
        g_array_set_size(journal->files, 1);
        journal_discard(journal);
    }
    g_array_unref(journal->files);
    g_array_unref(journal->entries);
    g_mutex_clear(&journal->lock);
    g_free(journal->latest);
    g_free(journal->folder);
    g_free(journal);
}
