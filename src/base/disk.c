#include "base/disk.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include "base/phrase.h"

typedef struct {
    dev_t device;
    char *folder;
    double bytes;
} Share;

struct DiskBudget {
    GArray *shares;
};

bool disk_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void clear_share(void *share) {
    g_free(((Share *)share)->folder);
}

DiskBudget *disk_budget_new(void) {
    DiskBudget *budget = g_new(DiskBudget, 1);
    budget->shares = g_array_new(FALSE, FALSE, sizeof(Share));
    g_array_set_clear_func(budget->shares, clear_share);
    return budget;
}

void disk_budget_free(DiskBudget *budget) {
    g_array_unref(budget->shares);
    g_free(budget);
}

void disk_budget_add(DiskBudget *budget, const char *path, double bytes) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return;
    for (size_t i = 0; i < budget->shares->len; i++) {
        Share *share = &g_array_index(budget->shares, Share, i);
        if (share->device == status.st_dev) {
            share->bytes += bytes;
            return;
        }
    }
    const Share share = {status.st_dev, g_path_get_dirname(path), bytes};
    g_array_append_val(budget->shares, share);
}

bool disk_budget_check(const DiskBudget *budget, GError **error) {
    for (size_t i = 0; i < budget->shares->len; i++) {
        const Share *share = &g_array_index(budget->shares, Share, i);
        struct statvfs disk;
        /* Some network file systems report no size at all. */
        if (statvfs(share->folder, &disk) != 0 || disk.f_blocks == 0)
            continue;
        const double room = (double)disk.f_bavail * (double)disk.f_frsize;
        if (share->bytes > room)
            return error_input(
                error,
                "this job needs about %s of disk space in the folder '%s', which has %s "
                "free; use coarser steps or fewer fields, or write to another disk",
                phrase_bytes(share->bytes).text, share->folder, phrase_bytes(room).text);
    }
    return true;
}
