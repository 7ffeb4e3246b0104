from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("saved", "0001_initial"),
        ("accounts", "0003_player"),
        ("postflop", "0001_saved_locks"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="saved",
                    name="player",
                    field=models.ForeignKey(on_delete=models.CASCADE, to="accounts.player"),
                ),
            ]
        )
    ]
