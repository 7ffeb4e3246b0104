from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class TrainerConfig(AppConfig):
    name = "apps.trainer"

    def ready(self) -> None:
        from apps.trainer.players import take_in_history

        user_logged_in.connect(take_in_history)
