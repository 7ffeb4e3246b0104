from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("review", "0006_drop_setup"), ("trainer", "0011_missed_hands")]

    operations = [migrations.RenameModel("Decision", "RealDecision")]
