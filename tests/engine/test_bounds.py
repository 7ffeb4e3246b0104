"""That `make test-bounds` would catch a kernel that reads outside an array."""

import os
import subprocess
import sys

import numpy as np
import pytest

from pokermath.kernels.jit import helper, kernel
from tests.programs import ROOT


@helper
def _item(values, index):
    return values[index]


@kernel
def item(values, index):
    return _item(values, index)


def read_past_the_end():
    """Of a view, so that without checks it is harmless."""
    return item(np.arange(4)[:2], 3)


@pytest.mark.bounds
def test_an_index_out_of_range_raises_in_this_run():
    with pytest.raises(IndexError):
        read_past_the_end()


def test_code_compiled_without_checks_isnt_loaded_with_them(tmp_path):
    def run(checks):
        code = "from tests.engine.test_bounds import *; print(read_past_the_end())"
        env = {**os.environ, "POKERMATH_CACHE_DIR": str(tmp_path), "NUMBA_BOUNDSCHECK": checks}
        command = [sys.executable, "-c", code]
        return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)

    assert run(checks="0").stdout == "3\n"
    assert "IndexError" in run(checks="1").stderr
