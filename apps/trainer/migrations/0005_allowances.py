import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trainer", "0004_drop_play_or_fold"),
    ]

    operations = [
        migrations.CreateModel(
            name="TableUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(db_index=True, max_length=32)),
                ("size", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempts_by_day",
        ),
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempts_by_hand",
        ),
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempts_by_leak",
        ),
        migrations.AddField(
            model_name="round",
            name="address",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="round",
            name="size",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=["player", "unit", "day", "cost", "timed_out"], name="attempts_by_day"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=["player", "unit", "hand", "cost", "timed_out"], name="attempts_by_hand"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=[
                    "player",
                    "unit",
                    "depth_band",
                    "position",
                    "action",
                    "mistake",
                    "cost",
                    "timed_out",
                ],
                name="attempts_by_leak",
            ),
        ),
        migrations.AddField(
            model_name="tableuse",
            name="player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to="trainer.player"
            ),
        ),
        migrations.AddField(
            model_name="tableuse",
            name="table",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="trainer.drilltable"
            ),
        ),
        migrations.AddConstraint(
            model_name="tableuse",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_use_a_table"),
        ),
    ]
