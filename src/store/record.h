/* The chunks of some tasks of one run as bytes: what a journal holds, and what ranks send. */
#pragma once

#include <stdint.h>

#include "store/sink.h"

typedef struct {
    uint32_t checksum; /* of all that follows it */
    uint32_t is_last;  /* of its run */
    uint64_t size;     /* with this head */
    uint64_t run;      /* numbered through the study's sections */
    uint64_t first_task, end_task;
} RecordHead;

/* The head's checksum and size are filled in. */
void record_append(GString *bytes, RecordHead head, const Chunk *chunks, size_t count);

/* `bytes` has as many as its head says. */
bool record_is_whole(const char *bytes);

/* Appends copies. */
void record_read_chunks(const char *bytes, GArray *chunks);
