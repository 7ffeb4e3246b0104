from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("review", "0008_hands_move_out"), ("trainer", "0012_player_moves_out")]

    operations = [migrations.RenameField("drilledmistake", "review", "missed_hand")]
