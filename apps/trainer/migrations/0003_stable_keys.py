from typing import Any

from django.db import migrations

from apps.jobs.migrations import _first_release as first


def move_solutions_to_the_store(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tables = apps.get_model("trainer", "DrillTable").objects.using(database)
    kept = apps.get_model("jobs", "KeptResult").objects.using(database)
    for table_id in list(tables.values_list("pk", flat=True)):
        table = tables.get(pk=table_id)
        inputs = first.game_inputs(table.inputs)
        key = first.key_of(first.KIND, inputs)
        if table.solution:
            packed = first.packed_solution(table.inputs, table.solution)
            kept.get_or_create(key=key, version=first.VERSION, defaults={"packed": packed})
        # Locks that differed only in suits are one game now. The second keeps its row and history.
        key = table.key if tables.filter(key=key).exists() else key
        tables.filter(pk=table_id).update(key=key, inputs=inputs)


def list_the_choices(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("trainer", "Attempt").objects.using(schema_editor.connection.alias)
    attempts.filter(played=True).update(chosen=1)
    rows = attempts.values_list("pk", "action", "frequency", "fold_ev", "play_ev", "best")
    for attempt_id, action, frequency, fold_ev, play_ev, best in list(rows):
        fold = {"word": "fold", "frequency": round(1 - frequency, 12), "ev": fold_ev}
        play = {"word": action, "frequency": frequency, "ev": play_ev}
        choices = [fold | {"is_right": best != "play"}, play | {"is_right": best != "fold"}]
        attempts.filter(pk=attempt_id).update(choices=choices)


def rename_in_questions(apps: Any, schema_editor: Any) -> None:
    rounds = apps.get_model("trainer", "Round").objects.using(schema_editor.connection.alias)
    for round_id, question in list(rounds.values_list("pk", "question")):
        if question:
            question["table"] = question.pop("spot")
            rounds.filter(pk=round_id).update(question=question)


class Migration(migrations.Migration):
    dependencies = [("trainer", "0002_tables_and_choices"), ("jobs", "0003_pack_results")]

    operations = [
        migrations.RunPython(move_solutions_to_the_store),
        migrations.RunPython(list_the_choices),
        migrations.RunPython(rename_in_questions),
    ]
