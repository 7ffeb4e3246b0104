from typing import Any

from django.core.management.base import BaseCommand

from apps.hands.importing import read_again
from apps.hands.models import Tournament


class Command(BaseCommand):
    help = "Read every stored hand again from its original text, and regrade those that change."

    def handle(self, *args: Any, **options: Any) -> None:
        changed = sum(map(read_again, Tournament.objects.only("pk")))
        self.stdout.write(f"Hands that changed: {changed:,}.")
