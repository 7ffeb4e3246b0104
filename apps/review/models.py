from django.db import models

from apps.hands.models import StoredHand, Tournament, is_due
from apps.preflop.real_hands import game_in
from apps.trainer.models import MissedHand
from pokermath.histories import sample
from pokermath.histories.run import Run
from pokermath.histories.turns import Turn, turns_of
from pokermath.preflop.game import PreflopGame

WAITING = models.Q(cost=None, reason="") | models.Q(is_stale=True)


class DecisionQuerySet(models.QuerySet["RealDecision"]):
    def waiting(self) -> "DecisionQuerySet":
        return self.filter(WAITING)

    def due(self) -> "DecisionQuerySet":
        return self.filter(is_due())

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


class RealDecision(models.Model):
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

    def game_and_turn(self, run: Run) -> tuple[PreflopGame, Turn]:
        hand = self.hand.hand
        (turn,) = (each for each in turns_of(hand, hand.hero or 0) if each.move == self.move)
        return game_in(run, hand, turn), turn


class DrilledMistake(models.Model):
    """One of the trainer's missed hands that came from a real mistake, and leaves when that does."""

    decision = models.ForeignKey(RealDecision, models.CASCADE)
    missed_hand = models.OneToOneField(MissedHand, models.CASCADE)

    def __str__(self) -> str:
        return f"Drill of decision {self.decision_id}"
