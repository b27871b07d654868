/* What the files of the journal share. */
#pragma once

#include "store/journal.h"

typedef struct {
    char *path;
    int fd;
    uint64_t end; /* of its last whole record */
} JournalFile;

typedef struct {
    uint64_t offset;
    uint32_t before; /* as `latest` */
    uint32_t end_task : 31, is_last : 1;
} JournalEntry;

struct Journal {
    char *folder;
    GArray
        *files; /* the first is this process's own, and any others are the shards in their order */
    size_t run_count, finished;
    uint32_t *latest; /* by run: 1 more than the index of its last entry, or 0 */
    GArray *entries;
    gint64 synced_us;
    bool is_empty; /* its own file, which is no shard, is not worth keeping */
    SendFunc send;
    GMutex lock;
};

void journal_note(Journal *journal, const RecordHead *head, uint64_t offset);

/* The record at an offset, whose end may not pass `end`; false if it is not whole. */
bool journal_read(const JournalFile *file, uint64_t offset, uint64_t end, GString *record);

bool journal_write(JournalFile *file, const char *bytes, size_t size, GError **error);
