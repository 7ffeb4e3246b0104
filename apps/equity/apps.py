from django.apps import AppConfig


class EquityConfig(AppConfig):
    name = "apps.equity"

    def ready(self) -> None:
        import apps.equity.work  # noqa: F401 (it registers the kind of job)
