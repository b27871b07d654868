/* One plate's crust, on a lattice that turns with it, so that moving never resamples it. Only the
 * tiles that hold crust take memory. */
#pragma once

#include <string.h>

#include "drift/lattice.h"

typedef struct {
    float felsic_km; /* the thickness of light, continental rock; 0 on bare sea floor */
    float birth_myr;
    float bump_m; /* relief that neither thickness nor age explains */
    float grain;  /* fractal noise of about ±1, which roughens uplift, erosion and deposits */
} Parcel;

/* A bit for each site. */
typedef struct {
    size_t row_bytes, face_bytes;
    uint8_t *bytes;
} Bits;

Bits bits_new(const Lattice *lattice);

static inline void bits_clear(Bits *bits) {
    g_free(bits->bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bits, bits_clear)

static inline void bits_reset(const Bits *bits) {
    memset(bits->bytes, 0, CUBE_FACES * bits->face_bytes);
}

static inline uint8_t *bits_byte(const Bits *bits, Site site) {
    return bits->bytes + site_face(site) * bits->face_bytes + site_row(site) * bits->row_bytes +
           site_column(site) / 8;
}

static inline uint32_t bits_word(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return GUINT32_FROM_LE(word);
}

/* This site's bit, and at least 24 more to its right. */
static inline uint32_t bits_from(const Bits *bits, Site site) {
    return bits_word(bits_byte(bits, site)) >> site % 8;
}

static inline bool bits_has(const Bits *bits, Site site) {
    return *bits_byte(bits, site) >> site % 8 & 1;
}

static inline void bits_put(Bits *bits, Site site, bool value) {
    uint8_t *byte = bits_byte(bits, site);
    *byte = (uint8_t)((*byte & ~(1 << site % 8)) | value << site % 8);
}

enum { TILE = 16, WHOLLY_COVERED = 15 };

typedef struct {
    double area_km2, continent_km2, land_km2, volume_km3,
        birth_km2_myr; /* the birth is the sea floor's */
} Amounts;

/* All zero where there is no crust. */
typedef struct {
    float felsic_km[TILE][TILE], birth_myr[TILE][TILE], bump_m[TILE][TILE], grain[TILE][TILE];
} Planes;

/* The planes lie apart, so that going through the tiles touches little memory. */
typedef struct {
    Site corner;
    int count;
    bool is_counted; /* `amounts` is up to date */
    Amounts amounts;
    Vec3 center;
    Planes *planes;
} Tile;

typedef struct {
    const Lattice *lattice;
    unsigned across; /* tiles along an edge */
    uint32_t *slots; /* for each place of a tile: 0, or 1 more than its index among `tiles` */
    GArray *tiles;
    Bits held; /* with the rim */
    Bits seen; /* for searches, which leave it clear */
} Shell;

Shell *shell_new(const Lattice *lattice);
void shell_free(Shell *shell);

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared */
#define EACH_TILE(tile, shell)                                                                     \
    for (Tile *tile = (Tile *)(shell)->tiles->data, *end_##tile = tile + (shell)->tiles->len;      \
         (tile) < end_##tile; (tile)++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t *shell_slot(const Shell *shell, Site cell) {
    return &shell->slots[((unsigned)site_face(cell) * shell->across +
                          (unsigned)(site_row(cell) - 1) / TILE) *
                             shell->across +
                         (unsigned)(site_column(cell) - 1) / TILE];
}

static inline Tile *shell_tile(const Shell *shell, Site cell) {
    return &g_array_index(shell->tiles, Tile, *shell_slot(shell, cell) - 1);
}

static inline bool shell_has(const Shell *shell, Site site) {
    return bits_has(&shell->held, site);
}

/* The shell must have the cell. */
static inline Parcel shell_crust(const Shell *shell, Site cell) {
    const Planes *planes = shell_tile(shell, cell)->planes;
    const unsigned row = (unsigned)(site_row(cell) - 1) % TILE,
                   column = (unsigned)(site_column(cell) - 1) % TILE;
    return (Parcel){planes->felsic_km[row][column], planes->birth_myr[row][column],
                    planes->bump_m[row][column], planes->grain[row][column]};
}

void shell_change(Shell *shell, Site cell, Parcel crust);

void shell_add(Shell *shell, Site cell, Parcel crust);
void shell_remove(Shell *shell, Site cell);

/* A bit for each corner of the spot that has crust. */
static inline unsigned shell_cover(const Shell *shell, Spot spot) {
    return (bits_from(&shell->held, spot.corner) & 3) |
           (bits_from(&shell->held, spot.corner + SITE_ROW) & 3) << 2;
}

/* Between those corners, whose weight it returns; that must not be 0. */
float shell_blend(const Shell *shell, Spot spot, Parcel *crust);

/* How many of the eight sites around a cell have crust. */
int shell_company(const Shell *shell, Site cell);

/* A bit for each cell with crust in one row of a tile. */
static inline unsigned shell_row(const Shell *shell, const Tile *tile, int row) {
    const int side = shell->lattice->side, width = MIN(TILE, side + 1 - site_column(tile->corner));
    return site_row(tile->corner) + row > side
               ? 0
               : bits_from(&shell->held, tile->corner + (Site)row * SITE_ROW) & ((1U << width) - 1);
}

/* Appends the cells (Site), or only those that have an empty neighbor. */
void shell_list(const Shell *shell, bool only_edges, GArray *sites);

void shell_save(const Shell *shell, GByteArray *bytes);

/* Returns where its bytes end. */
const uint8_t *shell_load(Shell *shell, const uint8_t *bytes);
