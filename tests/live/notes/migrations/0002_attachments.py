from django.db import migrations, models


def move_data(apps, schema_editor):
    """It names no database, and must still find the one that is being migrated."""
    for memo in apps.get_model("notes", "Memo").objects.all():
        apps.get_model("notes", "Attachment").objects.create(memo=memo, data=memo.data)


class Migration(migrations.Migration):
    dependencies = [("notes", "0001_initial")]
    operations = [
        migrations.RenameModel("Note", "Memo"),
        migrations.CreateModel(
            "Attachment",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("memo", models.ForeignKey("notes.Memo", models.CASCADE)),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.RunPython(move_data),
        migrations.RemoveField("Memo", "data"),
    ]
