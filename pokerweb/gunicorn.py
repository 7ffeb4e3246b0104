"""For `gunicorn -c python:pokerweb.gunicorn`. WEB_CONCURRENCY sets the number of processes."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

wsgi_app = "pokerweb.wsgi:application"
bind = "127.0.0.1:8000"
workers = int(os.environ.get("WEB_CONCURRENCY") or 2)
threads = 8  # twice what one visitor may have at work
preload_app = True  # the engine is warmed once, and its tables are shared
# The largest finite limit is 8 KB, and a link holds whole ranges. Let the proxy set the limit.
limit_request_line = 0
graceful_timeout = 10
