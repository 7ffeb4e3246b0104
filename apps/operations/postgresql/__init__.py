"""Django's PostgreSQL backend, but one that gives up on a silent server while a visitor waits."""

from contextvars import ContextVar

# Migrations, backups and workers wait for as long as it takes.
visitor_waiting = ContextVar("visitor_waiting", default=False)
