"""Which models a backup carries, as they stood when it was made."""

from graphlib import TopologicalSorter
from typing import Any

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

# Every other model is carried. These are short-lived, or `migrate` makes them.
LEFT_OUT = {
    "accounts.throttledattempt",
    "auth.permission",
    "contenttypes.contenttype",
    "jobs.job",
    "sessions.session",
}

# The last migration of each app.
Migrations = dict[str, str]


class LaterReleaseError(ValueError):
    def __init__(self) -> None:
        super().__init__("a later release of pokerweb made it")


def applied_migrations() -> Migrations:
    """The database's, which lag behind this release's until the site has been started."""
    applied = MigrationRecorder(connection).migration_qs.order_by("app", "name")
    return dict(applied.values_list("app", "name"))


def latest_migrations() -> Migrations:
    return dict(MigrationLoader(None).graph.leaf_nodes())


def models_at(migrations: Migrations) -> Apps:
    loader = MigrationLoader(None)
    if not all(migration in loader.graph for migration in migrations.items()):
        raise LaterReleaseError
    return loader.project_state(list(migrations.items())).apps


def carried_models(apps: Apps) -> list[Any]:
    """Each comes after those that it refers to."""
    models = [
        model
        for model in apps.get_models()
        if model._meta.label_lower not in LEFT_OUT and not model._meta.proxy
    ]
    referred_to = {
        model: [field.related_model for field in relations(model) if field.related_model != model]
        for model in models
    }
    return [model for model in TopologicalSorter(referred_to).static_order() if model in models]


def relations(model: Any) -> list[Any]:
    """Its foreign keys and many-to-many fields."""
    fields = (*model._meta.fields, *model._meta.many_to_many)
    return [field for field in fields if field.is_relation]
