from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayersConfig(AppConfig):
    name = "apps.players"
    label = "accounts"  # which its tables and its migrations are recorded under

    def ready(self) -> None:
        from apps.players.identity import take_in_history

        user_logged_in.connect(take_in_history)
