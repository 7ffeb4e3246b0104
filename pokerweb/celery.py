"""The Celery app that workers run, when REDIS_URL is set."""

import os

from celery import Celery, signals

from apps.jobs.presence import Presence
from pokerweb.warming import warm_engine

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")

app = Celery("pokerweb", include=["apps.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.steps["consumer"].add(Presence)


def _warm_before_forking(**_: object) -> None:
    warm_engine()


signals.worker_init.connect(_warm_before_forking)
