/* Euler poles as CSV: a plate, a latitude, a longitude and a rate in degrees per million years. */
#pragma once

#include "formats/textfile.h"
#include "plates/model.h"

/* An array of Plate, whose texts are interned. */
GArray *poles_file_read(const TextFile *file, GError **error);
