import argparse
import importlib
import os
import platform

from benchmarks.timing import table_row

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
    parser.add_argument(
        "--postflop-solver",
        metavar="PROGRAM",
        help="a program to time beside the postflop suite; see benchmarks/peers/postflop_solver.py",
    )
    options = parser.parse_args()
    wanted = [text.lower() for text in options.only or [""]]
    # Set before numpy loads: a figure is for one thread, unless it says otherwise.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    from llvmlite.binding import get_host_cpu_name

    print(f"{get_host_cpu_name()} ({platform.machine()}), Python {platform.python_version()}")
    if target := os.environ.get("NUMBA_CPU_NAME"):
        print(f"Compiled for {target}")
    for suite in options.suites or SUITES:
        print(f"\n| {suite} | pokerweb | Peer | Ratio | Budget |\n|---|---|---|---|---|")
        peers = [options.postflop_solver] if suite == "postflop" else []
        for case in importlib.import_module(f"benchmarks.{suite}").cases(*peers):
            if any(text in case.name.lower() for text in wanted):
                print(table_row(case), flush=True)


if __name__ == "__main__":
    main()
