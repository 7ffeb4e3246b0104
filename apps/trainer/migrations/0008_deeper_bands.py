"""Trees with raises go to 40 bb, so the deepest band of leaks becomes two."""

from typing import Any

from django.db import migrations


def split_the_deepest_band(apps: Any, _: Any) -> None:
    deep = apps.get_model("trainer", "Attempt").objects.filter(depth_band="over 17 bb")
    deep.filter(depth__lte=25).update(depth_band="17 to 25 bb")
    deep.update(depth_band="over 25 bb")


class Migration(migrations.Migration):
    dependencies = [("trainer", "0007_spots")]
    operations = [migrations.RunPython(split_the_deepest_band)]
