"""Hand histories as they arrive, and what a player adds about a tournament."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

from django.forms import BoundField
from django.http import HttpRequest, QueryDict

from apps.core.at_stake import progressive_share
from apps.core.fields import AmountField, PrizesField, StacksField, TextField
from apps.core.forms import Request, ToolForm, fields_of
from apps.core.tournament_forms import LeftField, LobbyForm
from apps.core.tournaments import PAYOUTS, prizes_text
from apps.jobs.answers import check_time_limit
from apps.pushfold.forms.games import GameForm
from apps.pushfold.real_hands import Conditions, turn_link
from apps.review.requests import HistoriesRequest, Question, ReviewRequest, Setup
from apps.review.uploads import Upload, setup_from
from pokermath.amounts import amount_text
from pokermath.amounts.lists import MOST_PRIZES
from pokermath.errors import InputError
from pokermath.histories.files import File
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.summaries import Summary
from pokermath.histories.turns import turns_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver import seconds_to_solve

_MOST_TO_GRADE = 200  # decisions, in one request to the API


class PastedField(TextField):
    """It may be far longer than other fields, and hold whatever a room wrote."""

    def clean(self, value: str | None) -> str:
        return value or ""


class FilesForm(ToolForm[Request]):
    page = "review"
    files_sent: Sequence[File] = ()

    text = PastedField("Hands")

    @classmethod
    def for_api(cls, request: HttpRequest) -> Self:
        return super().for_api(request).with_files(request)

    def with_files(self, request: HttpRequest) -> Self:
        self.files_sent = [
            (each.name or "", each.file) for each in request.FILES.getlist("file") if each.file
        ]
        return self

    def takes(self, name: str) -> bool:
        return name in (*self.fields, "file", "account")

    def read_upload(self) -> Upload:
        text = self.cleaned_data["text"].encode(errors="replace")
        pasted = [("The text", io.BytesIO(b"\xef\xbb\xbf" + text))] if text.strip() else []
        if not (pasted or self.files_sent):
            raise InputError("Paste a hand history, or choose its file.", "text")
        try:
            return Upload.of([*pasted, *self.files_sent], is_pasted=not self.files_sent)
        except InputError as error:
            raise InputError(str(error), "text") from None


class UploadForm(FilesForm[Upload]):
    def build(self) -> Upload:
        return self.read_upload()


class HistoriesForm(FilesForm[HistoriesRequest]):
    def build(self) -> HistoriesRequest:
        found = list(self.read_upload().hands())
        hands = tuple(each for each in found if isinstance(each, Hand))
        return HistoriesRequest(hands, tuple(each for each in found if isinstance(each, Skipped)))


class ReviewForm(FilesForm[ReviewRequest], GameForm[ReviewRequest]):
    usual_tree = "full"

    prizes = PrizesField("Prizes left")
    field = StacksField("Stacks at other tables")

    def build(self) -> ReviewRequest:
        data, seconds, seen = self.cleaned_data, 0.0, set()
        questions: list[Question] = []
        games: list[PreflopGame] = []
        rules = self.typed_rules(has_a_line=True)
        conditions = Conditions(data, rules, data["folded_cards"] == "count", int(data["future"]))
        for hand in self.read_upload().hands():
            if isinstance(hand, Skipped):
                self.note(f"Hand {hand.number} was skipped. {hand.reason}")
            elif hand.hero is None:
                self.note(f"Hand {hand.number} has no hero, so it wasn't graded.")
            elif (hand.event.room, hand.number) not in seen:
                seen.add((hand.event.room, hand.number))
                questions += self._questions(hand, hand.hero, conditions)
            if len(games := [each.game for each in questions if each.game]) > _MOST_TO_GRADE:
                raise InputError(
                    f"The API grades at most {_MOST_TO_GRADE} decisions at a time. The page takes more.",
                    "text",
                )
        for game in games:
            self.check_tree(game.table, game.rules)
            seconds += seconds_to_solve(game)
            check_time_limit(seconds, "Send fewer hands at a time.", "text")
        return ReviewRequest(tuple(questions))

    def _questions(self, hand: Hand, hero: int, conditions: Conditions) -> Iterator[Question]:
        for turn in turns_of(hand, hero):
            if turn.reason:
                yield Question(hand.number, turn.depth, turn.reason)
                continue
            game = conditions.game_at(conditions.table_at(hand, self.note), turn)
            link = turn_link(hand, turn, game, conditions.currency)
            yield Question(
                hand.number, turn.depth, "", game, turn.line, hand.players[hero].cards, link
            )


class SetupForm(FilesForm[Setup], LobbyForm[Setup]):
    """With a field for the players left at each of a few hands."""

    common_payouts = PAYOUTS

    prizes = PrizesField("Payouts, from first place")
    starting_stack = AmountField("Starting stack")
    starting_bounty = AmountField("Starting bounty")
    bounty = AmountField("Bounty on every head")

    def __init__(self, query: QueryDict, points: dict[str, str] | None = None) -> None:
        """`points` has a label for each such hand, by its number."""
        super().__init__(query)
        self.fields["text"].label = "Or the room's summary"
        self._points = {f"left-{number}": number for number in points or {}}
        for name, number in self._points.items():
            self.fields[name] = LeftField((points or {})[number])

    @classmethod
    def showing(cls, setup: Setup, points: dict[str, str]) -> Self:
        amounts = ("entrants", "starting_stack", "starting_bounty", "bounty")
        query = QueryDict(mutable=True)
        query.update(
            {name: amount_text(value) for name in amounts if (value := getattr(setup, name))}
        )
        query.update({f"left-{number}": str(left) for number, left in setup.left})
        query.update({"prizes": prizes_text(setup.prizes, setup.currency)})
        query["bounties_are"] = setup.bounties_are
        query["progressive"] = "" if setup.progressive is None else f"{100 * setup.progressive:g}%"
        return cls(query, points)

    @classmethod
    def sent(cls, request: HttpRequest, points: dict[str, str]) -> Self:
        return cls(fields_of(request), points).with_files(request)

    @cached_property
    def point_fields(self) -> list[BoundField]:
        return [self[name] for name in self._points]

    def build(self) -> Setup:
        data = self.cleaned_data
        left = tuple((number, data[name]) for name, number in self._points.items() if data[name])
        setup = Setup(
            data["prizes"].values[:MOST_PRIZES],
            data["prizes"].unit or (data["bounty"].unit if data["bounty"] else ""),
            are_typical=bool(data["prizes"].values) and not self.query.get("prizes", "").strip(),
            entrants=data["entrants"] or 0,
            left=left,
            starting_stack=self.number("starting_stack"),
            starting_bounty=self.number("starting_bounty"),
            bounty=self.number("bounty"),
            progressive=progressive_share(data["progressive"], self.note)
            if data["progressive"]
            else None,
            bounties_are=data["bounties_are"],
        )
        if summary := self._summary():
            setup = setup_from(summary, setup, [*self._points.values()][-1])
        self._check(setup)
        return replace(setup, source="")

    def _summary(self) -> Summary | None:
        if not (self.files_sent or self.cleaned_data["text"].strip()):
            return None
        if not (summaries := self.read_upload().summaries):
            raise InputError("That isn't a tournament summary that this site can read.", "text")
        return summaries[-1]

    def _check(self, setup: Setup) -> None:
        if len(self.cleaned_data["prizes"].values) > MOST_PRIZES:
            raise InputError(f"A tournament has at most {MOST_PRIZES:,} paid places.", "prizes")
        if setup.prizes and not any(setup.prizes):
            raise InputError("Every prize is 0. To grade in chips, leave them empty.", "prizes")
        if setup.progressive == 1 and setup.bounties_are == "paid":
            raise InputError(
                "With all of it on the winner's head, none is paid now.", "progressive"
            )
        for name, number in self._points.items():
            if setup.entrants and dict(setup.left).get(number, 0) > setup.entrants:
                raise InputError(f"That is more than the {setup.entrants:,} entrants.", name)
        if setup.prizes and not setup.is_in_money:
            raise InputError(
                "This tournament has more than one table, so say how many were left at some point. "
                "Your finishing place will do for the last hand.",
                [*self._points][-1],
            )
