from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "apps.review"

    def ready(self) -> None:
        from apps.review import work  # noqa: F401 (it registers its kinds)
        from apps.review.importing import take_in_hands
        from apps.trainer.players import history_moving

        history_moving.connect(take_in_hands)
