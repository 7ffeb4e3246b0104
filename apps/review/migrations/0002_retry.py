from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.AddField("tournament", "retry_at", models.DateTimeField(null=True)),
        migrations.AddField("decision", "retry_at", models.DateTimeField(null=True, db_index=True)),
    ]
