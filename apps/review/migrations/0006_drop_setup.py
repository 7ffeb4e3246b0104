from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("review", "0005_setups_to_facts")]

    operations = [migrations.RemoveField("tournament", "given")]
