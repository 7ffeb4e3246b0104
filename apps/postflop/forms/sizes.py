"""The bet and raise sizes of a postflop game, by street and by player."""

from django.forms import BoundField
from django.http import QueryDict

from apps.postflop.requests import (
    PLAYER_KEYS,
    bet_names,
)
from apps.web.fields import (
    TextField,
)
from apps.web.forms import Request, ToolForm
from apps.web.links import Preset
from pokermath.postflop.game import (
    STREETS,
    Bets,
)
from pokermath.postflop.tree.sizes import Sizes, read_sizes
from pokermath.preflop.flop_start import USUAL_SIZES

_USUAL_BETS, _USUAL_RAISES = "66", "60"
STREET_FIELDS = dict.fromkeys((f"{street}_bets" for street in STREETS), "")
_OWN_SIZES = {
    f"{player}_{name}": f"{player.upper()} {name.replace('_', ' ')}"
    for name in ("bets", *STREET_FIELDS, "raises")
    for player in PLAYER_KEYS
}
_SIZE_PRESETS = {
    "One size": {"bets": "66", **STREET_FIELDS, "raises": "allin"},
    "Usual": STREET_FIELDS | USUAL_SIZES,
    "Two sizes": {"bets": "33,100", **STREET_FIELDS, "raises": "60"},
}


class SizesField(TextField):
    def __init__(self, label: str, raises: bool = False) -> None:
        super().__init__(label)
        self.raises = raises

    def read(self, text: str) -> Sizes:
        sizes, self.notes = read_sizes(text, raises=self.raises)
        return sizes


class SizesForm(ToolForm[Request]):
    """A form adds the board, `b`, which decides the streets that are played."""

    bets = SizesField("Bets, % of pot")
    flop_bets = SizesField("Flop bets")
    turn_bets = SizesField("Turn bets")
    river_bets = SizesField("River bets")
    raises = SizesField("Raises", raises=True)
    later_raises = SizesField("Raises on later streets", raises=True)
    donks = SizesField("Leads, after a call")

    size_names = ("bets", *STREET_FIELDS, "raises", *_OWN_SIZES, "later_raises", "donks")

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        for name, label in _OWN_SIZES.items():
            self.fields[name] = SizesField(label, raises=name.endswith("raises"))

    @property
    def size_presets(self) -> list[Preset]:
        return self.address.presets(_SIZE_PRESETS)

    @property
    def own_size_fields(self) -> list[BoundField]:
        return [self[name] for name in _OWN_SIZES]

    @property
    def has_street_sizes(self) -> bool:
        return any(self.query.get(name) for name in (*STREET_FIELDS, "later_raises"))

    @property
    def has_own_sizes(self) -> bool:
        return any(self.query.get(name) for name in (*_OWN_SIZES, "donks"))

    def _first_given(self, *names: str) -> Sizes | None:
        given = (self.cleaned_data[name] for name in names)
        return next((sizes for sizes in given if sizes is not None), None)

    def bets_by_street(self, player: str) -> Bets:
        flop, turn, river = (self._bets(player, street) for street in STREETS)
        return flop, turn, river

    def _bets(self, player: str, street: str) -> Sizes:
        if (sizes := self._first_given(*bet_names(player, street))) is not None:
            return sizes
        if street in STREETS[len(self.cleaned_data["b"]) - 3 :]:
            self.note(
                f"No size was given for the {street}, so its bets are {_USUAL_BETS}% of the pot."
            )
        return read_sizes(_USUAL_BETS)[0]

    def note_unused_bets(self) -> None:
        played = STREETS[len(self.cleaned_data["b"]) - 3 :]
        own = [bet_names(player, street)[:-1] for player in PLAYER_KEYS for street in played]
        if self.cleaned_data["bets"] is not None and all(
            self._first_given(*names) is not None for names in own
        ):
            self.note("Every street has sizes of its own, so the general bet sizes weren't used.")

    def raises_of(self, player: str) -> Sizes:
        if (sizes := self._first_given(f"{player}_raises", "raises")) is not None:
            return sizes
        self.note(f"No raise size was given, so raises are {_USUAL_RAISES}% of the pot.")
        return read_sizes(_USUAL_RAISES)[0]
