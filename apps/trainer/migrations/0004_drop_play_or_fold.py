from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trainer", "0003_stable_keys")]

    operations = [
        *(migrations.RemoveField("drilltable", name) for name in ("solution", "engine")),
        *(
            migrations.RemoveField("attempt", name)
            for name in ("played", "play_ev", "fold_ev", "frequency", "best")
        ),
    ]
