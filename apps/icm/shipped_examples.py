import tomllib
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import transaction


def load_shipped_examples(using: str, apps: Apps = installed_apps, **_: Any) -> None:
    """After each migrate. An editor's changes and deletions stay, and an upgrade's new ones arrive."""
    try:
        examples, loaded = (
            apps.get_model("icm", name).objects.using(using)
            for name in ("Example", "ShippedExample")
        )
    except LookupError:  # migrated back to before the examples
        return
    shipped = tomllib.loads((settings.FIXTURE_DIRS[0] / "icm_examples.toml").read_text("utf-8"))
    columns = {field.name for field in examples.model._meta.fields}
    with transaction.atomic(using):
        for slug, fields in shipped.items():
            # At an earlier migration, an example waits until there are columns for it.
            if columns >= fields.keys() and loaded.get_or_create(slug=slug)[1]:
                examples.get_or_create(slug=slug, defaults={**fields, "published": True})
