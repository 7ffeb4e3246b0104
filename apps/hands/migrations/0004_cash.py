from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hands", "0003_streets")]

    operations = [
        migrations.AddField("tournament", "is_cash", models.BooleanField(default=False)),
        migrations.AddField("storedhand", "net", models.FloatField(null=True)),
        migrations.AddField("storedhand", "flop_pot", models.FloatField(null=True)),
        migrations.AddField("storedhand", "rake", models.FloatField(null=True)),
    ]
