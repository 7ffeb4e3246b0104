from functools import partial

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models
from django.utils.crypto import get_random_string

new_code = partial(get_random_string, 12, "23456789abcdefghjkmnpqrstuvwxyz")


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("trainer", "0009_postflop_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="Saved",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=new_code, max_length=12, unique=True),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("spot", "Spot"), ("range", "Range"), ("payouts", "Payouts")],
                        max_length=8,
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("note", models.TextField(blank=True)),
                ("text", models.TextField()),
                ("address", models.CharField(db_index=True, max_length=32)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="trainer.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedSolve",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("version", models.PositiveSmallIntegerField()),
                (
                    "saved",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="solves",
                        to="saved.saved",
                    ),
                ),
            ],
        ),
    ]
