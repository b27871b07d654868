/* A flood that takes a whole stretch of a row at a time. */
#include "drift/pieces.h"

enum { WORD = 24 };

static void bits_put_row(Bits *bits, Site first, Site end, bool value) {
    for (Site site = first; site < end; site += WORD) {
        const uint32_t mask = ((1U << MIN(WORD, end - site)) - 1) << site % 8,
                       word = bits_word(bits_byte(bits, site));
        memcpy(bits_byte(bits, site),
               &(uint32_t){GUINT32_TO_LE(value ? word | mask : word & ~mask)}, sizeof word);
    }
}

/* Notes where each stretch starts among the sites from `first` to `last` of one row. */
static void add_seeds(const Lattice *lattice, const Bits *left, Site first, Site last,
                      GArray *seeds) {
    if (lattice_cell(lattice, first) != first) {
        for (Site site = first; site <= last; site++)
            if (bits_has(left, lattice_cell(lattice, site)))
                g_array_append_vals(seeds, &(Site){lattice_cell(lattice, site)}, 1);
        return;
    }
    for (Site site = first; site <= last; site += WORD) {
        const uint32_t word = bits_from(left, site) & ((1U << MIN(WORD, last - site + 1)) - 1);
        for (uint32_t starts = word & ~(word << 1); starts; starts &= starts - 1)
            g_array_append_vals(seeds, &(Site){site + (Site)__builtin_ctz(starts)}, 1);
    }
}

static void flood(const Lattice *lattice, Bits *left, GArray *seeds, Site *sites, Piece *piece) {
    while (seeds->len) {
        Site first = g_array_index(seeds, Site, seeds->len - 1);
        g_array_set_size(seeds, seeds->len - 1);
        if (!bits_has(left, first))
            continue;
        while (bits_has(left, first - 1))
            first--;
        Site end = first;
        for (int run = WORD; run == WORD; end += (Site)run)
            run = __builtin_ctz(~bits_from(left, end) | 1U << WORD);
        const float *areas = &lattice->areas_km2[lattice_index(lattice, first % SITE_FACE)];
        double area_km2 = 0;
        for (Site site = first; site < end; site++) {
            sites[piece->first + piece->count++] = site;
            area_km2 += areas[site - first];
        }
        piece->area_km2 += area_km2;
        bits_put_row(left, first, end, false);
        add_seeds(lattice, left, first + SITE_ROW, end - 1 + SITE_ROW, seeds);
        add_seeds(lattice, left, first - SITE_ROW, end - 1 - SITE_ROW, seeds);
        add_seeds(lattice, left, first - 1, first - 1, seeds);
        add_seeds(lattice, left, end, end, seeds);
    }
}

GArray *shell_find_pieces(Shell *shell, GArray *sites) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(Site));
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(Site));
    Site *all = (Site *)sites->data;
    for (size_t first = 0, i = 1; i <= sites->len; i++) {
        if (i < sites->len && all[i] == all[i - 1] + 1)
            continue;
        bits_put_row(&shell->seen, all[first], all[i - 1] + 1, true);
        g_array_append_val(starts, all[first]);
        first = i;
    }
    for (size_t s = 0, end = 0; end < sites->len; s++) {
        if (!bits_has(&shell->seen, g_array_index(starts, Site, s)))
            continue;
        Piece piece = {.first = end};
        flood(shell->lattice, &shell->seen,
              g_array_append_val(seeds, g_array_index(starts, Site, s)), all, &piece);
        g_array_append_val(pieces, piece);
        end += piece.count;
    }
    return pieces;
}
