from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("auth", "0012_alter_user_first_name_max_length")]
    operations = [
        migrations.CreateModel(
            "Note",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("data", models.BinaryField()),
                ("written", models.DateTimeField(auto_now_add=True)),
                ("readers", models.ManyToManyField("auth.User")),
            ],
        )
    ]
