from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("icm", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="example",
            name="average",
            field=models.CharField(
                blank=True, default="", max_length=60, verbose_name="average stack"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="bounties",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="example",
            name="field_bounties",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
        migrations.AddField(
            model_name="example",
            name="left",
            field=models.CharField(
                blank=True, default="", max_length=60, verbose_name="players left"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="progressive",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
    ]
