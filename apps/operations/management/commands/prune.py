from typing import Any

from django.core.management import BaseCommand

from apps.operations.pruning import prune


class Command(BaseCommand):
    help = "Delete old jobs and expired sign-ins now. The site does this hourly by itself."

    def handle(self, **_: Any) -> None:
        prune()
