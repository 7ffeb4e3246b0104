from django.apps import AppConfig


class SavedConfig(AppConfig):
    name = "apps.saved"

    def ready(self) -> None:
        from apps.players.identity import history_moving
        from apps.saved.saving import take_in_saved

        history_moving.connect(take_in_saved)
