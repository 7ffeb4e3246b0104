import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.programs import ROOT


def run(code, cwd=ROOT):
    done = subprocess.run(
        [sys.executable, "-c", dedent(code)], capture_output=True, text=True, cwd=cwd
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.bounds
def test_the_warm_up_compiles_every_kernel_for_every_input():
    """It needs an empty cache, and fills the one that the other tests with bounds checks then use."""
    code = """
        from pokermath.kernels.jit import KERNELS
        from pokermath.warmup import is_compiled, warm_up
        from tests.engine.workout import work_every_kernel

        assert not is_compiled()
        warm_up()
        before = [len(kernel.signatures) for kernel in KERNELS]
        work_every_kernel()
        print([k.__name__ for k, count in zip(KERNELS, before) if not 0 < count == len(k.signatures)])
    """
    assert run(code) == "[]"


def test_another_install_of_the_same_version_compiles_nothing(tmp_path):
    shutil.copytree(ROOT / "pokermath", tmp_path / "pokermath", copy_function=shutil.copy)
    code = """
        from pokermath import icm_values
        from pokermath.kernels.jit import KERNELS

        icm_values([3.0, 2.0], [1.0])
        print(sum(len(kernel.stats.cache_misses) for kernel in KERNELS))
    """
    run(code)
    assert run(code, cwd=tmp_path) == "0"


def test_code_compiled_for_another_version_or_processor_doesnt_count(tmp_path, monkeypatch):
    monkeypatch.setenv("POKERMATH_CACHE_DIR", str(tmp_path / "cache"))
    shutil.copytree(ROOT / "pokermath", tmp_path / "pokermath")
    ask = "from pokermath import warmup; print(warmup.is_compiled())"
    mark = "from pokermath.kernels import jit; jit.compiled_marker().touch()"
    assert run(f"{mark}; {ask}") == "True"
    with (tmp_path / "pokermath/text.py").open("a") as source:
        source.write("# changed")
    assert run(ask, cwd=tmp_path) == "False"
    monkeypatch.setenv("NUMBA_CPU_FEATURES", "")
    assert run(ask) == "False"
