from django.apps import AppConfig


class PostflopConfig(AppConfig):
    name = "apps.postflop"

    def ready(self) -> None:
        import apps.postflop.work  # noqa: F401 (it registers the kind of job)
