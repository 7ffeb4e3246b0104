from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trainer", "0010_review_timed_out"), ("review", "0006_drop_setup")]

    operations = [migrations.RenameModel("Review", "MissedHand")]
