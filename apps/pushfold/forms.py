import re
from typing import Any

from apps.core.fields import AmountField, ChoiceField
from apps.core.forms import ToolForm
from apps.core.links import Preset
from pokermath.amounts import Amount, amount_text
from pokermath.errors import InputError
from pokermath.pushfold.heads_up import DEEPEST, SHALLOWEST, HeadsUp
from pokermath.pushfold.nash_table import DEPTHS
from pokermath.text import quote

# Each is the ante and the big-blind ante.
PRESET_ANTES = {
    "None": (0.0, 0.0),
    "10%": (0.1, 0.0),
    "12.5%": (0.125, 0.0),
    "BB ante": (0.0, 1.0),
}
USUAL_STACK = 10
LARGEST_TABLE_ANTE = DEPTHS[0]
LARGEST_BB_ANTE = 10
_ANTE_HINT = "An ante is in big blinds, like 0.125, or in percent of one, like 12.5%."


def ante_fields(ante: float, bb_ante: float) -> dict[str, str]:
    """For a link."""
    antes = {"ante": ante, "bb_ante": bb_ante}
    return {name: amount_text(value) if value else "" for name, value in antes.items()}


def describe_antes(ante: float, bb_ante: float) -> str:
    parts = [f"{ante:g} bb ante each"] * bool(ante) + [f"{bb_ante:g} bb big-blind ante"] * bool(
        bb_ante
    )
    return " and ".join(parts) or "no ante"


class BlindsField(AmountField):
    """A number of big blinds."""

    def __init__(self, label: str, *, takes_percent: bool = False) -> None:
        super().__init__(label)
        self.takes_percent = takes_percent

    def read(self, text: str) -> Amount:
        try:
            amount = super().read(text)
        except InputError as error:
            like = "0.125 or 12.5%" if self.takes_percent else "10 or 7.5"
            raise InputError(re.sub("like .*", f"like {like}.", str(error))) from None
        if amount.unit == "%" and self.takes_percent:
            return Amount(float(f"{amount.value / 100:.15g}"), "%")
        if amount.unit not in ("", "bb"):
            raise InputError(f"{quote(text)} isn't in big blinds. Divide it by the big blind.")
        return amount


class AntePresets(ToolForm[Any]):
    """For any form that shows pushfold/antes.html."""

    @property
    def ante_presets(self) -> list[Preset]:
        return self.address.presets(
            {name: ante_fields(*antes) for name, antes in PRESET_ANTES.items()}
        )

    @property
    def has_custom_antes(self) -> bool:
        return not any(preset.is_current for preset in self.ante_presets)


class AntesForm(AntePresets):
    ante = BlindsField("Ante each, in bb", takes_percent=True)
    bb_ante = BlindsField("Big-blind ante", takes_percent=True)

    def read_antes(self, stack: float) -> tuple[float, float]:
        ante, bb_ante = (self.number(name) for name in ("ante", "bb_ante"))
        if ante >= stack:
            message = f"An ante of {self.quoted('ante')} leaves nothing of a {stack:g} bb stack."
            raise InputError(f"{message} {_ANTE_HINT}", "ante")
        if bb_ante > LARGEST_BB_ANTE:
            message = (
                f"A big-blind ante is at most {LARGEST_BB_ANTE} bb, not {self.quoted('bb_ante')}."
            )
            raise InputError(f"{message} {_ANTE_HINT}", "bb_ante")
        for name, size, usual in (("ante", ante, 1), ("bb_ante", bb_ante, 2)):
            if size > usual and not self.cleaned_data[name].unit:
                self.note(
                    f"{self.quoted(name)} was read as big blinds. For {size:g}%, add the % sign."
                )
        if ante and bb_ante:
            self.note("Both kinds of ante are posted here. Most games have only one.")
        return ante, bb_ante

    def read_stack(self, deepest: float) -> float:
        stack = self.number("stack", USUAL_STACK)
        if not SHALLOWEST <= stack <= deepest:
            message = f"A stack here is from {SHALLOWEST} to {deepest:g} big blinds"
            raise InputError(f"{message}, not {self.quoted('stack')}.", "stack")
        return stack

    def set_game(self, game: HeadsUp) -> None:
        self.game = game
        self.ante_fields = ante_fields(game.ante, game.bb_ante)
        self.antes = describe_antes(game.ante, game.bb_ante)

    def note_short_posts(self) -> None:
        game = self.game
        if game.dead_ante < game.bb_ante:
            self.note(
                f"After the blind, the big blind has {game.dead_ante:g} bb left for the ante."
            )
        if game.big_blind_posts == game.stack:
            self.note(
                "The big blind is all-in from posting, so every hand of theirs counts as a call."
            )


class HeadsUpForm(AntesForm):
    page = "pushfold"
    example = {"stack": USUAL_STACK}

    field_order = ["stack"]

    stack = BlindsField("Effective stack, in bb")
    colour = ChoiceField("Colour by", {"play": "Play", "ev": "EV"})

    def build(self) -> None:
        stack = self.read_stack(DEEPEST)
        self.set_game(HeadsUp(stack, *self.read_antes(stack)))
        if not self.cleaned_data["stack"]:
            self.note(f"No stack was given, so this is for {stack:g} bb.")
        self.note_short_posts()


class NashForm(AntesForm):
    page = "nash"
    example = {"stack": USUAL_STACK}

    field_order = ["stack"]

    stack = BlindsField("Effective stack, in bb")
    reading = ChoiceField(
        "For a hand with a gap, show", {"deepest": "Deepest stack", "unbroken": "End of first band"}
    )

    def build(self) -> None:
        if self.number("ante") > LARGEST_TABLE_ANTE:
            message = (
                f"The table starts at 1 bb, so its ante is at most 1, not {self.quoted('ante')}."
            )
            raise InputError(f"{message} {_ANTE_HINT}", "ante")
        self.set_game(HeadsUp(self.read_stack(DEPTHS[-1]), *self.read_antes(DEPTHS[-1])))


class DepthForm(AntesForm):
    """The depth is in the path."""

    stack: float

    sort = ChoiceField(
        "Sort", {name: name for name in ("shove_ev", "shove", "call_ev", "call", "hand")}
    )
    order = ChoiceField("Order", {"down": "down", "up": "up"})

    def build(self) -> None:
        self.set_game(HeadsUp(self.stack, *self.read_antes(self.stack)))
        self.note_short_posts()
