from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0007_real_decisions"), ("hands", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="realdecision",
                    name="tournament",
                    field=models.ForeignKey(
                        on_delete=models.CASCADE, related_name="decisions", to="hands.tournament"
                    ),
                ),
                migrations.AlterField(
                    model_name="realdecision",
                    name="hand",
                    field=models.ForeignKey(
                        db_index=False, on_delete=models.CASCADE, to="hands.storedhand"
                    ),
                ),
                migrations.DeleteModel("StoredHand"),
                migrations.DeleteModel("Tournament"),
            ]
        )
    ]
