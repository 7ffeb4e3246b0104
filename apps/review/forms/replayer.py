"""The replayer's forms: a hand that is all in its link, and a stored hand."""

import re
from typing import Self

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from apps.hands.models import StoredHand
from apps.jobs.answers import check_time_limit
from apps.preflop.forms.games import OwnTableForm
from apps.preflop.forms.real_hand import RealHandForm, ShownField
from apps.preflop.forms.trees import TreeForm
from apps.preflop.real_hands import result_fields, waiting_bounties
from apps.review.links import hand_fields
from apps.review.range_fields import RANGE_FIELD, range_field, range_label, unedited_mark
from apps.review.requests import Ending, ReplayRequest
from apps.review.rows import asked_of
from apps.review.samples import sample_link
from apps.web.fields import AmountField, HandField, RangeField, TextField, WholeNumberField
from apps.web.forms import ToolForm
from apps.web.links import Address, link
from apps.web.visits import Visit
from pokermath.amounts import amount_text
from pokermath.analysis.reviewed import GivenRange, HandToReview
from pokermath.analysis.reviewing import seconds_to_review
from pokermath.cards.deck import cards_text, read_cards
from pokermath.errors import InputError
from pokermath.histories.played import STREETS, PlayedHand, Step
from pokermath.histories.run import Run
from pokermath.table.actions import ActionKind
from pokermath.table.table import Table
from pokermath.text import TypedText, listed, quote

LONGEST_NOTE = 4000
_MOST_STEPS = 300
_SOLVER_FIELDS = "line", "early_folds", "folded_cards", "future"
_MOVE = re.compile(r"([a-z0-9+]{2,5}):([fxc]|[0-9]{1,12}(?:\.[0-9]{1,4})?)")


class MovesField(TextField):
    blank = ()

    def read(self, text: str) -> tuple[tuple[str, str], ...]:
        plain = re.sub(r"\s*:\s*", ":", TypedText(text).plain.lower())
        moves: list[tuple[str, str]] = []
        for entry in re.findall(r"[^\s,;]+", plain)[: _MOST_STEPS + 1]:
            if not (move := _MOVE.fullmatch(entry)) or len(moves) == _MOST_STEPS:
                raise InputError(
                    f"{quote(entry)} isn't a move. Write a position and then f, x, c or the chips "
                    "that it bets or raises to, like BB:x, BTN:150, BB:c."
                )
            moves.append((move[1], move[2] if move[2].isalpha() else amount_text(float(move[2]))))
        return tuple(moves)


class PostsField(TextField):
    blank = ()

    def read(self, text: str) -> tuple[float, ...]:
        entries = re.findall(r"[^\s,;]+", text)
        if not all(re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]{1,4})?", each) for each in entries):
            raise InputError(f"{quote(text)} isn't an amount for each seat, like 0, 2, 0.5, 1.")
        return tuple(map(float, entries))


class StepForm(ToolForm[ReplayRequest]):
    """The fields that choose what the replayer shows, and any ranges that a player has edited."""

    step = WholeNumberField("Step", 1, 4 * _MOST_STEPS)
    player = TextField("Whose range")
    hand = HandField("Hand")
    unedited = TextField("The unedited range")

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        self._range_names = [*filter(RANGE_FIELD.fullmatch, query)][:20]
        for name in self._range_names:
            self.fields[name] = RangeField(f"The range after step {name.removeprefix('range-')}")

    def takes(self, name: str) -> bool:
        return name in self.fields

    @property
    def view_fields(self) -> list[BoundField]:
        return [self[name] for name in ("step", "player", "hand", "unedited")]

    @property
    def range_fields(self) -> list[BoundField]:
        return [self[name] for name in self._range_names]

    def request_for(self, played: PlayedHand, currency: str, ending: Ending) -> ReplayRequest:
        data, labels = self.cleaned_data, played.table.positions
        player = (data["player"] or "").upper()
        return ReplayRequest(
            HandToReview(played, ranges=self._given_ranges(played)),
            currency,
            ending,
            data["step"],
            labels.index(player) if player in labels else None,
            next(iter(data["hand"].class_weights.nonzero()[0].tolist()), None),
        )

    def _given_ranges(self, played: PlayedHand) -> tuple[GivenRange, ...]:
        by_name = {range_field(each): each for each in played.moments}
        given = []
        for name in self._range_names:
            if (held := self.cleaned_data[name]) is RangeField.blank:
                continue
            moment = by_name.get(name)
            if not (moment and moment.is_choice) or moment.action.kind is ActionKind.FOLD:
                raise InputError("Nobody checks, calls, bets or raises at that step.", name)
            self.fields[name].label = self[name].label = range_label(played, moment)
            seen = played.board_on(moment.street)
            if moment.seat != played.hero:
                seen += read_cards(played.cards)
            if not held.without(seen).distinct_combos:
                raise InputError("No hand in this range can be dealt beside the cards shown.", name)
            if unedited_mark(name, held.text) != self.cleaned_data["unedited"]:
                given.append(GivenRange(moment.move, held.text))
        return tuple(sorted(given, key=lambda each: each.move))


class HandForm(StepForm, RealHandForm[ReplayRequest], OwnTableForm[ReplayRequest]):
    page, called = "hand", "The replayer"

    hero = TextField("Your position", missing="Give your position, like BB.")
    preflop = MovesField("Before the flop")
    flop = MovesField("On the flop")
    turn = MovesField("On the turn")
    river = MovesField("On the river")
    posts = PostsField("Each seat's live blind, if they are unusual")
    dead = PostsField("Each seat's dead blind")
    added = AmountField("Added by the room")

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        """Every hand is reviewed in the usual tree, so the solver's other fields are left out."""
        super().__init__(query, raw_query)
        for name in (*TreeForm.base_fields, *_SOLVER_FIELDS, *self._lock_fields):
            self.fields.pop(name, None)

    @classmethod
    def for_page(cls, visit: Visit) -> Self:
        """With no hand in its link, the page shows the sample's most telling one."""
        if visit.fields.keys() & cls.base_fields.keys():
            return cls(visit.fields, visit.query)
        return cls(QueryDict(sample_link().partition("?")[2], mutable=True))

    def build(self) -> ReplayRequest:
        data, table = self.cleaned_data, self.read_table()
        streets = [
            tuple(Step(self._seat(table, label, name), word) for label, word in data[name])
            for name in STREETS
        ]
        while len(streets) > 1 and not streets[-1]:
            streets.pop()
        if set(data["cards"]) & set(data["board"]):
            raise InputError("One of your cards is on the board too.", "cards")
        posts, dead = self._by_seat(table, "posts"), self._by_seat(table, "dead")
        if dead and not posts:
            raise InputError("With dead blinds, give each seat's live blind too.", "posts")
        played = PlayedHand(
            table,
            self._seat(table, data["hero"], "hero"),
            cards_text(data["cards"]),
            cards_text(data["board"]),
            tuple(streets),
            posts,
            dead,
            self.number("added"),
        )
        if not played.moments:
            raise InputError("List the moves, like BTN:200, SB:f, BB:c.", "preflop")
        ending = Ending(data["net"].value if data["net"] else None, data["shown"])
        asked = self.request_for(played, data["prizes"].unit, ending)
        check_time_limit(
            seconds_to_review(asked.asked), "Review a hand with fewer moves.", "preflop"
        )
        return asked

    def _seat(self, table: Table, label: str, field: str) -> int:
        if (label := label.strip().upper()) not in table.positions:
            seats = listed(list(table.positions))
            raise InputError(f"This table has no {quote(label)}. Its seats are {seats}.", field)
        return table.positions.index(label)

    def _by_seat(self, table: Table, name: str) -> tuple[float, ...]:
        amounts: tuple[float, ...] = self.cleaned_data[name]
        if amounts and len(amounts) != len(table.stacks):
            raise InputError(f"Give an amount for each of the {len(table.stacks)} seats.", name)
        if any(chips > most for chips, most in zip(amounts, table.stacks, strict=False)):
            raise InputError("One of these is more than its seat's stack.", name)
        return amounts


class StoredHandForm(StepForm):
    page = "review"

    def __init__(self, query: QueryDict, stored: StoredHand, run: Run, path: str) -> None:
        super().__init__(query)
        self._stored, self._run, self._path = stored, run, path

    @property
    def address(self) -> Address:
        return Address(self._path, super().address.fields)

    @property
    def shared_link(self) -> str:
        """Link to the same step of the same hand, for anyone to open. It has no screen name or note."""
        asked, hand = self.read(), self._stored.hand
        assert asked
        played = asked.asked.played
        fields = hand_fields(played, asked.currency) | result_fields(hand, played.hero)
        fields |= waiting_bounties(self._run, hand, played.table)
        return link("hand", **fields, **self.address.fields)

    def build(self) -> ReplayRequest:
        hand, run = self._stored.hand, self._run
        try:
            played, currency = asked_of(self._stored, run).played, run.currency
        except InputError as error:
            self.note(
                f"This hand is shown in chips, since its tournament's facts don't fit. {error}"
            )
            played, currency = PlayedHand.of(hand), ""
        shown = ShownField("").clean(result_fields(hand, played.hero)["shown"])
        return self.request_for(played, currency, Ending(hand.net(played.hero), shown))


class NoteForm(forms.Form):
    note = forms.CharField(max_length=LONGEST_NOTE, required=False, show_hidden_initial=True)


class CommentForm(forms.Form):
    step = forms.IntegerField(min_value=1, max_value=4 * _MOST_STEPS)
    text = forms.CharField(
        max_length=LONGEST_NOTE, error_messages={"required": "Write a comment first."}
    )
