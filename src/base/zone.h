/* Time zones: IANA names, fixed offsets, and the two solar clocks. Safe to share among threads. */
#pragma once

#include "base/error.h"

typedef enum { ZONE_CIVIL, ZONE_MEAN_SOLAR, ZONE_APPARENT_SOLAR } ZoneType;

typedef struct Zone Zone;

/* Letter case is free, and UTC+3 is three hours east. A zone lives as long as the program. */
const Zone *zone_find(const char *name, GError **error);

const Zone *zone_fixed(double offset_s);

ZoneType zone_type(const Zone *zone);

/* The usual spelling, which zone_find() accepts. */
const char *zone_name(const Zone *zone);

/* What the clock is ahead of UTC at an instant. Zero for the solar clocks. */
double zone_offset_s(const Zone *zone, double utc_s);

/* The offset in force for a clock reading. Returns how often the clock shows that reading: 0 (the
 * offset is then NaN), 1, or 2 (the offset is the first one's). */
int zone_resolve(const Zone *zone, double local_s, double *offset_s);

/* The release of the IANA database on this machine. */
const char *zone_database_version(void);
