from django.apps import AppConfig
from django.db.models.signals import post_migrate

from apps.icm.shipped_examples import load_shipped_examples


class IcmConfig(AppConfig):
    name = "apps.icm"
    verbose_name = "ICM"

    def ready(self) -> None:
        post_migrate.connect(load_shipped_examples, sender=self)
