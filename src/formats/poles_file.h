/* Euler poles as CSV: a plate, a latitude, a longitude and a rate in degrees per million years. */
#pragma once

#include "formats/textfile.h"
#include "plates/model.h"

typedef struct {
    GArray *plates;      /* of Plate */
    GStringChunk *texts; /* their codes and names */
} PolesFile;

PolesFile *poles_file_read(const TextFile *file, GError **error);
void poles_file_free(PolesFile *poles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PolesFile, poles_file_free)
