from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trainer", "0011_missed_hands"),
        ("review", "0008_hands_move_out"),
        ("saved", "0002_player_moves"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="tableuse",
                    name="player",
                    field=models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, to="accounts.player"
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="player",
                    field=models.ForeignKey(on_delete=models.CASCADE, to="accounts.player"),
                ),
                migrations.AlterField(
                    model_name="attempt",
                    name="player",
                    field=models.ForeignKey(
                        db_index=False, on_delete=models.CASCADE, to="accounts.player"
                    ),
                ),
                migrations.AlterField(
                    model_name="missedhand",
                    name="player",
                    field=models.ForeignKey(on_delete=models.CASCADE, to="accounts.player"),
                ),
                migrations.DeleteModel("Player"),
            ]
        )
    ]
