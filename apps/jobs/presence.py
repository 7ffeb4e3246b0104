"""A worker's word that it is alive. Celery's own heartbeat can be turned off or slowed."""

import uuid
from contextlib import suppress
from typing import Any

from celery import bootsteps

from apps.jobs.broker import AwayError, report_alive

_EVERY_SECONDS = 2


class Presence(bootsteps.StartStopStep):  # type: ignore[misc]  # Celery has no types
    """Celery starts it with each connection to Redis, and stops it when that is lost."""

    def __init__(self, consumer: Any, **options: Any) -> None:
        super().__init__(consumer, **options)
        self._worker = uuid.uuid4().hex
        self._repeating: Any = None

    def start(self, consumer: Any) -> None:
        self._report()
        self._repeating = consumer.timer.call_repeatedly(_EVERY_SECONDS, self._report)

    def stop(self, consumer: Any) -> None:
        if self._repeating:
            self._repeating.cancel()

    def _report(self) -> None:
        with suppress(AwayError):
            report_alive(self._worker)
