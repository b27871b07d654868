#include "drift/shell.h"

Bits bits_new(const Lattice *lattice) {
    const size_t row_bytes = ((size_t)lattice->side + 2) / 8 + 4,
                 face_bytes = row_bytes * ((size_t)lattice->side + 2);
    return (Bits){row_bytes, face_bytes, g_malloc0(CUBE_FACES * face_bytes)};
}

Shell *shell_new(const Lattice *lattice) {
    Shell *shell = g_new(Shell, 1);
    *shell = (Shell){lattice, (lattice->side + TILE - 1) / TILE, NULL, bits_new(lattice),
                     bits_new(lattice)};
    shell->tiles = g_new0(Tile *, shell_tile_count(shell));
    return shell;
}

void shell_free(Shell *shell) {
    for (size_t t = 0; t < shell_tile_count(shell); t++)
        g_free(shell->tiles[t]);
    g_free(shell->tiles);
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

void shell_add(Shell *shell, Site cell, Parcel crust) {
    Tile **tile = shell_tile(shell, cell);
    if (!*tile) {
        *tile = g_new0(Tile, 1);
        (*tile)->corner =
            cell - site_at(0, (site_row(cell) - 1) % TILE, (site_column(cell) - 1) % TILE);
    }
    (*tile)->count++;
    (*tile)->is_counted = false;
    *shell_crust(shell, cell) = crust;
    put_held(shell, cell, true);
}

void shell_remove(Shell *shell, Site cell) {
    Tile **tile = shell_tile(shell, cell);
    put_held(shell, cell, false);
    (*tile)->is_counted = false;
    *shell_crust(shell, cell) = (Parcel){0};
    if (--(*tile)->count == 0)
        g_clear_pointer(tile, g_free);
}

float shell_blend(const Shell *shell, Spot spot, Parcel *crust) {
    const unsigned cover = shell_cover(shell, spot);
    Parcel sum = {0};
    float total = 0, most = 0;
    for (int corner = 0; corner < 4; corner++) {
        if (!(cover >> corner & 1))
            continue;
        const Parcel *part =
            shell_crust(shell, lattice_cell(shell->lattice, spot_site(spot, corner)));
        const float weight = spot_weight(spot, corner) + 1e-6F;
        /* Ages jump across old faults, and a mean of the two sides would be an age that never was.
         */
        sum = (Parcel){sum.felsic_km + weight * part->felsic_km,
                       weight > most ? part->birth_myr : sum.birth_myr,
                       sum.bump_m + weight * part->bump_m, sum.grain + weight * part->grain};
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
    const Bits *held = &shell->held;
    for (size_t t = 0; t < shell_tile_count(shell); t++) {
        const Tile *tile = shell->tiles[t];
        Site found[TILE * TILE];
        guint count = 0;
        for (int row = 0; tile && row < TILE; row++) {
            const Site first = tile->corner + (Site)row * SITE_ROW;
            unsigned bits = shell_row(shell, tile, row);
            if (bits && only_edges)
                bits &= ~(bits_from(held, first - 1) & bits_from(held, first + 1) &
                          bits_from(held, first - SITE_ROW) & bits_from(held, first + SITE_ROW));
            for (; bits; bits &= bits - 1)
                found[count++] = first + (Site)__builtin_ctz(bits);
        }
        if (count)
            g_array_append_vals(sites, found, count);
    }
}

void shell_save(const Shell *shell, GByteArray *bytes) {
    g_byte_array_append(bytes, shell->held.bytes, (guint)(CUBE_FACES * shell->held.face_bytes));
    for (size_t t = 0; t < shell_tile_count(shell); t++) {
        g_byte_array_append(bytes, &(uint8_t){shell->tiles[t] != NULL}, 1);
        if (shell->tiles[t])
            g_byte_array_append(bytes, (const uint8_t *)shell->tiles[t], sizeof(Tile));
    }
}

const uint8_t *shell_load(Shell *shell, const uint8_t *bytes) {
    memcpy(shell->held.bytes, bytes, CUBE_FACES * shell->held.face_bytes);
    bytes += CUBE_FACES * shell->held.face_bytes;
    for (size_t t = 0; t < shell_tile_count(shell); t++) {
        if (*bytes++) {
            shell->tiles[t] = g_memdup2(bytes, sizeof(Tile));
            bytes += sizeof(Tile);
        }
    }
    return bytes;
}
