from apps.core.fields import (
    AmountField,
    BoardField,
    ChoiceField,
    RangeField,
    TextField,
    WholeNumberField,
)
from apps.core.forms import Request, ToolForm
from apps.core.links import Preset
from apps.postflop.requests import (
    COLOURS,
    PLAYER_KEYS,
    USUAL_ACCURACY,
    NodeRequest,
    PostflopRequest,
)
from apps.postflop.work import estimate_within_limits
from pokermath.errors import InputError
from pokermath.postflop.game import MOST_CHIPS, STREETS, PostflopGame, Sizes, read_sizes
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


class NodeForm(ToolForm[Request]):
    """The fields that choose what a page shows of a solution."""

    node = TextField("Actions")
    player = ChoiceField(
        "Range", {"acting": "To act", "oop": "Out of position", "ip": "In position"}
    )
    colour = ChoiceField("Colour by", COLOURS)

    def node_request(self) -> NodeRequest:
        data = self.cleaned_data
        player = PLAYER_KEYS.index(data["player"]) if data["player"] in PLAYER_KEYS else None
        return NodeRequest(data["node"] or "", player, data["colour"])


class StudySpotForm(NodeForm[NodeRequest]):
    def build(self) -> NodeRequest:
        return self.node_request()


class PostflopForm(NodeForm[PostflopRequest]):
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
    def has_street_sizes(self) -> bool:
        return any(self.query.get(name) for name in _STREET_FIELDS)

    def build(self) -> PostflopRequest:
        data = self.cleaned_data
        accuracy = self._percent("accuracy", USUAL_ACCURACY * 100, 0.01, 100) / 100
        bets = self._bets_by_street()
        if data["stack"] > _DEEP_POTS * data["pot"]:
            self.note(
                f"The stack is over {_DEEP_POTS} pots. A solve this deep can take far longer than "
                "estimated, or end short of the accuracy, so check its exploitability."
            )
        game = PostflopGame(
            ranges=(data["oop"], data["ip"]),
            board=data["b"],
            pot=data["pot"],
            stack=data["stack"],
            bets=bets,
            raises=self._raises(),
            add_allin=self._percent("add_allin", 150, 0, 10**6),
            force_allin=self._percent("force_allin", 20, 0, 10**6),
        )
        return PostflopRequest(
            game,
            accuracy,
            estimate_within_limits(game, accuracy),
            shown=self.node_request(),
            is_dealt_on=data["after"] == self.query.get("b", "")[:-2],
        )

    def refuse(self, error: InputError) -> None:
        if error.seat:
            self.add_error(PLAYER_KEYS[error.seat - 1], str(error))
        else:
            super().refuse(error)

    def _bets_by_street(self) -> tuple[Sizes, Sizes, Sizes]:
        data = self.cleaned_data
        played = STREETS[len(data["b"]) - 3 :]
        flop, turn, river = (self._bets(street, street in played) for street in STREETS)
        if data["bets"] is not None and all(
            data[f"{street}_bets"] is not None for street in played
        ):
            self.note("Every street has sizes of its own, so the general bet sizes weren't used.")
        return flop, turn, river

    def _bets(self, street: str, is_played: bool) -> Sizes:
        for name in (f"{street}_bets", "bets"):
            if (sizes := self.cleaned_data[name]) is not None:
                return tuple(sizes)
        if is_played:
            self.note(
                f"No size was given for the {street}, so its bets are {_USUAL_BETS}% of the pot."
            )
        return read_sizes(_USUAL_BETS)[0]

    def _raises(self) -> Sizes:
        if (sizes := self.cleaned_data["raises"]) is not None:
            return tuple(sizes)
        self.note(f"No raise size was given, so raises are {_USUAL_RAISES}% of the pot.")
        return read_sizes(_USUAL_RAISES)[0]

    def _percent(self, name: str, default: float, least: float, most: float) -> float:
        amount, value = self.cleaned_data[name], self.number(name, default)
        if (amount and amount.unit not in ("", "%")) or not least <= value <= most:
            raise InputError(
                f"{self.quoted(name)} isn't a percentage from {least:g} to {most:,}.", name
            )
        return value
