#include "drift/shell.h"

Bits bits_new(const Lattice *lattice) {
    const size_t row_bytes = ((size_t)lattice->side + 2) / 8 + 4,
                 face_bytes = row_bytes * ((size_t)lattice->side + 2);
    return (Bits){row_bytes, face_bytes, g_malloc0(CUBE_FACES * face_bytes)};
}

Shell *shell_new(const Lattice *lattice) {
    const unsigned across = (unsigned)(lattice->side + TILE - 1) / TILE;
    Shell *shell = g_new(Shell, 1);
    *shell = (Shell){lattice,
                     across,
                     g_new0(uint32_t, (size_t)CUBE_FACES * across * across),
                     g_array_sized_new(FALSE, FALSE, sizeof(Tile), 1),
                     bits_new(lattice),
                     bits_new(lattice)};
    return shell;
}

void shell_free(Shell *shell) {
    EACH_TILE (tile, shell)
        g_free(tile->planes);
    g_array_unref(shell->tiles);
    g_free(shell->slots);
    bits_clear(&shell->held);
    bits_clear(&shell->seen);
    g_free(shell);
}

static void put_held(Shell *shell, Site cell, bool value) {
    const Lattice *lattice = shell->lattice;
    bits_put(&shell->held, cell, value);
    if (MIN(site_row(cell), site_column(cell)) > 1 &&
        MAX(site_row(cell), site_column(cell)) < lattice->side)
        return;
    for (int way = 0; way < WAYS; way++) {
        const Site other = lattice_neighbor(lattice, cell, way);
        for (int back = 0; back < WAYS; back++)
            if (lattice_neighbor(lattice, other, back) == cell)
                bits_put(&shell->held, site_step(other, back), value);
    }
}

void shell_change(Shell *shell, Site cell, Parcel crust) {
    Tile *tile = shell_tile(shell, cell);
    const int row = site_row(cell) - site_row(tile->corner),
              column = site_column(cell) - site_column(tile->corner);
    tile->planes->felsic_km[row][column] = crust.felsic_km;
    tile->planes->birth_myr[row][column] = crust.birth_myr;
    tile->planes->bump_m[row][column] = crust.bump_m;
    tile->planes->grain[row][column] = crust.grain;
    tile->is_counted = false;
}

void shell_add(Shell *shell, Site cell, Parcel crust) {
    if (!*shell_slot(shell, cell)) {
        const int side = shell->lattice->side, row = (site_row(cell) - 1) / TILE * TILE,
                  column = (site_column(cell) - 1) / TILE * TILE;
        const Tile tile = {site_at(site_face(cell), row + 1, column + 1),
                           .center = cube_grid_place((size_t)side, site_face(cell),
                                                     (column + MIN(column + TILE, side)) / 2.0,
                                                     (row + MIN(row + TILE, side)) / 2.0),
                           g_new0(Planes, 1)};
        *shell_slot(shell, cell) = g_array_append_val(shell->tiles, tile)->len;
    }
    shell_tile(shell, cell)->count++;
    shell_change(shell, cell, crust);
    put_held(shell, cell, true);
}

void shell_remove(Shell *shell, Site cell) {
    Tile *tile = shell_tile(shell, cell);
    put_held(shell, cell, false);
    shell_change(shell, cell, (Parcel){0});
    if (--tile->count > 0)
        return;
    const uint32_t slot = *shell_slot(shell, cell);
    g_free(tile->planes);
    *shell_slot(shell, g_array_index(shell->tiles, Tile, shell->tiles->len - 1).corner) = slot;
    *shell_slot(shell, cell) = 0;
    g_array_remove_index_fast(shell->tiles, slot - 1);
}

float shell_blend(const Shell *shell, Spot spot, Parcel *crust) {
    const unsigned cover = shell_cover(shell, spot);
    Parcel sum = {0};
    float total = 0, most = 0;
    for (int corner = 0; corner < 4; corner++) {
        if (!(cover >> corner & 1))
            continue;
        const Parcel part =
            shell_crust(shell, lattice_cell(shell->lattice, spot_site(spot, corner)));
        const float weight = spot_weight(spot, corner) + 1e-6F;
        /* Ages jump across old faults, and a mean of the two sides would be an age that never was.
         */
        sum = (Parcel){sum.felsic_km + weight * part.felsic_km,
                       weight > most ? part.birth_myr : sum.birth_myr,
                       sum.bump_m + weight * part.bump_m, sum.grain + weight * part.grain};
        most = MAX(most, weight);
        total += weight;
    }
    *crust = (Parcel){sum.felsic_km / total, sum.birth_myr, sum.bump_m / total, sum.grain / total};
    return total;
}

int shell_company(const Shell *shell, Site cell) {
    const Bits *held = &shell->held;
    return __builtin_popcount((bits_from(held, cell - SITE_ROW - 1) & 7) << 6 |
                              (bits_from(held, cell - 1) & 5) << 3 |
                              (bits_from(held, cell + SITE_ROW - 1) & 7));
}

void shell_list(const Shell *shell, bool only_edges, GArray *sites) {
    const size_t row_bytes = shell->held.row_bytes;
    const int side = shell->lattice->side;
    EACH_TILE (tile, shell) {
        const int rows = MIN(TILE, side + 1 - site_row(tile->corner));
        const uint32_t columns = (1U << MIN(TILE, side + 1 - site_column(tile->corner))) - 1;
        const uint8_t *bytes = bits_byte(&shell->held, tile->corner - SITE_ROW - 1);
        uint32_t words[TILE + 2] = {0}; /* with the sites around, and a tile starts on a byte */
        Site found[TILE * TILE];
        guint count = 0;
        for (int row = 0; row < rows + 2; row++)
            words[row] = bits_word(bytes + (size_t)row * row_bytes);
        for (int row = 0; row < rows; row++) {
            const uint32_t *own = &words[row + 1],
                           inner = only_edges ? own[0] & own[0] >> 2 & (own[-1] & own[1]) >> 1 : 0;
            for (uint32_t bits = own[0] >> 1 & ~inner & columns; bits; bits &= bits - 1)
                found[count++] = tile->corner + site_at(0, row, __builtin_ctz(bits));
        }
        if (count)
            g_array_append_vals(sites, found, count);
    }
}

void shell_save(const Shell *shell, GByteArray *bytes) {
    g_byte_array_append(bytes, shell->held.bytes, (guint)(CUBE_FACES * shell->held.face_bytes));
    g_byte_array_append(bytes, (const uint8_t *)&shell->tiles->len, sizeof shell->tiles->len);
    EACH_TILE (tile, shell) {
        g_byte_array_append(bytes, (const uint8_t *)tile, sizeof *tile);
        g_byte_array_append(bytes, (const uint8_t *)tile->planes, sizeof *tile->planes);
    }
}

const uint8_t *shell_load(Shell *shell, const uint8_t *bytes) {
    memcpy(shell->held.bytes, bytes, CUBE_FACES * shell->held.face_bytes);
    bytes += CUBE_FACES * shell->held.face_bytes;
    guint count;
    memcpy(&count, bytes, sizeof count);
    for (bytes += sizeof count; count-- > 0; bytes += sizeof(Tile) + sizeof(Planes)) {
        Tile tile;
        memcpy(&tile, bytes, sizeof tile);
        tile.planes = g_memdup2(bytes + sizeof tile, sizeof(Planes));
        *shell_slot(shell, tile.corner) = g_array_append_val(shell->tiles, tile)->len;
    }
    return bytes;
}
