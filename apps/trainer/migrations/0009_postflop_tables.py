from typing import Any

from django.db import migrations, models


def name_solutions(apps: Any, _: Any) -> None:
    apps.get_model("trainer", "DrillTable").objects.update(solution_key=models.F("key"))


class Migration(migrations.Migration):
    dependencies = [("trainer", "0008_deeper_bands")]

    operations = [
        migrations.AlterField("review", "hand", models.CharField(max_length=4)),
        migrations.AddField(
            "drilltable",
            "solution_key",
            models.CharField(max_length=64, db_index=True, default=""),
            preserve_default=False,
        ),
        migrations.RunPython(name_solutions, migrations.RunPython.noop),
    ]
