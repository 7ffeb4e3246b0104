from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hands", "0001_initial"), ("review", "0008_hands_move_out")]

    operations = [migrations.AddField("storedhand", "original", models.BinaryField(null=True))]
