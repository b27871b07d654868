import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def orrery(tmp_path):
    """Runs orrery in a scratch folder, and returns its standard output."""
    program = Path(os.environ["ORRERY"]).resolve()

    def run(*arguments, isa=""):
        return subprocess.run(
            [program, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"ORRERY_ISA": isa},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    return run
