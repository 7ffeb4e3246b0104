import tomllib
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import transaction


def load_shipped_lessons(using: str, apps: Apps = installed_apps, **_: Any) -> None:
    """This runs after each migrate. An editor's changes and deletions stay."""
    try:
        lessons, steps, loaded = (
            apps.get_model("lessons", name).objects.using(using)
            for name in ("Lesson", "Step", "ShippedLesson")
        )
    except LookupError:  # migrated back to before the lessons
        return
    shipped = tomllib.loads((settings.FIXTURE_DIRS[0] / "lessons.toml").read_text("utf-8"))
    with transaction.atomic(using):
        for code, fields in shipped.items():
            if loaded.get_or_create(code=code)[1] and not lessons.filter(code=code).exists():
                lesson = lessons.create(
                    code=code, title=fields["title"], state="open", is_listed=True
                )
                for order, step in enumerate(fields["steps"], 1):
                    steps.create(lesson_id=lesson.pk, order=order, **step)
