"""A street moves out of `depth_band`, in attempts and in the links of leak drills.

Links to the band `over 17 bb`, which was split in two, now name the shallower half.
"""

from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from django.db import migrations, models

STREETS = ("flop", "turn", "river")
RENEWED = {
    ("band", "over 17 bb"): ("band", "17 to 25 bb"),
    **{("band", street): ("street", street) for street in STREETS},
}


def move_streets(apps: Any, _: Any) -> None:
    attempts = apps.get_model("trainer", "Attempt").objects
    attempts.filter(depth_band__in=STREETS).update(street=models.F("depth_band"), depth_band="")


def renew_links(apps: Any, _: Any) -> None:
    rounds = apps.get_model("trainer", "Round").objects.all()
    spots = apps.get_model("saved", "Saved").objects.filter(kind="spot")
    for rows, column in ((rounds, "link"), (spots, "text")):
        for pk, link in list(
            rows.filter(**{f"{column}__contains": "band="}).values_list("pk", column)
        ):
            path, _mark, query = link.partition("?")
            fields = [RENEWED.get(field, field) for field in parse_qsl(query)]
            if path.endswith("/trainer/"):
                renewed = f"{path}?{urlencode(fields, safe=',:@/', quote_via=quote)}"
                rows.filter(pk=pk).update(**{column: renewed})


class Migration(migrations.Migration):
    dependencies = [("trainer", "0014_attempt_street"), ("saved", "0002_player_moves")]
    operations = [migrations.RunPython(move_streets), migrations.RunPython(renew_links)]
