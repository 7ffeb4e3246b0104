from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.jobs.kinds import KINDS
from apps.jobs.models import ResultKeyField
from apps.players.models import Player
from apps.web.links import new_code

LONGEST_TITLE, LONGEST_NOTE = 100, 4000


class Saved(models.Model):
    """A spot, whose text is a tool's link; or a range or payouts, whose text goes into a field."""

    class Kind(models.TextChoices):
        SPOT = "spot"
        RANGE = "range"
        PAYOUTS = "payouts"
        STEP = "step"  # a spot that a lesson shows. It is in no list, and has no link of its own

    player = models.ForeignKey(Player, models.CASCADE)
    code = models.CharField(max_length=12, unique=True, default=new_code)
    kind = models.CharField(max_length=8, choices=Kind)
    title = models.CharField(max_length=LONGEST_TITLE)
    note = models.TextField(blank=True)
    text = models.TextField()
    address = models.CharField(max_length=32, db_index=True)  # hashed
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("open-saved", args=[self.code])

    @property
    def is_from_an_earlier_model(self) -> bool:
        return any(each.version < KINDS[each.kind].version for each in self.solves.all())


class SavedSolve(models.Model):
    """A result that a saved spot shows. The store keeps it for as long as this row lasts."""

    saved = models.ForeignKey(Saved, models.CASCADE, related_name="solves")
    kind = models.CharField(max_length=20)  # one of KINDS
    key = ResultKeyField(max_length=64, db_index=True)  # of its work
    version = models.PositiveSmallIntegerField()  # of the model whose answer was saved

    def __str__(self) -> str:
        return f"Solve {self.key[:8]}"
