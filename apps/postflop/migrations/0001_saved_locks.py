"""Spots that were saved with locks keep their meaning, and so their kept answers.

Their earlier play was solved again, which a link now has to ask for.
"""

from urllib.parse import parse_qs

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def free_earlier_play(apps: Apps, _: BaseDatabaseSchemaEditor) -> None:
    spots = apps.get_model("saved", "Saved").objects.filter(kind="spot")
    for pk, link in list(spots.filter(text__contains="lock-").values_list("pk", "text")):
        path, _mark, query = link.partition("?")
        fields = parse_qs(query)
        is_locked = any(name.startswith("lock-") for name in fields)
        if path.endswith("/postflop/") and is_locked and "earlier" not in fields:
            spots.filter(pk=pk).update(text=f"{link}&earlier=free")


class Migration(migrations.Migration):
    dependencies = [("saved", "0001_initial")]
    operations = [migrations.RunPython(free_earlier_play, migrations.RunPython.noop)]
