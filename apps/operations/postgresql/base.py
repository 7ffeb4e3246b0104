"""A frozen server enforces no `statement_timeout`, and its kernel still answers keepalives.

So the client keeps the time. Once the server is found to be away, requests fail at once instead of
each waiting it out, and one thread watches for its return.
"""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from apps.operations.postgresql import visitor_waiting

logger = logging.getLogger(__name__)

# A request that reuses a connection checks it first, so it is the check that meets most outages.
_CHECK_SECONDS = 2
_QUERY_SECONDS = 10
_RETRY_SECONDS = 0.2

_away = threading.Lock()  # held by the thread that watches


class DatabaseWrapper(base.DatabaseWrapper):
    _is_checking = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if _is_given_up():
            raise psycopg.OperationalError("the server isn't answering")
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError as error:
            self._note_away(error)
            raise
        # Every exchange goes through `wait`, and Django has no option for the connection's class.
        connection.wait = partial(self._wait, connection)
        return connection

    def is_usable(self) -> bool:
        self._is_checking = True
        try:
            return not _is_given_up() and super().is_usable()
        finally:
            self._is_checking = False

    def _wait(self, connection: psycopg.Connection[Any], exchange: Any) -> Any:
        seconds = _QUERY_SECONDS if visitor_waiting.get() else None
        try:
            return psycopg.Connection.wait(
                connection, exchange, timeout=_CHECK_SECONDS if self._is_checking else seconds
            )
        except psycopg.OperationalError as error:
            if connection.pgconn.transaction_status == TransactionStatus.ACTIVE:  # still unanswered
                connection.close()
                self._note_away(error)
            raise

    def _note_away(self, error: Exception) -> None:
        if visitor_waiting.get() and _away.acquire(blocking=False):
            logger.error("PostgreSQL is away: %r", error)
            parameters = self.get_connection_params()
            threading.Thread(target=_watch, args=[parameters], name="database", daemon=True).start()


def _is_given_up() -> bool:
    return visitor_waiting.get() and _away.locked()


def _watch(parameters: dict[str, Any]) -> None:
    while True:
        with suppress(psycopg.OperationalError), psycopg.connect(**parameters):
            break
        time.sleep(_RETRY_SECONDS)
    _away.release()
    logger.warning("PostgreSQL is back")
