import uuid
import zlib
from dataclasses import replace
from functools import cache, cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.players.models import Player
from pokermath.analysis.luck import expected_winnings
from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand
from pokermath.histories.players_left import Milestone
from pokermath.histories.rooms import ROOMS
from pokermath.histories.run import Run


class Grading(models.TextChoices):
    GOING = "going"
    STOPPED = "stopped"
    DONE = "done"


def is_due() -> models.Q:
    return models.Q(retry_at=None) | models.Q(retry_at__lte=timezone.now())


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def due(self) -> "TournamentQuerySet":
        return self.filter(is_due(), grading=Grading.GOING)

    def newest_first(self) -> "TournamentQuerySet":
        """Start with the latest import, and in it with the last to be played."""
        return self.order_by("-created", "-started", "number")

    def delete_each(self) -> None:
        """Deleting them together would hold every hand's key in memory, and block other writers."""
        for pk in list(self.values_list("pk", flat=True)):
            self.filter(pk=pk).delete()


class Tournament(models.Model):
    """A tournament, or a cash session, which is one day at one room and stakes.

    Whatever changes its hands or its decisions as a whole locks this row first.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    room = models.CharField(max_length=20)
    number = models.CharField(max_length=60)
    name = models.CharField(max_length=100, blank=True)
    is_cash = models.BooleanField(default=False)
    printed = models.JSONField(default=dict)  # the Facts that its hands and summaries give
    typed = models.JSONField(default=dict)  # and those that its player gave
    unit = models.CharField(max_length=10, default="bb", blank=True)  # of its costs: see `Run.unit`
    grading = models.CharField(max_length=10, choices=Grading, default=Grading.GOING, db_index=True)
    created = models.DateTimeField(default=timezone.now)
    address = models.CharField(max_length=32, blank=True, db_index=True)  # hashed
    retry_at = models.DateTimeField(null=True)  # after a fault of ours in reading its hands
    # Until its hands have their `HandFacts`, the two fields after this may be empty too.
    is_counted = models.BooleanField(default=False, db_index=True)
    started = models.CharField(max_length=19, blank=True)  # as in `StoredHand.played`
    stakes = models.CharField(max_length=40, blank=True)  # its blinds, or its price

    objects = TournamentQuerySet.as_manager()

    class Meta:
        db_table = "review_tournament"
        constraints = [
            models.UniqueConstraint(fields=["player", "room", "number"], name="one_tournament")
        ]

    def __str__(self) -> str:
        if self.is_cash:
            return f"{self.name} cash game"
        return self.name or f"Tournament {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def noun(self) -> str:
        return "session" if self.is_cash else "tournament"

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
    # As the room printed it, compressed. A hand without it was stored with no later streets.
    original = models.BinaryField(null=True)
    stack = models.FloatField()  # the hero's, in big blinds
    left = models.PositiveIntegerField(default=0)  # these two are as in `Milestone`
    is_bust = models.BooleanField(default=False)
    is_planned = models.BooleanField(default=False)  # its decisions have rows
    # For an all-in with cards to come: chips won and expected, and the difference in big blinds.
    won = models.FloatField(null=True)
    expected = models.FloatField(null=True)
    luck = models.FloatField(null=True)
    # Only a cash hand has these: the hero's result in big blinds, and in money, the pot if it saw
    # a flop, and the rake.
    net = models.FloatField(null=True)
    flop_pot = models.FloatField(null=True)
    rake = models.FloatField(null=True)
    stake = models.FloatField(default=0)  # what the hero put in, in big blinds
    is_starred = models.BooleanField(default=False)
    note = models.TextField(blank=True)

    class Meta:
        db_table = "review_storedhand"
        ordering = ["played", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_hand")]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("stored-hand", args=[self.tournament_id, self.pk])

    @classmethod
    def of(cls, hand: Hand) -> "StoredHand":
        stored = cls(
            **Milestone.of(hand)._asdict(),
            played=hand.played,
            text=msgspec.json.encode(replace(hand, text="")).decode(),
            original=zlib.compress(hand.text.encode(errors="replace")),
            stack=hand.players[hand.hero or 0].stack / hand.big_blind,
        )
        stored.hand = hand
        stored.note_chips()
        if hand.event.is_cash:
            stored.net, stored.rake = hand.net(hand.hero or 0) / hand.big_blind, hand.rake
            stored.flop_pot = hand.pot if hand.board else None
        return stored

    def note_chips(self) -> None:
        """Fill in what the hero put in, and their luck."""
        hand, hero = self.hand, self.hand.players[self.hand.hero or 0]
        self.stake = hero.invested / hand.big_blind
        if (expected := expected_winnings(hand, hand.hero or 0)) is not None:
            self.won, self.expected = hero.taken_home, expected
            self.luck = (self.won - expected) / hand.big_blind

    @property
    def original_text(self) -> str:
        return zlib.decompress(self.original).decode() if self.original else ""

    @cached_property
    def hand(self) -> Hand:
        return msgspec.json.decode(self.text, type=Hand)


class Searchable(models.Model):
    """What a hand can be searched by. Each table of facts repeats it, so that no search joins."""

    player = models.ForeignKey(Player, models.CASCADE, "+", db_index=False)
    day = models.IntegerField()  # as `date.toordinal` gives it, or 0 if the room printed none
    position = models.CharField(max_length=5)
    depth = models.FloatField()  # the effective stack, in big blinds
    # This and `flop` are searched by long lists, which PostgreSQL hashes only for whole integers.
    combo = models.IntegerField()  # the hero's cards, or -1
    raises = models.SmallIntegerField()  # before the flop, by anyone
    reached = models.SmallIntegerField()  # the hero's last street from 0, or 4 for a showdown
    flop = models.IntegerField()  # its place in FLOP_KINDS, or -1 if the hero didn't see one
    worst = models.SmallIntegerField(default=0)  # its worst mistake: 1 for an inaccuracy, up to 3
    is_starred = models.BooleanField()
    is_cash = models.BooleanField()
    room = models.CharField(max_length=20)
    stakes = models.CharField(max_length=40)

    class Meta:
        abstract = True


SEARCHED = [each.name for each in Searchable._meta.local_fields]


def counting_index(name: str, *first: str) -> models.Index:
    """Return an index that has all that a count needs, already in the order of its groups."""
    return models.Index(fields=[*dict.fromkeys(("player", *first, *SEARCHED))], name=name)


class HandFacts(Searchable):
    """A hand, as the statistics count it. Amounts are in big blinds."""

    hand = models.OneToOneField(StoredHand, models.CASCADE, primary_key=True, related_name="facts")
    second = models.IntegerField()  # of its day
    own = models.BinaryField()  # these two are as `tallies_of` gives them
    pool = models.BinaryField()
    won = models.FloatField()
    adjusted = models.FloatField()  # with what an all-in would have won on average
    lost = models.FloatField(null=True)  # in EV, once its decisions are graded
    ungraded = models.SmallIntegerField(default=0)  # decisions that no solver can pose

    class Meta:
        indexes = [
            counting_index("facts_by_own_tally", "own", "position"),
            counting_index("facts_by_pools_tally", "pool"),
            counting_index(
                "facts_by_time", "day", "second", "won", "adjusted", "lost", "ungraded", "hand"
            ),
        ]

    def __str__(self) -> str:
        return f"Facts of hand {self.hand_id}"


class ImportQuerySet(models.QuerySet["Import"]):
    def due(self) -> "ImportQuerySet":
        parts = ImportPart.objects.filter(whole=models.OuterRef("pk"))
        return self.filter(is_due(), models.Exists(parts))


class Import(models.Model):
    """An upload that is too large to read in its request. It is over when it has no parts left."""

    player = models.ForeignKey(Player, models.CASCADE)
    address = models.CharField(max_length=32)  # hashed
    created = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(null=True)  # while more files are coming, or after a fault
    hands = models.PositiveIntegerField(default=0)  # in all its parts, read or not
    report = models.JSONField(default=dict)  # an `Imported`

    objects = ImportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Import of {self.hands:,} hands"

    @cached_property
    def read(self) -> int:
        return self.hands - int(self.parts.aggregate(left=models.Sum("hands", default=0))["left"])


class ImportPart(models.Model):
    whole = models.ForeignKey(Import, models.CASCADE, "parts")
    hands = models.PositiveIntegerField()  # 0 if it holds summaries, which are read last
    hero = models.TextField(blank=True)
    pieces = models.BinaryField()  # a list of `Piece`, as compressed JSON

    def __str__(self) -> str:
        return f"Part of import {self.whole_id}"
