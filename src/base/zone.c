#include "base/zone.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/format.h"
#include "base/names.h"
#include "base/parse_time.h"
#include "base/units.h"

/* GLib searches a zone's history from its start on every call, so the offset at 0 h UTC of each
 * day from 1800 to 2300 is remembered, plus CACHE_BIAS so that zero means "not yet known". */
enum { CACHE_FIRST_DAY = -62091, CACHE_DAYS = 182621, CACHE_BIAS = 1000000 };

struct Zone {
    ZoneType type;
    char *name;
    double offset_s;
    GTimeZone *rules; /* NULL for a fixed offset */
    atomic_int *cache;
};

static GRecMutex lock;
static GHashTable *zones; /* by every spelling that was asked for */
static GPtrArray *known_names;
static char database_version[16] = "unknown";

/* GLib opens any path and accepts any POSIX rule, so names come from the database's own index. */
static const char *const *zone_names(void) {
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&lock);
    if (known_names)
        return names_of(known_names);
    known_names = names_new();
    names_add(known_names, "mean-solar");
    names_add(known_names, "apparent-solar");
    const char *folder = g_getenv("TZDIR");
    g_autofree char *path =
        g_build_filename(folder ? folder : "/usr/share/zoneinfo", "tzdata.zi", NULL);
    g_autofree char *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL)) {
        char name[64], *rest = NULL;
        for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
            if (*line == '#')
                (void)sscanf(line, "# version %15s", database_version);
            else if ((*line == 'Z' && sscanf(line, "Z %63s", name) == 1) ||
                     (*line == 'L' && sscanf(line, "L %*s %63s", name) == 1))
                g_ptr_array_add(known_names, g_strdup(name));
        }
    }
    return names_of(known_names);
}

const char *zone_database_version(void) {
    zone_names();
    return database_version;
}

static Zone *zone_new(const char *typed, GError **error) {
    Zone zone = {.type = ZONE_CIVIL};
    if (names_equal(typed, "mean-solar")) {
        zone = (Zone){.type = ZONE_MEAN_SOLAR, .name = g_strdup("mean-solar")};
    } else if (names_equal(typed, "apparent-solar")) {
        zone = (Zone){.type = ZONE_APPARENT_SOLAR, .name = g_strdup("apparent-solar")};
    } else if (parse_offset(typed, &zone.offset_s)) {
        char offset[FORMAT_MAX] = "";
        if (zone.offset_s != 0)
            *format_offset(offset, zone.offset_s) = '\0';
        zone.name = g_strconcat("UTC", offset, NULL);
    } else {
        const char *const *names = zone_names();
        const int index = names_find(names, typed);
        zone.rules = index < 0 ? NULL : g_time_zone_new_identifier(names[index]);
        if (!zone.rules) {
            const char *nearest = names_nearest(names, typed);
            if (nearest)
                error_input(error, "unknown time zone '%.60s'; did you mean '%s'?", typed, nearest);
            else
                error_input(
                    error,
                    "unknown time zone '%.60s'; give an IANA name such as Europe/Berlin, an "
                    "offset such as +03:00, UTC, mean-solar or apparent-solar",
                    typed);
            return NULL;
        }
        zone.name = g_strdup(names[index]);
        zone.cache = g_new0(atomic_int, CACHE_DAYS);
    }
    return g_memdup2(&zone, sizeof zone);
}

const Zone *zone_find(const char *name, GError **error) {
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&lock);
    if (!zones)
        zones = g_hash_table_new(g_str_hash, g_str_equal);
    Zone *zone = g_hash_table_lookup(zones, name);
    if (!zone) {
        zone = zone_new(name, error);
        if (zone)
            g_hash_table_insert(zones, g_strdup(name), zone);
    }
    return zone;
}

const Zone *zone_fixed(double offset_s) {
    char name[FORMAT_MAX];
    *format_offset(name, offset_s) = '\0';
    return zone_find(name, NULL);
}

ZoneType zone_type(const Zone *zone) {
    return zone->type;
}

const char *zone_name(const Zone *zone) {
    return zone->name;
}

static int offset_by_rules(const Zone *zone, gint64 utc_s) {
    /* GLib's rules stop short of 2999, and the calendar repeats every 400 years. */
    const gint64 year_2900_s = 29348006400, cycle_s = (gint64)146097 * 86400;
    utc_s -= utc_s > year_2900_s ? cycle_s : 0;
    const int interval = g_time_zone_find_interval(zone->rules, G_TIME_TYPE_UNIVERSAL, utc_s);
    /* From 2038, GLib takes the zero offset of Ireland's winter for "unset" and puts it at +2 h. */
    if (strcmp(g_time_zone_get_abbreviation(zone->rules, interval), "GMT") == 0)
        return 0;
    return g_time_zone_get_offset(zone->rules, interval);
}

static int offset_at_midnight(const Zone *zone, gint64 day) {
    const gint64 slot = day - CACHE_FIRST_DAY;
    if (slot < 0 || slot >= CACHE_DAYS)
        return offset_by_rules(zone, day * 86400);
    int biased = atomic_load_explicit(&zone->cache[slot], memory_order_relaxed);
    if (!biased) {
        biased = offset_by_rules(zone, day * 86400) + CACHE_BIAS;
        atomic_store_explicit(&zone->cache[slot], biased, memory_order_relaxed);
    }
    return biased - CACHE_BIAS;
}

static gint64 day_of(double seconds) {
    return (gint64)floor(seconds / S_PER_DAY);
}

double zone_offset_s(const Zone *zone, double utc_s) {
    if (!zone->rules)
        return zone->offset_s;
    const gint64 day = day_of(utc_s);
    const int offset = offset_at_midnight(zone, day);
    return offset == offset_at_midnight(zone, day + 1)
               ? offset
               : offset_by_rules(zone, (gint64)floor(utc_s));
}

int zone_resolve(const Zone *zone, double local_s, double *offset_s) {
    *offset_s = zone->offset_s;
    if (!zone->rules)
        return 1;
    /* No zone has changed twice within three days, so these are the only candidates. */
    const gint64 day = day_of(local_s);
    const double before = offset_at_midnight(zone, day - 1);
    const double after = offset_at_midnight(zone, day + 2);
    *offset_s = before;
    if (before == after)
        return 1;
    const bool before_fits = zone_offset_s(zone, local_s - before) == before;
    const bool after_fits = zone_offset_s(zone, local_s - after) == after;
    if (!before_fits)
        *offset_s = after_fits ? after : NAN;
    return before_fits + after_fits;
}
