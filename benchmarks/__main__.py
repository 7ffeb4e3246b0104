import argparse
import importlib
import os
import platform
from contextlib import nullcontext

from benchmarks.timing import Options, table_row

SUITES = [
    "equity",
    "pushfold",
    "icm",
    "solver",
    "review",
    "trainer",
    "postflop",
    "cores",
    "pages",
    "refusals",
]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; by default all")
    parser.add_argument(
        "--only",
        action="append",
        metavar="TEXT",
        help="run only the cases whose names contain this text; it may be given several times",
    )
    parser.add_argument("--threads", type=int, default=1, help="for the equity and postflop suites")
    for peer in ("ompeval", "postflop-solver"):
        parser.add_argument(
            f"--{peer}", metavar="PROGRAM", help="its driver: see benchmarks/peers/"
        )
    options = parser.parse_args()
    wanted = [text.lower() for text in options.only or [""]]
    # Set before numpy loads: a figure is for one thread, unless it says otherwise.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    from llvmlite.binding import get_host_cpu_name

    from pokermath.kernels.threads import using_threads

    native = Options(options.threads, options.ompeval, options.postflop_solver)
    print(f"{get_host_cpu_name()} ({platform.machine()}), Python {platform.python_version()}")
    if target := os.environ.get("NUMBA_CPU_NAME"):
        print(f"Compiled for {target}")
    for suite in options.suites or SUITES:
        print(f"\n| {suite} | pokerweb | Peer | Ratio | Budget |\n|---|---|---|---|---|")
        cases = importlib.import_module(f"benchmarks.{suite}").cases
        is_native = suite in ("equity", "postflop")
        with using_threads(lambda: native.threads) if is_native else nullcontext():
            for case in cases(native) if is_native else cases():
                if any(text in case.name.lower() for text in wanted):
                    print(table_row(case), flush=True)


if __name__ == "__main__":
    main()
