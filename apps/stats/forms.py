"""The filters that every statistics page takes, and the hands that the API counts."""

from datetime import date
from uuid import UUID

from apps.hands.counting import SHOWDOWN
from apps.hands.forms import FilesForm
from apps.review.counting import SEVERITY_RANKS
from apps.stats.search import Search
from apps.web.fields import AmountField, ChoiceField, RangeField, TextField
from apps.web.forms import ToolForm
from pokermath.errors import InputError
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.rooms import ROOMS
from pokermath.postflop.reports.textures import FLOP_KINDS, TEXTURES, Texture
from pokermath.table.positions import positions
from pokermath.table.table import MOST_SEATS
from pokermath.text import TypedText, quote

POSITIONS = {name.lower(): name for name in positions(MOST_SEATS + 1)}  # with no small blind
_POTS = {
    "unraised": "Unraised",
    "raised": "Single-raised",
    "3-bet": "3-bet",
    "4-bet": "4-bet or more",
}
_STREETS = {"flop": 1, "turn": 2, "river": 3, "showdown": SHOWDOWN}
_TEXTURE_FIELDS = "high", "suits", "pairing", "connected"
# These belong to one page, and are no part of the search.
_NOT_FILTERS = "sort", "page", "seat", "account"


class DateField(TextField):
    def read(self, text: str) -> date:
        try:
            return date.fromisoformat(TypedText(text).plain.strip())
        except ValueError:
            raise InputError(f"{quote(text)} isn't a date like 2026-03-20.") from None


class TournamentField(TextField):
    def read(self, text: str) -> UUID:
        try:
            return UUID(text.strip())
        except ValueError:
            raise InputError("This link to a tournament is damaged.") from None


class FilterField(ChoiceField):
    """A choice that may be left open."""

    def __init__(self, label: str, choices: dict[str, str]) -> None:
        super().__init__(label, choices)
        self.blank = self.initial = None


def _texture_field(texture: Texture) -> FilterField:
    return FilterField(texture.title, {kind.lower().split()[0]: kind for kind in texture.kinds})


class SearchForm(ToolForm[Search]):
    page = "results"
    called = "The search"

    since = DateField("From")
    until = DateField("To")
    game = FilterField("Game", {"tournament": "Tournaments", "cash": "Cash"})
    room = FilterField("Room", {name: room.label for name, room in ROOMS.items()})
    stakes = TextField("Buy-in or stakes")
    least_depth = AmountField("Depth from, bb")
    most_depth = AmountField("Depth to, bb")
    position = FilterField("Position", POSITIONS)
    pot = FilterField("Pot", _POTS)
    reached = FilterField("Reached", {name: name.capitalize() for name in _STREETS})
    cards = RangeField("Your cards, as a range")
    high = _texture_field(TEXTURES[0])
    suits = _texture_field(TEXTURES[1])
    pairing = _texture_field(TEXTURES[2])
    connected = _texture_field(TEXTURES[3])
    mistake = FilterField(
        "Mistake",
        {"inaccuracy": "Any mistake", "mistake": "5% of the pot or more", "blunder": "Blunders"},
    )
    starred = FilterField("Star", {"yes": "Starred"})
    tournament = TournamentField("Tournament")

    def takes(self, name: str) -> bool:
        return name in self.fields or name in _NOT_FILTERS

    def build(self) -> Search:
        data, held = self.cleaned_data, self.fields["cards"].range  # type: ignore[attr-defined]
        if data["since"] and data["until"] and data["since"] > data["until"]:
            raise InputError("This is before the first day.", "until")
        least, most = self._depth("least_depth"), self._depth("most_depth")
        if least is not None and most is not None and least > most:
            raise InputError("This is below the least depth.", "most_depth")
        return Search(
            since=data["since"],
            until=data["until"],
            is_cash=data["game"] and data["game"] == "cash",
            room=data["room"],
            stakes=data["stakes"],
            least_depth=least,
            most_depth=most,
            position=POSITIONS.get(data["position"]),
            raises=data["pot"] and list(_POTS).index(data["pot"]),
            reached=_STREETS.get(data["reached"]),
            worst=SEVERITY_RANKS.get(data["mistake"]),
            combos=None if held is None else tuple(held.weights.nonzero()[0].tolist()),
            flops=self._flops(),
            is_starred=data["starred"] and True,
            tournament=data["tournament"],
        )

    def _depth(self, name: str) -> float | None:
        if (amount := self.cleaned_data[name]) and amount.unit not in ("", "bb"):
            raise InputError(f"{self.quoted(name)} isn't a number of big blinds.", name)
        return self.number(name) if amount else None

    def _flops(self) -> tuple[int, ...] | None:
        wanted = {
            place: list(self.fields[name].choices).index(word)  # type: ignore[attr-defined]
            for place, name in enumerate(_TEXTURE_FIELDS)
            if (word := self.cleaned_data[name])
        }
        fitting = (
            at
            for at, kinds in enumerate(FLOP_KINDS)
            if all(kinds[place] == kind for place, kind in wanted.items())
        )
        return tuple(fitting) if wanted else None


class HandsToCountForm(FilesForm[tuple[Hand | Skipped, ...]]):
    def build(self) -> tuple[Hand | Skipped, ...]:
        found = tuple(self.read_upload().hands())
        hands = [each for each in found if isinstance(each, Hand)]
        self.note_an_absent_hero(hands)
        if not found:
            raise InputError("This has a summary, but no hands.", "text")
        if hands and all(hand.hero is None for hand in hands):
            raise InputError("These hands name no hero. Give a player's screen name.", "hero")
        return found
