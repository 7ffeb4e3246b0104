"""Hand histories and summaries as they arrive."""

import io
from collections.abc import Iterable, Sequence
from typing import Self

from django.http import HttpRequest, QueryDict

from apps.hands.models import Tournament
from apps.hands.requests import HistoriesRequest
from apps.hands.uploads import MOST_READ, MOST_STORED, Upload
from apps.web.fields import TextField
from apps.web.forms import Request, ToolForm
from pokermath.errors import InputError
from pokermath.histories.facts import Facts
from pokermath.histories.files import File
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.headers import facts_in_all
from pokermath.histories.rooms import ROOMS
from pokermath.text import quote


class PastedField(TextField):
    """It may be far longer than other fields, and hold whatever a room wrote."""

    def clean(self, value: str | None) -> str:
        return value or ""


class FilesForm(ToolForm[Request]):
    page = "review"
    files_sent: Sequence[File] = ()
    most_hands = MOST_READ

    text = PastedField("Hands")
    hero = TextField("Your screen name")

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
            hero = self.cleaned_data["hero"] or ""
            return Upload.of(
                [*pasted, *self.files_sent], not self.files_sent, hero, self.most_hands
            )
        except InputError as error:
            raise InputError(str(error), "text") from None

    def note_an_absent_hero(self, hands: Sequence[Hand]) -> None:
        if (hero := self.cleaned_data["hero"]) and not any(
            player.name.casefold() == hero.casefold() for hand in hands for player in hand.players
        ):
            self.note(f"No player in these hands is called {quote(hero)}.")


class UploadForm(FilesForm[Upload]):
    most_hands = MOST_STORED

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


def by_tournament(hands: Iterable[Hand]) -> dict[tuple[str, str], dict[str, Hand]]:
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
            for key, own in by_tournament(each for each in hands if not each.event.is_cash).items()
        }
        self.note_an_absent_hero(hands)
        skipped = tuple(each for each in found if isinstance(each, Skipped))
        return HistoriesRequest(hands, skipped, upload.summaries | tournaments)
