import subprocess
import sys
import time
from functools import cache
from pathlib import Path

from pokermath.kernels.jit import cache_folder
from pokermath.warmup import is_compiled, warm_up

_IMPORTS_FROM = Path(__file__).parent.parent


@cache
def warm_engine() -> None:
    """Get the kernels ready before any visitor or job needs them, and explain a long wait."""
    if is_compiled():
        warm_up()
        return
    print(
        "Compiling the engine for this machine. It can take a minute, the first time only.",
        file=sys.stderr,
        flush=True,
    )
    start = time.monotonic()
    if cache_folder():
        # In a process of its own, since the compiler never gives its memory back.
        subprocess.run([sys.executable, "-m", "pokermath.warmup"], cwd=_IMPORTS_FROM, check=False)
    warm_up()
    print(f"Compiled in {time.monotonic() - start:.0f} s.", file=sys.stderr, flush=True)
