from typing import Any

from apps.core.fields import (
    AmountField,
    BoardField,
    ChoiceField,
    RangeField,
    TextField,
    WholeNumberField,
)
from apps.core.forms import ToolForm
from apps.core.links import Preset
from apps.postflop.limits import fitting_estimate, refusal
from apps.postflop.work import postflop_work
from pokermath.errors import InputError
from pokermath.postflop.game import MOST_CHIPS, STREETS, Game, Sizes, read_sizes
from pokermath.postflop.study import STUDY_SPOTS
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN

_DEEP_POTS = 200
_USUAL_BETS, _USUAL_RAISES = "66", "60"
_STREET_FIELDS = dict.fromkeys((f"{street}_bets" for street in STREETS), "")
_SIZE_PRESETS = {
    "Quick": {"bets": "66", **_STREET_FIELDS, "raises": "allin"},
    "Usual": {"bets": "60", **_STREET_FIELDS, "flop_bets": "33,75", "raises": "60"},
    "Two sizes": {"bets": "33,100", **_STREET_FIELDS, "raises": "60"},
}
_POT_PRESETS = {
    name: {
        "oop": spot.ranges[0],
        "ip": spot.ranges[1],
        "pot": str(spot.pot),
        "stack": str(spot.stack),
    }
    for name, spot in (
        ("Single-raised pot", STUDY_SPOTS["dry-ace-high"]),
        ("Three-bet pot", STUDY_SPOTS["three-bet-king-high"]),
    )
}


class SizesField(TextField):
    def __init__(self, label: str, raises: bool = False) -> None:
        super().__init__(label)
        self.raises = raises

    def read(self, text: str) -> Sizes:
        sizes, self.notes = read_sizes(text, raises=self.raises)
        return sizes


class ViewForm(ToolForm[Any]):
    """What a page shows of a solution."""

    node = TextField("Actions")
    player = ChoiceField(
        "Range", {"acting": "To act", "oop": "Out of position", "ip": "In position"}
    )
    colour = ChoiceField(
        "Colour by", {"strategy": "Strategy", "equity": "Equity", "ev": "EV", "eqr": "EQR"}
    )

    def build(self) -> None:
        pass


class PostflopForm(ViewForm):
    page = "postflop"
    example = {
        **{"oop": BIG_BLIND_CALL.text, "ip": BUTTON_OPEN.text, "b": "Ah7d2cTs5h"},
        **{"pot": 100, "stack": 400, "bets": "50,100", "raises": "100"},
    }
    field_order = ["oop", "ip", "b", "pot", "stack", "bets", *_STREET_FIELDS, "raises"]
    field_for = {"board": "b"}

    oop = RangeField("Out of position", missing="Give the range of the player who acts first.")
    ip = RangeField("In position", missing="Give the range of the player who acts last.")
    b = BoardField("Board", missing="Give a flop, a turn or a river, like Ah7d2c.")
    pot = WholeNumberField("Pot", 1, MOST_CHIPS, missing="Give the pot, in whole chips.")
    stack = WholeNumberField(
        "Stack behind", 1, MOST_CHIPS, missing="Give the stack, in whole chips."
    )
    bets = SizesField("Bets, % of pot")
    flop_bets = SizesField("Flop bets")
    turn_bets = SizesField("Turn bets")
    river_bets = SizesField("River bets")
    raises = SizesField("Raises", raises=True)
    add_allin = AmountField("Add all-in, %")
    force_allin = AmountField("Force all-in, %")
    accuracy = AmountField("Accuracy, % of pot")
    after = TextField("Dealt after")  # the board that these ranges were solved on

    @property
    def size_presets(self) -> list[Preset]:
        return self.address.presets(_SIZE_PRESETS)

    @property
    def pot_presets(self) -> list[Preset]:
        return self.address.presets(_POT_PRESETS)

    @property
    def is_dealt_on(self) -> bool:
        after = self.query.get("after")
        return bool(after) and self.query.get("b", "")[:-2] == after

    @property
    def has_street_sizes(self) -> bool:
        return any(self.query.get(name) for name in _STREET_FIELDS)

    def build(self) -> None:
        data = self.cleaned_data
        self.accuracy_wanted = self._percent("accuracy", 0.5, 0.01, 100) / 100
        flop, turn, river = (
            self._bets(street, len(data["b"]) - 3 <= at) for at, street in enumerate(STREETS)
        )
        if (
            data["bets"] is not None
            and None not in [data[name] for name in _STREET_FIELDS][len(data["b"]) - 3 :]
        ):
            self.note("Every street has sizes of its own, so the general bet sizes weren't used.")
        if data["stack"] > _DEEP_POTS * data["pot"]:
            self.note(
                f"The stack is over {_DEEP_POTS} pots. A solve this deep can take far longer than "
                "estimated, or end short of the accuracy, so check its exploitability."
            )
        if (raises := data["raises"]) is None:
            raises = read_sizes(_USUAL_RAISES)[0]
            self.note(f"No raise size was given, so raises are {_USUAL_RAISES}% of the pot.")
        all_in_rules = (
            self._percent("add_allin", 150, 0, 10**6),
            self._percent("force_allin", 20, 0, 10**6),
        )
        ranges, bets = (data["oop"], data["ip"]), (flop, turn, river)
        self.game = Game(ranges, data["b"], data["pot"], data["stack"], bets, raises, *all_in_rules)
        if not (found := fitting_estimate(self.game, self.accuracy_wanted)):
            raise refusal(self.game, self.accuracy_wanted)
        self.estimate = found
        self.work = postflop_work(self.game, self.accuracy_wanted, found)

    def refuse(self, error: InputError) -> None:
        if error.seat:
            self.add_error(("oop", "ip")[error.seat - 1], str(error))
        else:
            super().refuse(error)

    def _bets(self, street: str, is_played: bool) -> Sizes:
        for name in (f"{street}_bets", "bets"):
            if (sizes := self.cleaned_data[name]) is not None:
                return tuple(sizes)
        if is_played:
            self.note(
                f"No size was given for the {street}, so its bets are {_USUAL_BETS}% of the pot."
            )
        return read_sizes(_USUAL_BETS)[0]

    def _percent(self, name: str, default: float, least: float, most: float) -> float:
        amount, value = self.cleaned_data[name], self.number(name, default)
        if (amount and amount.unit not in ("", "%")) or not least <= value <= most:
            raise InputError(
                f"{self.quoted(name)} isn't a percentage from {least:g} to {most:,}.", name
            )
        return value
