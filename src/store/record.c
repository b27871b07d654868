#include "store/record.h"

#include <libdeflate.h>
#include <string.h>

typedef struct {
    uint32_t field, tile;
    uint64_t rows, size;
} ChunkHead;

static uint32_t checksum_of(const char *bytes, size_t size) {
    return libdeflate_crc32(0, bytes + sizeof(uint32_t), size - sizeof(uint32_t));
}

void record_append(GString *bytes, RecordHead head, const Chunk *chunks, size_t count) {
    const size_t start = bytes->len;
    head.size = sizeof head;
    for (size_t i = 0; i < count; i++)
        head.size += sizeof(ChunkHead) + chunks[i].size;
    char *at =
        mempcpy(g_string_set_size(bytes, start + head.size)->str + start, &head, sizeof head);
    for (const Chunk *chunk = chunks; chunk < chunks + count; chunk++) {
        at = mempcpy(
            at,
            &(ChunkHead){(uint32_t)chunk->field, (uint32_t)chunk->tile, chunk->rows, chunk->size},
            sizeof(ChunkHead));
        at = chunk->size ? mempcpy(at, chunk->bytes, chunk->size) : at;
    }
    head.checksum = checksum_of(bytes->str + start, head.size);
    memcpy(bytes->str + start, &head, sizeof head);
}

bool record_is_whole(const char *bytes) {
    RecordHead head;
    memcpy(&head, bytes, sizeof head);
    return head.checksum == checksum_of(bytes, head.size);
}

void record_read_chunks(const char *bytes, GArray *chunks) {
    RecordHead head;
    memcpy(&head, bytes, sizeof head);
    for (const char *at = bytes + sizeof head; at < bytes + head.size;) {
        ChunkHead chunk;
        memcpy(&chunk, at, sizeof chunk);
        g_array_append_vals(chunks,
                            &(Chunk){chunk.field, chunk.tile, chunk.rows,
                                     g_memdup2(at + sizeof chunk, chunk.size), chunk.size},
                            1);
        at += sizeof chunk + chunk.size;
    }
}
