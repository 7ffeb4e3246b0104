"""Stored links to a flop name the exact method, so that they keep their answers."""

import re
from typing import Any
from urllib.parse import parse_qsl

from django.db import migrations

_RANK = re.compile("10|[2-9TJQKA]", re.IGNORECASE)


def name_the_method(apps: Any, _: Any) -> None:
    spots = apps.get_model("saved", "Saved").objects.filter(kind="spot")
    for rows, column in ((spots, "text"), (apps.get_model("trainer", "Round").objects, "link")):
        for pk, link in list(
            rows.filter(**{f"{column}__contains": "oop="}).values_list("pk", column)
        ):
            fields = dict(parse_qsl(link.partition("?")[2]))
            if len(_RANK.findall(fields.get("b", ""))) == 3 and "method" not in fields:
                rows.filter(pk=pk).update(**{column: f"{link}&method=exact"})


class Migration(migrations.Migration):
    dependencies = [("postflop", "0002_dropped_fields"), ("trainer", "0015_streets_and_leak_links")]
    operations = [migrations.RunPython(name_the_method, migrations.RunPython.noop)]
