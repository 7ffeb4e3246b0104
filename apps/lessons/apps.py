from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate

from apps.lessons.shipped import load_shipped_lessons


class LessonsConfig(AppConfig):
    name = "apps.lessons"

    def ready(self) -> None:
        from apps.lessons.building import forget_its_solves
        from apps.lessons.models import Step
        from apps.lessons.studying import take_in_studies
        from apps.players.identity import history_moving

        history_moving.connect(take_in_studies)
        post_delete.connect(forget_its_solves, sender=Step)
        post_migrate.connect(load_shipped_lessons, sender=self)
