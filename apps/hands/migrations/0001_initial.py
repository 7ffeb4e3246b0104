"""Tournaments and hands come from the review's app. Their tables stay as they are."""

import uuid

from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_player"), ("review", "0007_real_decisions")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Tournament",
                    fields=[
                        (
                            "id",
                            models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False, on_delete=models.CASCADE, to="accounts.player"
                            ),
                        ),
                        ("room", models.CharField(max_length=20)),
                        ("number", models.CharField(max_length=60)),
                        ("name", models.CharField(blank=True, max_length=100)),
                        ("printed", models.JSONField(default=dict)),
                        ("typed", models.JSONField(default=dict)),
                        ("unit", models.CharField(blank=True, default="bb", max_length=10)),
                        (
                            "grading",
                            models.CharField(
                                choices=[
                                    ("going", "Going"),
                                    ("stopped", "Stopped"),
                                    ("done", "Done"),
                                ],
                                db_index=True,
                                default="going",
                                max_length=10,
                            ),
                        ),
                        ("created", models.DateTimeField(default=timezone.now)),
                        ("address", models.CharField(blank=True, db_index=True, max_length=32)),
                        ("retry_at", models.DateTimeField(null=True)),
                    ],
                    options={
                        "db_table": "review_tournament",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("player", "room", "number"), name="one_tournament"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="StoredHand",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "tournament",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=models.CASCADE,
                                related_name="hands",
                                to="hands.tournament",
                            ),
                        ),
                        ("number", models.CharField(max_length=60)),
                        ("played", models.CharField(blank=True, max_length=19)),
                        ("text", models.TextField()),
                        ("stack", models.FloatField()),
                        ("left", models.PositiveIntegerField(default=0)),
                        ("is_bust", models.BooleanField(default=False)),
                        ("is_planned", models.BooleanField(default=False)),
                        ("won", models.FloatField(null=True)),
                        ("expected", models.FloatField(null=True)),
                        ("luck", models.FloatField(null=True)),
                    ],
                    options={
                        "db_table": "review_storedhand",
                        "ordering": ["played", "pk"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("tournament", "number"), name="one_hand"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
