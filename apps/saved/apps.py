from django.apps import AppConfig


class SavedConfig(AppConfig):
    name = "apps.saved"

    def ready(self) -> None:
        from apps.saved.keeping import take_in_saved
        from apps.trainer.players import history_moving

        history_moving.connect(take_in_saved)
