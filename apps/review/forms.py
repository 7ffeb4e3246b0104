"""Hand histories as they arrive."""

import io
from collections.abc import Iterator, Sequence
from typing import Self

from django.http import HttpRequest

from apps.core.fields import PrizesField, StacksField, TextField
from apps.core.forms import Request, ToolForm
from apps.jobs.answers import check_time_limit
from apps.pushfold.forms.games import GameForm
from apps.pushfold.real_hands import Conditions, turn_link
from apps.review.requests import HistoriesRequest, Question, ReviewRequest
from apps.review.uploads import Upload
from pokermath.errors import InputError
from pokermath.histories.files import File
from pokermath.histories.hand import Hand, Skipped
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
