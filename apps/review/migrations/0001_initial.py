import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("trainer", "0008_deeper_bands"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("room", models.CharField(max_length=20)),
                ("number", models.CharField(max_length=60)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("given", models.JSONField(default=dict)),
                (
                    "grading",
                    models.CharField(
                        choices=[("going", "Going"), ("stopped", "Stopped"), ("done", "Done")],
                        db_index=True,
                        default="going",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("address", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="trainer.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=60)),
                ("played", models.CharField(blank=True, max_length=19)),
                ("text", models.TextField()),
                ("stack", models.FloatField()),
                ("is_planned", models.BooleanField(default=False)),
                ("won", models.FloatField(null=True)),
                ("expected", models.FloatField(null=True)),
                ("luck", models.FloatField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="review.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["played", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.PositiveSmallIntegerField()),
                ("left", models.PositiveIntegerField(default=0)),
                ("cards", models.CharField(max_length=4)),
                ("position", models.CharField(max_length=5)),
                ("depth", models.FloatField()),
                ("depth_band", models.CharField(max_length=12)),
                ("before", models.CharField(max_length=200)),
                ("played", models.CharField(max_length=30)),
                ("is_a_fold", models.BooleanField()),
                ("link", models.TextField(blank=True)),
                ("lane", models.PositiveSmallIntegerField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("cost", models.FloatField(null=True)),
                ("cost_in_blinds", models.FloatField(null=True)),
                ("best", models.CharField(blank=True, max_length=30)),
                ("spot", models.CharField(blank=True, max_length=8)),
                ("mistake", models.CharField(blank=True, max_length=10)),
                ("marks", models.JSONField(default=list)),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="review.storedhand",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="review.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                fields=("player", "room", "number"), name="one_tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedhand",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_hand"),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(fields=("hand", "move"), name="one_grade_a_turn"),
        ),
    ]
