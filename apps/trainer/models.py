import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.db import models
from django.db.models.functions import Length
from django.urls import reverse
from django.utils import timezone

from apps.jobs.models import ResultKeyField
from apps.players.models import Player
from apps.players.quotas import ROW_BYTES

# How long a missed hand stays away after each right answer. After the last, it is mastered.
RETURN_WAITS = tuple(timedelta(days=days) for days in (1, 3, 7, 21))
MISSED_HANDS = "review"  # what links and stored rounds call a drill of missed hands
RETRY_WAIT = timedelta(minutes=10)
# The wrong answers. A hand that timed out is folded, but that says nothing of the player's strategy.
WRONG = models.Q(cost__gt=0, timed_out=False)
OFTEN = 0.3  # the share of deals that go to a hand that was asked for
DEPTH_BANDS = {
    "up to 5 bb": 5,
    "5 to 8 bb": 8,
    "8 to 12 bb": 12,
    "12 to 17 bb": 17,
    "17 to 25 bb": 25,
    "over 25 bb": 1e99,
}
# The columns of an Attempt that say what kind of leak it belongs to. The mistake must come last.
LEAK_COLUMNS = ("street", "depth_band", "position", "spot", "mistake")


def depth_band(blinds: float) -> str:
    return next(band for band, deepest in DEPTH_BANDS.items() if blinds <= deepest)


class DrillTable(models.Model):
    """A game that drills deal from, shared by everyone who drills it. Its solution is in the store."""

    key = models.CharField(max_length=64, unique=True)  # of its inputs, which no release changes
    inputs = models.JSONField()  # a canonical PreflopGame, or the fields of a postflop link
    # Postflop tables that differ only in their names or units share a solution.
    solution_key = ResultKeyField(max_length=64, db_index=True)
    started = models.DateTimeField(default=timezone.now)  # its latest round

    def __str__(self) -> str:
        return f"Table {self.key[:8]}"


class TableUse(models.Model):
    """What a table adds to a player's allowance. It outlasts a deleted history, as the table does."""

    table = models.ForeignKey(DrillTable, models.CASCADE, db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True)
    address = models.CharField(max_length=32, db_index=True)  # hashed
    size = models.PositiveIntegerField()  # in bytes, with its kept solution
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_use_a_table")]

    def __str__(self) -> str:
        return f"Use of table {self.table_id}"


class RoundQuerySet(models.QuerySet["Round"]):
    def unfinished(self) -> "RoundQuerySet":
        """Return the rounds with hands left to play, the latest first."""
        has_hands_left = models.Q(length=None) | models.Q(answered__lt=models.F("length"))
        return self.filter(has_hands_left, is_over=False).order_by("-created")

    def close(self) -> int:
        """End these rounds, and keep only what their summaries need."""
        return self.update(is_over=True, question=None, targets=[], size=ROW_BYTES + Length("link"))


class Round(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE)
    title = models.CharField(max_length=200)
    link = models.TextField()  # of its drill
    # [table, decision, weight] for each. A round of missed hands has none, nor has one that is over.
    targets = models.JSONField()
    mode = models.CharField(max_length=10)  # real, close or MISSED_HANDS
    hand = models.CharField(max_length=3, blank=True)  # one to see often
    length = models.PositiveSmallIntegerField(null=True)
    clock = models.PositiveSmallIntegerField(null=True)  # seconds

    answered = models.PositiveIntegerField(default=0)
    question = models.JSONField(null=True)  # none while a mistake is being read, or at the end
    is_over = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    address = models.CharField(max_length=32, blank=True, db_index=True)  # hashed
    size = models.PositiveIntegerField(default=0)  # in bytes, without its attempts

    objects = RoundQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.pk])

    @property
    def is_of_missed_hands(self) -> bool:
        return self.mode == MISSED_HANDS


@dataclass(frozen=True)
class Question:
    table: int
    decision: str
    hand: str
    cards: str
    last_ending: str = ""  # of the hand before, after the flop
    timed_out_before: bool = False  # whether that is why a missed hand has come back


@dataclass(frozen=True)
class GradedChoice:
    """One action that was on offer, for the hand that was dealt."""

    word: str  # such as fold or shove
    frequency: float
    # In big blinds it counts from before posting, as if the first action were a fold. In other units
    # it counts from the first action.
    ev: float
    is_right: bool


class Attempt(models.Model):
    """One answer with its grade, which stands however the solver changes later."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, db_index=False)
    number = models.PositiveIntegerField()
    answered = models.DateTimeField(default=timezone.now)
    day = models.DateField(default=timezone.localdate)

    table = models.ForeignKey(DrillTable, models.PROTECT)
    decision = models.CharField(max_length=200)
    situation = models.CharField(max_length=200)
    street = models.CharField(max_length=5, blank=True)  # empty before the flop
    position = models.CharField(max_length=5)
    action = models.CharField(max_length=5)  # shove, bet or call: what the decision is named for
    spot = models.CharField(max_length=8, default="first")  # one of SPOTS or POSTFLOP_SPOTS
    depth = models.FloatField()  # in big blinds, or after the flop in pots
    depth_band = models.CharField(max_length=12, blank=True)  # one of DEPTH_BANDS, before the flop
    hand = models.CharField(max_length=3)
    cards = models.CharField(max_length=4)

    choices = models.JSONField()  # GradedChoices, from the fold up to all-in
    chosen = models.PositiveSmallIntegerField()  # its place among them
    timed_out = models.BooleanField(default=False)
    unit = models.CharField(max_length=4)  # of the cost and EVs: bb, or percent of the pool or pot
    cost = models.FloatField()
    mistake = models.CharField(max_length=10, blank=True)  # tight, loose, passive or aggressive

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_answer_a_hand")
        ]
        # Each holds all that one of the progress page's sums reads, in the order that it groups by.
        indexes = [
            models.Index(
                fields=["player", "unit", "day", "cost", "timed_out"], name="attempts_by_day"
            ),
            models.Index(
                fields=["player", "unit", "hand", "cost", "timed_out"], name="attempts_by_hand"
            ),
            models.Index(
                fields=["player", "unit", *LEAK_COLUMNS, "cost", "timed_out"],
                name="attempts_by_leak",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.cards}: {self.situation}"

    @property
    def is_missed(self) -> bool:
        """Whether it was answered wrongly or not in time."""
        return self.cost > 0 or self.timed_out

    @property
    def graded_hand(self) -> str:
        """A class is graded before the flop, and the two cards themselves after it."""
        return self.cards if self.street else self.hand

    @property
    def graded_choices(self) -> list[GradedChoice]:
        return [GradedChoice(**choice) for choice in self.choices]


@dataclass(frozen=True)
class MissedHandCounts:
    """How many hands are waiting to be dealt again, by how they were missed."""

    wrong: int = 0
    timed_out: int = 0

    def __bool__(self) -> bool:
        return bool(self.wrong or self.timed_out)


class MissedHandQuerySet(models.QuerySet["MissedHand"]):
    def due(self) -> "MissedHandQuerySet":
        return self.filter(due__lte=timezone.now()).order_by("due")

    def queue(self) -> MissedHandCounts:
        return MissedHandCounts(
            *self.aggregate(
                wrong=models.Count("pk", models.Q(timed_out=False)),
                late=models.Count("pk", models.Q(timed_out=True)),
            ).values()
        )


class MissedHand(models.Model):
    """A missed hand that comes back until it is mastered."""

    player = models.ForeignKey(Player, models.CASCADE)
    table = models.ForeignKey(DrillTable, models.PROTECT)
    decision = models.CharField(max_length=200)
    hand = models.CharField(max_length=4)  # a class, or after the flop a combo
    timed_out = models.BooleanField(default=False)  # and it has never been answered wrongly
    streak = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)

    objects = MissedHandQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "table", "decision", "hand"], name="one_review_a_hand"
            )
        ]
        indexes = [models.Index(fields=["player", "due"], name="reviews_by_due")]

    def __str__(self) -> str:
        return f"Missed {self.hand}"

    def pass_once(self) -> None:
        if self.streak == len(RETURN_WAITS):
            self.delete()
            return
        self.due = timezone.now() + RETURN_WAITS[self.streak]
        self.streak += 1
        self.save()
