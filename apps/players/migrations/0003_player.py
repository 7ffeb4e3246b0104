"""The player comes from the trainer's app. Its table stays as it is."""

from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_rename_try"),
        ("trainer", "0011_missed_hands"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Player",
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
                            "user",
                            models.OneToOneField(
                                null=True, on_delete=models.CASCADE, to=settings.AUTH_USER_MODEL
                            ),
                        ),
                        (
                            "visitor",
                            models.CharField(blank=True, max_length=32, null=True, unique=True),
                        ),
                        ("created", models.DateTimeField(default=timezone.now)),
                    ],
                    options={
                        "db_table": "trainer_player",
                    },
                ),
            ]
        )
    ]
