"""The Celery app that workers run, when REDIS_URL is set."""

import gc
import os

from celery import Celery, signals

from apps.jobs.presence import Presence
from pokermath.preflop.charts.presets import shipped_solutions
from pokermath.warmup import load_preflop_solver
from pokerweb.warming import warm_engine

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")

app = Celery("pokerweb", include=["apps.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.steps["consumer"].add(Presence)


def _warm_before_forking(**_: object) -> None:
    """What is loaded now is shared by the worker's processes, until one of them writes to its pages."""
    warm_engine()
    load_preflop_solver()
    shipped_solutions()
    gc.freeze()  # or each process's collector would write to them all


signals.worker_init.connect(_warm_before_forking)
