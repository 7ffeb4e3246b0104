from datetime import timedelta

from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

WINDOW = timedelta(minutes=15)


class TryQuerySet(models.QuerySet["Try"]):
    def spend(self, limits: dict[str, int]) -> "list[Try] | None":
        """Count one try against each name, or give None if any has had its limit in the window.

        The try is counted first, so that guesses sent all at once can't each find room.
        """
        keys = {
            salted_hmac("try", name, algorithm="sha256").hexdigest(): most
            for name, most in limits.items()
        }
        with transaction.atomic():
            self.filter(at__lt=timezone.now() - WINDOW).delete()
            tries = [self.create(key=key) for key in keys]
        if all(self.filter(key=key).count() <= most for key, most in keys.items()):
            return tries
        self.refund(tries)
        return None

    def refund(self, tries: "list[Try]") -> None:
        self.filter(pk__in=[each.pk for each in tries]).delete()


class Try(models.Model):
    """A recent wrong password or new account. Kept in the database, so every process sees it."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = TryQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Try at {self.at}"
