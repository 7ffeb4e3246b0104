from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0004_job_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="reply_options",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
