"""What a form asks of the study view."""

from apps.preflop.forms.antes import BlindsField
from apps.ui.study import GridRequest
from apps.web.fields import ChoiceField, HandField
from apps.web.forms import Request, ToolForm
from apps.web.links import Preset
from apps.web.tournaments import Note
from pokermath.table.positions import position_name, seats_called
from pokermath.text import quote


class GridForm(ToolForm[Request]):
    colour = ChoiceField("Colour by", {"play": "Strategy", "ev": "EV"})
    hand = HandField("Hand")
    fade = BlindsField("Fade hands that gain under, in bb")

    @property
    def colour_presets(self) -> list[Preset]:
        return self.address.presets({"Strategy": {"colour": ""}, "EV": {"colour": "ev"}})

    @property
    def fade_presets(self) -> list[Preset]:
        amounts = {size: {"fade": size} for size in ("0.05", "0.1", "0.25")}
        return self.address.presets({"Off": {"fade": ""}, **amounts})

    def clean(self) -> None:
        # A page has no box for the hand, and its grid is where to choose another.
        if not self.is_for_api and (faults := self.errors.pop("hand", None)):
            self.note(str(faults[0]))
            self.cleaned_data["hand"] = HandField.blank
        super().clean()

    def read_grid(self) -> GridRequest:
        hand = next(iter(self.cleaned_data["hand"].class_weights.nonzero()[0].tolist()), None)
        return GridRequest(hand, self.cleaned_data["colour"] == "ev", self.number("fade"))


def seat_at(position: str, labels: tuple[str, ...], note: Note) -> int | None:
    """The first seat that it can mean, with a note if the page will call that something else."""
    if not (seats := seats_called(position, labels)):
        return None
    if (label := labels[seats[0]]) != position_name(position):
        said = f"With {len(labels)} players, {quote(position)} was read as {label}."
        others = " or ".join(labels[seat] for seat in seats[1:])
        note(f"{said} It could also be {others}." if others else said)
    return seats[0]
