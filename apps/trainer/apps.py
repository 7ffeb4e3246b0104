from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core.signals import request_started


class TrainerConfig(AppConfig):
    name = "apps.trainer"

    def ready(self) -> None:
        from apps.trainer.players import take_in_history
        from apps.trainer.work import forget_table_ids

        user_logged_in.connect(take_in_history)
        request_started.connect(forget_table_ids)
