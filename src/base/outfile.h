/* Output that appears whole or not at all: it is written beside its destination under a hidden
 * name, flushed to the disk, and renamed. */
#pragma once

#include "base/error.h"

typedef struct OutFile OutFile;

/* "-" is standard output, which is written as it comes. */
OutFile *outfile_open(const char *path, GError **error);

/* The same, with the hidden file in another folder, if that is on the same disk. */
OutFile *outfile_open_by_way_of(const char *path, const char *folder, GError **error);

/* A working file in `folder`, which is never committed. */
OutFile *outfile_open_scratch(const char *folder, GError **error);

/* The destination, as messages should name it. */
const char *outfile_name(const OutFile *file);

/* The hidden file, or NULL for standard output. A library that opens it itself reports what it
 * writes with outfile_grew(). */
const char *outfile_working_path(const OutFile *file);
void outfile_grew(OutFile *file, size_t bytes);

bool outfile_write(OutFile *file, const void *bytes, size_t size, GError **error);

/* Sets the error for a failed system call on this file, and returns false. */
bool outfile_fail(const OutFile *file, int errno_value, GError **error);

/* Flushes and closes. Finish every output before committing any, so that a late failure leaves
 * all earlier files as they were. */
bool outfile_finish(OutFile *file, GError **error);
bool outfile_commit(OutFile *file, GError **error);

/* Removes the hidden file unless it was committed. */
void outfile_free(OutFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutFile, outfile_free)

/* Removes every hidden file. For a signal handler that then ends the program. */
void outfile_abandon_all(void);
