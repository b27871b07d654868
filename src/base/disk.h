/* Questions to the file system before any work starts. */
#pragma once

#include "base/error.h"

/* Whether two paths lead to one existing file. */
bool disk_same_file(const char *a, const char *b);

/* The bytes that a job will write, by file system. */
typedef struct DiskBudget DiskBudget;

DiskBudget *disk_budget_new(void);
void disk_budget_free(DiskBudget *budget);

/* `path` is an existing file, or NULL for bytes that go to no disk. */
void disk_budget_add(DiskBudget *budget, const char *path, double bytes);

bool disk_budget_check(const DiskBudget *budget, GError **error);
