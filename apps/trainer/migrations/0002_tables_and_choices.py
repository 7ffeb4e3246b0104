from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trainer", "0001_initial")]

    operations = [
        migrations.RenameModel("Spot", "DrillTable"),
        migrations.RemoveConstraint("review", "one_review_a_hand"),
        migrations.RenameField("review", "spot", "table"),
        migrations.RenameField("attempt", "spot", "table"),
        migrations.AlterField("review", "decision", models.CharField(max_length=200)),
        migrations.AlterField("attempt", "decision", models.CharField(max_length=200)),
        migrations.AddConstraint(
            "review",
            models.UniqueConstraint(
                fields=("player", "table", "decision", "hand"), name="one_review_a_hand"
            ),
        ),
        migrations.AddField(
            "attempt", "choices", models.JSONField(default=list), preserve_default=False
        ),
        migrations.AddField(
            "attempt", "chosen", models.PositiveSmallIntegerField(default=0), preserve_default=False
        ),
    ]
