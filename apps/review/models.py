import uuid
from functools import cache, cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.trainer.models import Player, Review
from pokermath.histories import sample
from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand
from pokermath.histories.players_left import Milestone
from pokermath.histories.rooms import ROOMS
from pokermath.histories.run import Run


class Grading(models.TextChoices):
    GOING = "going"
    STOPPED = "stopped"
    DONE = "done"


def _is_due() -> models.Q:
    return models.Q(retry_at=None) | models.Q(retry_at__lte=timezone.now())


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def due(self) -> "TournamentQuerySet":
        return self.filter(_is_due(), grading=Grading.GOING)


class Tournament(models.Model):
    """Whatever changes its hands or its decisions as a whole locks this row first."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    room = models.CharField(max_length=20)
    number = models.CharField(max_length=60)
    name = models.CharField(max_length=100, blank=True)
    printed = models.JSONField(default=dict)  # the Facts that its hands and summaries give
    typed = models.JSONField(default=dict)  # and those that its player gave
    unit = models.CharField(max_length=10, default="bb", blank=True)  # of its costs: see `Run.unit`
    grading = models.CharField(max_length=10, choices=Grading, default=Grading.GOING, db_index=True)
    created = models.DateTimeField(default=timezone.now)
    address = models.CharField(max_length=32, blank=True, db_index=True)  # hashed
    retry_at = models.DateTimeField(null=True)  # after a fault of ours in reading its hands

    objects = TournamentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "room", "number"], name="one_tournament")
        ]

    def __str__(self) -> str:
        return self.name or f"Tournament {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def printed_facts(self) -> Facts:
        return msgspec.convert(self.printed, Facts)

    @property
    def typed_facts(self) -> Facts:
        return msgspec.convert(self.typed, Facts)

    def run(self, typed: Facts | None = None) -> Run:
        """Return it as the engine sees it, perhaps with other typed facts than those stored."""
        milestones = [
            Milestone(*row) for row in self.hands.values_list("number", "left", "is_bust")
        ]
        if not milestones:
            raise StoredHand.DoesNotExist
        hand_of = cache(lambda number: self.hands.get(number=number).hand)
        return Run(self.printed_facts | (typed or self.typed_facts), milestones, hand_of)

    @property
    def room_label(self) -> str:
        return ROOMS[self.room].label


class StoredHand(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, "hands", db_index=False)
    number = models.CharField(max_length=60)
    played = models.CharField(max_length=19, blank=True)
    text = models.TextField()  # a Hand, as JSON
    stack = models.FloatField()  # the hero's, in big blinds
    left = models.PositiveIntegerField(default=0)  # these two are as in `Milestone`
    is_bust = models.BooleanField(default=False)
    is_planned = models.BooleanField(default=False)  # its decisions have rows
    # For an all-in with cards to come: chips won and expected, and the difference in big blinds.
    won = models.FloatField(null=True)
    expected = models.FloatField(null=True)
    luck = models.FloatField(null=True)

    class Meta:
        ordering = ["played", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_hand")]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    @cached_property
    def hand(self) -> Hand:
        return msgspec.json.decode(self.text, type=Hand)


WAITING = models.Q(cost=None, reason="") | models.Q(is_stale=True)


class DecisionQuerySet(models.QuerySet["Decision"]):
    def waiting(self) -> "DecisionQuerySet":
        return self.filter(WAITING)

    def due(self) -> "DecisionQuerySet":
        return self.filter(_is_due())

    def graded(self) -> "DecisionQuerySet":
        return self.exclude(cost=None)

    def played_for_real(self) -> "DecisionQuerySet":
        """Leave out the sample tournament, which says nothing about its player."""
        made_up = {
            f"tournament__{name}": getattr(sample.EVENT, name)
            for name in ("room", "number", "name")
        }
        return self.exclude(**made_up)

    def to_drill(self) -> "DecisionQuerySet":
        """Return the mistakes that were graded under today's payouts."""
        return self.mistakes().filter(is_stale=False, hand__is_planned=True)

    def mistakes(self) -> "DecisionQuerySet":
        return self.filter(cost__gt=0)


class Decision(models.Model):
    """One of the hero's turns before the flop. It waits until it has a cost or a reason."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "decisions")
    hand = models.ForeignKey(StoredHand, models.CASCADE, db_index=False)
    move = models.PositiveSmallIntegerField()  # its place among the hand's moves
    left = models.PositiveIntegerField(default=0)  # players, if it is graded in money
    cards = models.CharField(max_length=4)
    position = models.CharField(max_length=5)
    depth = models.FloatField()
    depth_band = models.CharField(max_length=12)
    before = models.CharField(max_length=200)  # what the others did
    played = models.CharField(max_length=30)
    is_a_fold = models.BooleanField()
    link = models.TextField(blank=True)

    lane = models.PositiveSmallIntegerField(null=True)  # that has claimed it
    tries = models.PositiveSmallIntegerField(default=0)

    retry_at = models.DateTimeField(null=True, db_index=True)  # after several tries have failed
    reason = models.CharField(max_length=200, blank=True)  # why it isn't graded
    is_stale = models.BooleanField(default=False)  # its grade stands until a new one replaces it
    cost = models.FloatField(null=True)  # in big blinds, or in money
    cost_in_blinds = models.FloatField(null=True)
    best = models.CharField(max_length=30, blank=True)
    spot = models.CharField(max_length=8, blank=True)
    mistake = models.CharField(max_length=10, blank=True)
    marks = models.JSONField(default=list)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "move"], name="one_grade_a_turn")]

    def __str__(self) -> str:
        return f"{self.cards} in the {self.position}"


class DrilledMistake(models.Model):
    """A hand in the trainer's review that came from a real mistake, and leaves when that does."""

    decision = models.ForeignKey(Decision, models.CASCADE)
    review = models.OneToOneField(Review, models.CASCADE)

    def __str__(self) -> str:
        return f"Drill of decision {self.decision_id}"
