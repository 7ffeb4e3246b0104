"""Stored links spell out the tree that they were made with, so that they keep their answers."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.db import migrations

_EARLIER = {
    "opens": "2",
    "blind_opens": "3",
    "reraises": "3x",
    "fourbets": "none",
    "limps": "sb",
    "calls": "closing",
}


def fields_to_add(link: str) -> dict[str, str]:
    path, _, query = link.partition("?")
    fields = {name: text.strip().lower() for name, text in parse_qsl(query) if text.strip()}
    if not re.search("/(preflop|pushfold|trainer)/", path):
        return {}
    if path.endswith("/preflop/") and not fields:
        return {}  # the page's own example
    tree = fields.get("tree") or ("full" if path.endswith("/preflop/") else "")
    typed = {name for name in fields if fields[name] != "preset"}
    if tree == "full":
        return {name: text for name, text in _EARLIER.items() if name not in typed}
    is_now_by_depth = fields and not tree and path.endswith(("/charts/", "/sheet/"))
    added = {"tree": "shove"} if is_now_by_depth else {}
    if tree != "minraise" and fields.get("opens", "none") not in ("none", "no", "0"):
        added |= {name: text for name, text in _EARLIER.items() if name not in {*typed, "limps"}}
    return added


def spell_out_trees(apps: Any, _: Any) -> None:
    spots = apps.get_model("saved", "Saved").objects.filter(kind="spot")
    for rows, column in ((spots, "text"), (apps.get_model("trainer", "Round").objects, "link")):
        for pk, link in list(rows.values_list("pk", column)):
            if added := fields_to_add(link):
                rows.filter(pk=pk).update(**{column: f"{link}&{urlencode(added)}"})


class Migration(migrations.Migration):
    dependencies = [("postflop", "0003_exact_flops")]
    operations = [migrations.RunPython(spell_out_trees, migrations.RunPython.noop)]
