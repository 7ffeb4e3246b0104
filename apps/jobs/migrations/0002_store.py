import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="KeptResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("version", models.PositiveSmallIntegerField()),
                ("packed", models.BinaryField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("key", "version"), name="one_result_a_version")
                ]
            },
        ),
        migrations.AddField("job", "version", models.PositiveSmallIntegerField(default=1)),
        migrations.RenameField("job", "result", "json_result"),
        migrations.AddField("job", "result", models.BinaryField(null=True)),
    ]
