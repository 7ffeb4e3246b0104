"""Stacks and antes in big blinds, for the forms that pose a chart."""

from apps.preflop.links import PRESET_ANTES, ante_fields
from apps.web.fields import AmountField
from apps.web.forms import Request, ToolForm
from apps.web.links import Preset
from apps.web.tournaments import Note
from pokermath.amounts import Amount
from pokermath.errors import InputError
from pokermath.preflop.charts.heads_up import SHALLOWEST, USUAL_STACK, HeadsUp
from pokermath.text import quote

LARGEST_BB_ANTE = 10
ANTE_HINT = "An ante is in big blinds, like 0.125, or in percent of one, like 12.5%."


class BlindsField(AmountField):
    """A number of big blinds."""

    def __init__(self, label: str, *, takes_percent: bool = False) -> None:
        super().__init__(label)
        self.takes_percent = takes_percent
        self.like = "0.125 or 12.5%" if takes_percent else "10 or 7.5"

    def read(self, text: str) -> Amount:
        amount = super().read(text)
        if amount.unit == "%" and self.takes_percent:
            return Amount(float(f"{amount.value / 100:.15g}"), "%")
        if amount.unit not in ("", "bb"):
            raise InputError(f"{quote(text)} isn't in big blinds. Divide it by the big blind.")
        return amount


class AntesForm(ToolForm[Request]):
    """pushfold/antes.html shows its fields."""

    ante = BlindsField("Ante each, in bb", takes_percent=True)
    bb_ante = BlindsField("Big-blind ante", takes_percent=True)

    @property
    def ante_presets(self) -> list[Preset]:
        choices = {name: ante_fields(*antes) for name, antes in PRESET_ANTES.items()}
        return self.address.presets(choices)

    @property
    def has_custom_antes(self) -> bool:
        return not any(preset.is_current for preset in self.ante_presets)

    def read_antes(self, stack: float) -> tuple[float, float]:
        ante, bb_ante = (self.number(name) for name in ("ante", "bb_ante"))
        if ante >= stack:
            message = f"An ante of {self.quoted('ante')} leaves nothing of a {stack:g} bb stack."
            raise InputError(f"{message} {ANTE_HINT}", "ante")
        if bb_ante > LARGEST_BB_ANTE:
            message = (
                f"A big-blind ante is at most {LARGEST_BB_ANTE} bb, not {self.quoted('bb_ante')}."
            )
            raise InputError(f"{message} {ANTE_HINT}", "bb_ante")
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


def note_short_posts(game: HeadsUp, note: Note) -> None:
    table = game.table
    if round(table.dead_ante, 9) < round(game.bb_ante, 9):
        note(f"After the blind, the big blind has {table.dead_ante:g} bb left for the ante.")
    if 1 in table.all_in_from_posting:
        note("The big blind is all-in from posting, so every hand of theirs counts as a call.")
