from django.apps import AppConfig


class PushFoldConfig(AppConfig):
    name = "apps.pushfold"

    def ready(self) -> None:
        import apps.pushfold.work  # noqa: F401 (it registers the kind of job)
