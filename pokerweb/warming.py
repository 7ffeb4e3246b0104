import sys
import time

from pokermath.warmup import is_compiled, warm_up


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
    warm_up()
    print(f"Compiled in {time.monotonic() - start:.0f} s.", file=sys.stderr, flush=True)
