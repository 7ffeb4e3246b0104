from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0005_reply_options"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="is_background",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
