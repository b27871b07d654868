"""Derives the bundled relief from its package. Run it with `make data`.

etopo5.bin has 2161 rows from the South Pole, of 4320 heights in meters from longitude 0, in bands
of 64 rows. It starts with the little-endian 32-bit offset of each band and of its own end. A band
is a zlib stream of each height's difference from the one before, with the sign folded into the
lowest bit: all the low bytes, then all the high ones.
"""

import itertools
import struct
import tempfile
import zlib
from pathlib import Path

import netCDF4
import numpy as np
from derive_plates import HERE, unpack

BAND_ROWS = 64


def pack(heights: np.ndarray) -> bytes:
    steps = np.diff(heights.ravel(), prepend=0)
    folded = ((steps << 1) ^ (steps >> 31)).astype("<u2")
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    return packer.compress(folded.view(np.uint8).reshape(-1, 2).T.tobytes()) + packer.flush()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        unpack(Path(temporary), [], ["ferret-datasets"])
        with netCDF4.Dataset(next(Path(temporary).rglob("etopo5.cdf"))) as source:
            relief = np.rint(source["ROSE"][:].filled()).astype(np.int32)
    assert relief.shape == (2161, 4320)
    bands = [pack(relief[row : row + BAND_ROWS]) for row in range(0, len(relief), BAND_ROWS)]
    ends = list(itertools.accumulate(map(len, bands), initial=4 * (len(bands) + 1)))
    (HERE / "etopo5.bin").write_bytes(struct.pack(f"<{len(ends)}I", *ends) + b"".join(bands))
