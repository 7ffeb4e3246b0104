from typing import Any

from django.db import migrations
from django.db.models.functions import Length

_ROW_BYTES = 700


def update_rounds(apps: Any, _: Any) -> None:
    """They count towards their player's allowance, and the server no longer times their hands."""
    rounds = apps.get_model("trainer", "Round").objects
    rounds.update(size=_ROW_BYTES + Length("link"))
    for pk, question in list(rounds.filter(question__isnull=False).values_list("pk", "question")):
        if question and question.pop("dealt", None) is not None:
            rounds.filter(pk=pk).update(question=question)


class Migration(migrations.Migration):
    dependencies = [("trainer", "0005_allowances")]

    operations = [migrations.RunPython(update_rounds)]
