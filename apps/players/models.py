from datetime import timedelta

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

WINDOW = timedelta(minutes=15)


class ThrottledAttemptQuerySet(models.QuerySet["ThrottledAttempt"]):
    def expired(self) -> "ThrottledAttemptQuerySet":
        return self.filter(at__lt=timezone.now() - WINDOW)

    def spend(self, limits: dict[str, int]) -> "list[ThrottledAttempt] | None":
        """Count one attempt against each name, or give None if any has had its limit in the window.

        It is counted first, so that guesses sent all at once can't each find room.
        """
        keys = {
            salted_hmac("try", name, algorithm="sha256").hexdigest(): most
            for name, most in limits.items()
        }
        with transaction.atomic():
            self.expired().delete()
            attempts = [self.create(key=key) for key in keys]
        if all(self.filter(key=key).count() <= most for key, most in keys.items()):
            return attempts
        self.refund(attempts)
        return None

    def refund(self, attempts: "list[ThrottledAttempt]") -> None:
        self.filter(pk__in=[each.pk for each in attempts]).delete()


class ThrottledAttempt(models.Model):
    """A recent wrong password or new account. Kept in the database, so every process sees it.

    django-axes has one limit for all its keys and counts a guess only once it has failed, and
    `limits` can't share its counts through a SQL database.
    """

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ThrottledAttemptQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Attempt at {self.at}"


class Player(models.Model):
    """Whose history it is: an account's, or else a visitor cookie's."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    visitor = models.CharField(max_length=32, unique=True, null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "trainer_player"

    def __str__(self) -> str:
        return f"Player {self.pk}"
