"""Derives the bundled relief, sea-floor ages and crustal thicknesses. Run it with `make data`.

Rows run from the south. etopo5.bin has 2161 of 4320 heights in meters from longitude 0.
seafloor_age.bin has 901 of 1800 ages in quarters of a million years from 180 W, with -1 on
continents. crust_thickness.bin has 180 of 360 cells in tens of meters from 180 W. Each comes in
bands of 64 rows, and starts with the little-endian 32-bit offset of each band and of its own end.
A band is a zlib stream of each value's difference from the one before, with the sign folded into
the lowest bit: all the low bytes, then all the high ones.
"""

import itertools
import struct
import tempfile
import zlib
from pathlib import Path

import netCDF4
import numpy as np
from derive_plates import HERE, WHEELS, unpack

BAND_ROWS = 64


def pack(heights: np.ndarray) -> bytes:
    steps = np.diff(heights.ravel(), prepend=0)
    folded = ((steps << 1) ^ (steps >> 31)).astype("<u2")
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    return packer.compress(folded.view(np.uint8).reshape(-1, 2).T.tobytes()) + packer.flush()


def write_grid(name: str, values: np.ndarray, shape: tuple[int, int]) -> None:
    assert values.shape == shape
    levels = np.rint(values).astype(np.int32)
    bands = [pack(levels[row : row + BAND_ROWS]) for row in range(0, len(levels), BAND_ROWS)]
    ends = list(itertools.accumulate(map(len, bands), initial=4 * (len(bands) + 1)))
    (HERE / name).write_bytes(struct.pack(f"<{len(ends)}I", *ends) + b"".join(bands))


def read_grid(folder: Path, name: str, variable: str) -> np.ma.MaskedArray:
    with netCDF4.Dataset(next(folder.rglob(name))) as source:
        return np.ma.masked_invalid(source[variable][:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        unpack(root, WHEELS, ["ferret-datasets"])
        write_grid("etopo5.bin", read_grid(root, "etopo5.cdf", "ROSE").filled(), (2161, 4320))
        ages = read_grid(root, "agegrid_6m.nc", "z")[::2, :-1:2]
        write_grid("seafloor_age.bin", (4 * ages).filled(-1), (901, 1800))
        thicknesses = read_grid(root, "crsthk.grd", "z").filled()
        write_grid("crust_thickness.bin", thicknesses / 10, (180, 360))
