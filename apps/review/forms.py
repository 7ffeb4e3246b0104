"""Hand histories as they arrive."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from django.http import HttpRequest, QueryDict

from apps.core.fields import PrizesField, StacksField, TextField
from apps.core.forms import Request, ToolForm
from apps.jobs.answers import check_time_limit
from apps.pushfold.forms.games import GameForm
from apps.pushfold.real_hands import Conditions, turn_link
from apps.review.models import Tournament
from apps.review.requests import HistoriesRequest, Question, ReviewRequest
from apps.review.uploads import Upload
from apps.review.words import what_is_lacking
from pokermath.errors import InputError
from pokermath.histories.facts import Facts, Source
from pokermath.histories.files import File
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.headers import facts_in_all
from pokermath.histories.rooms import ROOMS
from pokermath.histories.run import Run
from pokermath.histories.turns import turns_of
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


class SummaryForm(FilesForm[Facts | None]):
    """The room's summary of one stored tournament, if any was sent."""

    def __init__(self, query: QueryDict, tournament: Tournament) -> None:
        super().__init__(query)
        self._tournament = tournament
        self.fields["text"].label = "The room's summary"

    def takes(self, name: str) -> bool:
        return True  # the rest are another form's

    def build(self) -> Facts | None:
        if not (self.files_sent or self.cleaned_data["text"].strip()):
            return None
        if not (summaries := self.read_upload().summaries):
            raise InputError("That isn't a tournament summary that this site can read.", "text")
        if (key := (self._tournament.room, self._tournament.number)) not in summaries:
            room, number = [*summaries][-1]
            raise InputError(
                f"That summary is of {ROOMS[room].label}'s tournament {number}, and this is "
                f"{self._tournament.room_label}'s {key[1]}.",
                "text",
            )
        return summaries[key]


def _by_tournament(hands: Iterable[Hand]) -> dict[tuple[str, str], dict[str, Hand]]:
    grouped: dict[tuple[str, str], dict[str, Hand]] = {}
    for hand in hands:
        grouped.setdefault((hand.event.room, hand.event.number), {}).setdefault(hand.number, hand)
    return grouped


class HistoriesForm(FilesForm[HistoriesRequest]):
    def build(self) -> HistoriesRequest:
        upload = self.read_upload()
        found = list(upload.hands())
        hands = tuple(each for each in found if isinstance(each, Hand))
        tournaments = {
            key: facts_in_all(own.values()) | upload.summaries.get(key, Facts())
            for key, own in _by_tournament(hands).items()
        }
        skipped = tuple(each for each in found if isinstance(each, Skipped))
        return HistoriesRequest(hands, skipped, upload.summaries | tournaments)


class ReviewForm(FilesForm[ReviewRequest], GameForm[ReviewRequest]):
    usual_tree = "full"

    prizes = PrizesField("Prizes left")
    field = StacksField("Stacks at other tables")

    def build(self) -> ReviewRequest:
        data, upload = self.cleaned_data, self.read_upload()
        rules = self.typed_rules(has_a_line=True)
        conditions = Conditions(data, rules, data["folded_cards"] == "count", int(data["future"]))
        hands = self._hands_to_grade(upload)
        runs = {
            key: Run.of(
                [*own.values()], facts_in_all(own.values()) | upload.summaries.get(key, Facts())
            )
            for key, own in _by_tournament(hands).items()
        }
        questions = [
            question
            for hand in hands
            for question in self._questions(
                runs[hand.event.room, hand.event.number], hand, conditions
            )
        ]
        for (_, number), run in runs.items() if not data["prizes"].values else ():
            if lacking := what_is_lacking(run) if run.facts.entrants else "":
                self.note(f"Tournament {number} was graded in chips. {lacking}")
            elif run.facts.prizes and run.facts.prizes.source == Source.ESTIMATED:
                self.note(f"The prizes of tournament {number} are an estimate.")
        seconds = 0.0
        for game in (each.game for each in questions if each.game):
            self.check_tree(game.table, game.rules)
            seconds += seconds_to_solve(game)
            check_time_limit(seconds, "Send fewer hands at a time.", "text")
        return ReviewRequest(tuple(questions))

    def _hands_to_grade(self, upload: Upload) -> list[Hand]:
        hands, decisions = {}, 0
        for hand in upload.hands():
            if isinstance(hand, Skipped):
                self.note(f"Hand {hand.number} was skipped. {hand.reason}")
            elif hand.hero is None:
                self.note(f"Hand {hand.number} has no hero, so it wasn't graded.")
            elif (key := (hand.event.room, hand.number)) not in hands:
                hands[key] = hand
                decisions += sum(not turn.reason for turn in turns_of(hand, hand.hero))
            if decisions > _MOST_TO_GRADE:
                raise InputError(
                    f"The API grades at most {_MOST_TO_GRADE} decisions at a time. The page takes more.",
                    "text",
                )
        return list(hands.values())

    def _questions(self, run: Run, hand: Hand, conditions: Conditions) -> Iterator[Question]:
        hero = hand.hero or 0
        for turn in turns_of(hand, hero):
            if turn.reason:
                yield Question(hand.number, turn.depth, turn.reason)
                continue
            game = conditions.game_at(conditions.table_at(run, hand, self.note), turn)
            link = turn_link(run, hand, turn, game, conditions.currency_in(run))
            yield Question(
                hand.number, turn.depth, "", game, turn.line, hand.players[hero].cards, link
            )
