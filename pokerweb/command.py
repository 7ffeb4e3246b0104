"""The `pokerweb` command: `serve` (the default), `worker`, `prepare`, or a management command."""

import argparse
import gc
import os
import sys

_USAGE = """\
pokerweb [serve] [--host H] [--port N]
       pokerweb worker [CELERY OPTIONS]
       pokerweb import PATH --user NAME [--watch]
       pokerweb prepare | backup FILE | restore FILE
       pokerweb COMMAND    (`pokerweb help` lists them)"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")
    # Work is spread over threads and processes already; BLAS threads would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    word, *rest = sys.argv[1:] or ["serve"]
    try:
        if word == "serve":
            _serve(rest)
        elif word.startswith("-"):
            _serve([word, *rest])
        elif word == "prepare":
            from pokerweb.preparing import prepare

            prepare()
        elif word == "worker":
            _work(rest)
        else:
            from django.core.management import execute_from_command_line

            if word == "createsuperuser":  # it may be the first thing that a new site is asked
                execute_from_command_line(["pokerweb", "migrate", "--verbosity=0"])
            execute_from_command_line(["pokerweb", word, *rest])
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("pokerweb", _USAGE, "Serve the poker study site.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", default=8000, type=int, help="8000 by default")
    options = parser.parse_args(arguments)
    if not 0 <= options.port <= 65535:
        parser.error(f"a port is from 0 to 65535, not {options.port}")

    gc.disable()  # starting makes little garbage, and looking for it takes a tenth of the time
    from pokerweb.server import serve

    serve(options.host, options.port)


def _work(arguments: list[str]) -> None:
    if not os.environ.get("REDIS_URL"):
        sys.exit("A worker needs REDIS_URL. Without it, `pokerweb` runs long work by itself.")

    from pokerweb.celery import app

    app.worker_main(["worker", *arguments])
