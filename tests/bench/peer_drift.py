"""PyPlatec with its usual settings and 12 plates: peer_drift.py CELLS STEPS OUTPUT"""

import math
import sys
from array import array
from pathlib import Path

import platec

height = round(math.sqrt(int(sys.argv[1]) / 2))
world = platec.create(1, 2 * height, height, 0.6, 60, 0.02, 1_000_000, 0.33, 1000, 12)
for _ in range(int(sys.argv[2])):
    assert not platec.is_finished(world)
    platec.step(world)
Path(sys.argv[3]).write_bytes(array("f", platec.get_heightmap(world)))
