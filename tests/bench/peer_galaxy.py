"""The default lattice galaxy in numba: peer_galaxy.py SITES_X SITES_Y SITES_Z FALLOFF_POWER.

Prints the seconds to generate and bin it, without compiling, and the number of stars. It uses
float32, fast math, an inlined hash for random numbers and a histogram for each thread.
"""

import sys
import time

import numba as nb
import numpy as np

F, U = np.float32, np.uint64
RINGS, SECTORS, HEIGHTS = 225, 128, 512
TYPE_ENDS = np.cumsum([0.0002, 0.002, 9, 8, 16.9978, 20, 40]).astype(F) / F(100)


@nb.njit(inline="always")
def splitmix(counter):
    z = counter * U(0x9E3779B97F4A7C15)
    z = (z ^ (z >> U(30))) * U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> U(27))) * U(0x94D049BB133111EB)
    return z ^ (z >> U(31))


@nb.njit(inline="always")
def uniform(bits, shift):
    return F(np.int32((bits >> U(shift)) & U(0x1FFFFF))) * F(2.0**-21)


@nb.njit(inline="always")
def jitter(bits, shift):
    u = uniform(bits, shift)
    return u if u >= F(0.5) else u - F(1)


@nb.njit(parallel=True, fastmath=True, error_model="numpy")
def galaxy(nx, ny, nz, power, threads):
    dx, dy, dz = F(24 / nx), F(24 / ny), F(3 / nz)
    cx, cy, cz = F((nx - 1) / 2), F((ny - 1) / 2), F((nz - 1) / 2)
    reach = F(0.7) * np.sqrt((cx * dx) ** 2 + (cy * dy) ** 2 + (cz * dz) ** 2)
    octaves = F(np.log2(1.035))
    edge = np.log(reach) * F(1 / np.log(2)) + octaves * reach
    polar = np.zeros((threads, RINGS, SECTORS), np.uint32)
    heights = np.zeros((threads, 8, HEIGHTS + 1), np.uint32)
    for thread in nb.prange(threads):
        for row in range(thread, ny * nz, threads):
            y0, z0 = F(row % ny) - cy, F(row // ny) - cz
            for i in range(nx):
                site = U(3 * (row * nx + i))
                bits = splitmix(site)
                x = (F(i) - cx + jitter(bits, 0)) * dx
                y, z = (y0 + jitter(bits, 21)) * dy, (z0 + jitter(bits, 42)) * dz
                q = np.sqrt(x * x + y * y + z * z) / reach
                if q >= 1:
                    continue
                if uniform(splitmix(site + U(1)), 0) >= F(1) - q ** (power * (F(1) - q) ** F(1.1)):
                    continue
                bits = splitmix(site + U(2))
                d = np.sqrt(x * x + y * y)
                if d < F(0.8):
                    turns, height = np.arctan2(y, x) * F(0.5 / np.pi) + F(1), HEIGHTS
                else:
                    twist = (F(7) + F(0.85) * uniform(bits, 0)) * d ** F(0.3)
                    turns = F(np.int32(2 * uniform(bits, 21))) * F(0.5) + twist * F(0.5 / np.pi)
                    z *= F(0.3) * np.exp(F(np.log(1.035)) * d)
                    height = min(int(abs(z) * F(HEIGHTS / 0.7)), HEIGHTS - 1)
                rank, kind = uniform(bits, 42), 0
                for end in TYPE_ENDS:
                    kind += rank >= end
                ring = int(F(RINGS) + F(32) * (np.log(d) * F(1 / np.log(2)) + octaves * d - edge))
                polar[thread, min(max(ring, 0), RINGS - 1), int(turns * F(SECTORS)) % SECTORS] += 1
                heights[thread, kind, height] += 1
    return polar.sum(axis=0), heights.sum(axis=0)


if __name__ == "__main__":
    arguments = (*map(int, sys.argv[1:4]), F(sys.argv[4]), nb.get_num_threads())
    best = np.inf
    for _ in range(6):
        start = time.perf_counter()
        counts, _ = galaxy(*arguments)
        best = min(best, time.perf_counter() - start)
    print(best, counts.sum())
