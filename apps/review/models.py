from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.hands.models import Searchable, StoredHand, Tournament, counting_index, is_due
from apps.players.models import Player
from apps.review.requests import step_of_move
from apps.trainer.models import MissedHand
from apps.web.links import new_code
from pokermath.analysis.leaks import Alike
from pokermath.histories.played import STREETS

WAITING = models.Q(cost=None, reason="") | models.Q(is_stale=True)


class DecisionQuerySet(models.QuerySet["RealDecision"]):
    def waiting(self) -> "DecisionQuerySet":
        return self.filter(WAITING)

    def due(self) -> "DecisionQuerySet":
        return self.filter(is_due())

    def graded(self) -> "DecisionQuerySet":
        return self.exclude(cost=None)

    def real(self) -> "DecisionQuerySet":
        """Leave out the folds of hands that nobody would play."""
        return self.filter(is_routine=False)

    def to_drill(self) -> "DecisionQuerySet":
        """Return the mistakes that were graded under today's payouts."""
        return self.mistakes().filter(is_stale=False, hand__is_planned=True)

    def mistakes(self) -> "DecisionQuerySet":
        return self.filter(cost__gt=0)


class RealDecision(models.Model):
    """One of the hero's turns, on any street. It waits until it has a cost or a reason."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "decisions")
    hand = models.ForeignKey(StoredHand, models.CASCADE, db_index=False)
    move = models.PositiveSmallIntegerField()  # its place among the hand's moves
    street = models.CharField(max_length=7, default="preflop")
    board = models.CharField(max_length=10, blank=True)  # as far as it was dealt
    pot = models.FloatField(default=0)  # in big blinds, with the bet faced
    key = models.CharField(max_length=16, blank=True)  # of the hand as it is to be reviewed
    left = models.PositiveIntegerField(default=0)  # players, if it is graded in money
    cards = models.CharField(max_length=4)
    position = models.CharField(max_length=5)
    depth = models.FloatField()
    depth_band = models.CharField(max_length=12)
    before = models.CharField(max_length=200)  # what the others did
    played = models.CharField(max_length=30)
    is_a_fold = models.BooleanField()
    link = models.TextField(blank=True)  # to the solver. After the flop, it comes with the grade

    tries = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True, db_index=True)  # after several tries have failed
    reason = models.CharField(max_length=200, blank=True)  # why it isn't graded
    is_stale = models.BooleanField(default=False)  # its grade stands until a new one replaces it
    cost = models.FloatField(null=True)  # in big blinds, or in money
    cost_in_blinds = models.FloatField(null=True)
    best = models.CharField(max_length=30, blank=True)
    spot = models.CharField(max_length=8, blank=True)
    mistake = models.CharField(max_length=10, blank=True)
    severity = models.CharField(max_length=10, blank=True)
    is_routine = models.BooleanField(default=False)  # see `Verdict.is_routine`
    marks = models.JSONField(default=list)
    # The best action's `Response`, and how often the solver calls and raises with these cards.
    best_response = models.SmallIntegerField(null=True)
    calls = models.FloatField(default=0)
    raises = models.FloatField(default=0)
    range_calls = models.FloatField(default=0)  # these two are the same for the whole range
    range_raises = models.FloatField(default=0)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "move"], name="one_grade_a_turn")]

    def __str__(self) -> str:
        return f"{self.cards} in the {self.position}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.tournament_id]) + self.path

    @property
    def path(self) -> str:
        """Return its link from its tournament's page, which may be a shared one."""
        return f"{self.hand_id}/?step={step_of_move(self.move, STREETS.index(self.street))}"


class DecisionFactsQuerySet(models.QuerySet["DecisionFacts"]):
    def alike(self, by: str) -> list[tuple[Any, Alike]]:
        """Add up the decisions that are alike, apart for each value of one more field."""
        sums = [models.Sum(name) for name in ("solver_calls", "solver_raises", "cost")]
        groups = self.values_list("statistics", "played", "best", by)
        return [
            (row[3], Alike(*row[:3], *row[4:]))
            for row in groups.annotate(decisions=models.Count("*")).annotate(*sums).order_by()
        ]

    def by_whole_ranges(self) -> list[Alike]:
        """Add them up with how the solver plays its whole range, whatever cards were held."""
        sums = [models.Sum(name) for name in ("range_calls", "range_raises", "cost")]
        groups = self.values_list("statistics", "played", "best")
        return [
            Alike(*row)
            for row in groups.annotate(decisions=models.Count("*")).annotate(*sums).order_by()
        ]


class DecisionFacts(Searchable):
    """A graded decision, as the statistics count it. The fields are as in `Alike`."""

    decision = models.OneToOneField(RealDecision, models.CASCADE, primary_key=True)
    statistics = models.IntegerField()
    played = models.SmallIntegerField()
    best = models.SmallIntegerField()
    solver_calls = models.FloatField()
    solver_raises = models.FloatField()
    range_calls = models.FloatField()
    range_raises = models.FloatField()
    cost = models.FloatField()

    objects = DecisionFactsQuerySet.as_manager()

    class Meta:
        indexes = [
            counting_index(
                f"decisions_by_{by}",
                *("statistics", "played", "best", by),
                *("solver_calls", "solver_raises", "cost", "decision"),
                *(("range_calls", "range_raises") if by == "position" else ()),
            )
            for by in ("position", "day", "combo")
        ]

    def __str__(self) -> str:
        return f"Facts of decision {self.decision_id}"


class DrilledMistake(models.Model):
    """One of the trainer's missed hands that came from a real mistake, and leaves when that does."""

    decision = models.ForeignKey(RealDecision, models.CASCADE)
    missed_hand = models.OneToOneField(MissedHand, models.CASCADE)

    def __str__(self) -> str:
        return f"Drill of decision {self.decision_id}"


class Share(models.Model):
    """A link with which anybody can read a tournament's review. Deleting it takes the link back."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    code = models.CharField(max_length=12, unique=True, default=new_code)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("shared-review", args=[self.code])


class Comment(models.Model):
    hand = models.ForeignKey(StoredHand, models.CASCADE, "comments")
    step = models.PositiveSmallIntegerField()  # of the replayer
    author = models.ForeignKey(Player, models.CASCADE)  # who has an account
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["step", "created"]

    def __str__(self) -> str:
        return f"Comment on hand {self.hand_id}"
