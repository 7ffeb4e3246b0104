from django.apps import AppConfig


class PreflopConfig(AppConfig):
    name = "apps.preflop"

    def ready(self) -> None:
        import apps.preflop.work  # noqa: F401 (it registers the kind of job)
