from django.apps import AppConfig
from django.core.signals import request_started


class TrainerConfig(AppConfig):
    name = "apps.trainer"

    def ready(self) -> None:
        from apps.players.identity import history_moving
        from apps.trainer.history import take_in_training
        from apps.trainer.work import forget_table_ids

        history_moving.connect(take_in_training)
        request_started.connect(forget_table_ids)
