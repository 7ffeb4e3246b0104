"""The embedded server: waitress, with everything made ready before the first request."""

import os
import socket
import sys
from typing import Any

import waitress
from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask, WSGITask
from waitress.utilities import RequestEntityTooLarge

from pokerweb.data_folder import sole_server
from pokerweb.preparing import prepare

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_LONGEST_REQUEST = 4 * 1024 * 1024  # room to tell a visitor which field is too long
# An upload that is too large is still received up to this size, or a browser wouldn't show the reply.
_MOST_RECEIVED = 256 * 1024 * 1024


class _Channel(HTTPChannel):  # type: ignore[misc]  # waitress has no types
    @staticmethod
    def error_task_class(channel: Any, request: Any) -> Any:
        """Let the site explain a request that is too large. It does so without reading the body."""
        if isinstance(request.error, RequestEntityTooLarge) and request.content_length:
            request.headers["CONNECTION"] = "close"
            return WSGITask(channel, request)
        return ErrorTask(channel, request)


def serve(host: str, port: int) -> None:
    listener = _listen(host, port)
    if host not in _LOOPBACK:
        # Other devices reach this machine by names and addresses that can't be known here.
        os.environ.setdefault("POKERWEB_ALLOWED_HOSTS", "*")
    with sole_server(settings.LOCK_FILE):
        prepare()
        _run(listener, host)


def _run(listener: socket.socket, host: str) -> None:
    from apps.jobs.dispatch import keep_tending, resume_jobs
    from apps.jobs.runner import closing
    from pokerweb.wsgi import application

    resume_jobs()
    if not settings.REDIS_URL:
        keep_tending()
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=16,  # so that one visitor's requests, waiting their turn, leave some free
        connection_limit=500,
        clear_untrusted_proxy_headers=not settings.PROXIES,
        max_request_header_size=_LONGEST_REQUEST,
        max_request_body_size=_MOST_RECEIVED,
    )
    server.channel_class = _Channel
    shown = f"[{host}]" if ":" in host else host
    print(
        f"pokerweb is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl-C stops it)", flush=True
    )
    try:
        server.run()
    finally:
        closing.set()


def _listen(host: str, port: int) -> socket.socket:
    """Taken first, so that a busy port is reported before a minute of compiling."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        sys.exit(f"Can't listen on {host} port {port}: {error.strerror}. Try --host or --port.")
