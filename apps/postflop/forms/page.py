"""What the solver's page takes beyond the API: positions to start from, and no flop yet."""

from django.http import QueryDict

from apps.postflop.forms.games import PostflopGameForm
from apps.postflop.forms.positions import POSITION_FIELDS, PositionsForm
from apps.postflop.forms.solver import PostflopForm
from apps.postflop.requests import PostflopRequest, RealSpot
from apps.web.fields import TextField
from apps.web.links import Address, Fields
from pokermath.errors import InputError
from pokermath.preflop.flop_start import USUAL_SIZES

# These don't depend on the ranges or the chips, so they outlast a new spot, as sizes do.
_SETTINGS = ("method", "accuracy", "add_allin", "force_allin", "colour")


class PostflopPageForm(PositionsForm[PostflopRequest], PostflopForm):
    fill = TextField("Fill in from the positions")
    positions_were = TextField("The positions when the page was opened")

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        self.fields["b"].missing = ""  # type: ignore[attr-defined]
        # The button asks once. The field asks from a link, and again while a preflop job runs.
        self.is_filling = query.get("calculate") == "fill" or bool(query.get("fill"))
        self._spot: RealSpot | None = None

    def typed(self) -> dict[str, str]:
        """Leave `fill` out of the address, or Back would only fill the form in again."""
        typed = super().typed()
        return {name: typed[name] for name in typed if name not in ("fill", "positions_were")}

    def clean(self) -> None:
        if not self.is_filling:
            super().clean()
            return
        for name in self.errors.keys() - POSITION_FIELDS:  # it is replaced, or else checked later
            del self.errors[name]
        if not self.errors:
            with self.refusing():
                self._spot = self.read_spot()

    def refuse(self, error: InputError) -> None:
        """A missing flop is no fault here, since the page asks for it."""
        if error.field != "board" or self.cleaned_data.get("b"):
            super().refuse(error)

    @property
    def spot(self) -> RealSpot | None:
        """Return the spot to fill the form in from, if that was asked for."""
        return self._spot if self.is_valid() else None

    @property
    def needs_a_flop(self) -> bool:
        return self.is_valid() and not self.is_filling and not self.cleaned_data["b"]

    @property
    def without_its_spot(self) -> Address:
        """Return the address with only what suits any spot: the settings, the sizes and a flop."""
        typed = self.address.fields
        sizes = {name: typed[name] for name in self.size_names if name in typed}
        are_chosen = any(self.example.get(name) != text for name, text in sizes.items())
        kept = {name: typed[name] for name in (*POSITION_FIELDS, *_SETTINGS) if name in typed}
        if len(self.cleaned_data.get("b", ())) <= 3:
            kept["b"] = typed.get("b", "")
        return Address(self.address.path, {**kept, **(sizes if are_chosen else USUAL_SIZES)})

    @property
    def game_fields(self) -> Fields:
        """Return what was typed for the game itself, without its positions, locks or view."""
        own = PostflopPageForm.base_fields.keys() - PostflopGameForm.base_fields.keys()
        dropped = {*own, *self._lock_names}
        return {name: text for name, text in self.address.fields.items() if name not in dropped}

    @property
    def positions_at_first(self) -> str:
        return self.query.get("positions_were") or self._positions

    @property
    def are_positions_unused(self) -> bool:
        """Whether they have been changed, and the form hasn't been filled in from them since."""
        return not self.is_filling and self.positions_at_first != self._positions

    @property
    def _positions(self) -> str:
        return "/".join(str(self.address.fields.get(name, "")) for name in POSITION_FIELDS)

    @property
    def shows_positions(self) -> bool:
        is_example = self.query.get("b") == self.example["b"]
        return is_example or self.is_filling or self._has_any(*POSITION_FIELDS)
