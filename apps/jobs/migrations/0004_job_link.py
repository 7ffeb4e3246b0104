from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_pack_results")]

    operations = [
        migrations.AddField("job", "link", models.TextField(blank=True, db_default="")),
    ]
