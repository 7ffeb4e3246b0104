"""Saved links lose `after`, which changed no answer, and their `oop_donks` becomes `donks`."""

from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from django.db import migrations


def renew_links(apps: Any, _: Any) -> None:
    spots = apps.get_model("saved", "Saved").objects.filter(kind="spot")
    for pk, link in list(
        spots.filter(text__regex="[?&](after|oop_donks)=").values_list("pk", "text")
    ):
        path, _mark, query = link.partition("?")
        fields = dict(parse_qsl(query))
        fields.pop("after", None)
        if donks := fields.pop("oop_donks", "").strip():
            fields["donks"] = donks
        if path.endswith(("/postflop/", "/trainer/")):
            renewed = f"{path}?{urlencode(fields, safe=',:@/', quote_via=quote)}"
            spots.filter(pk=pk).update(text=renewed)


class Migration(migrations.Migration):
    dependencies = [("postflop", "0001_saved_locks"), ("saved", "0002_player_moves")]
    operations = [migrations.RunPython(renew_links, migrations.RunPython.noop)]
