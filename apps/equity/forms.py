from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import BoundField
from django.http import QueryDict

from apps.equity.requests import EquityRequest, SpotRequest
from apps.jobs.answers import check_time_limit
from apps.web.fields import (
    AmountField,
    BoardField,
    CardsField,
    ChoiceField,
    HandField,
    RangeField,
    WholeNumberField,
)
from apps.web.forms import ToolForm
from pokermath.equity.matchup import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Matchup,
    PlayerWords,
    check_player_count,
)
from pokermath.equity.plan import MOST_DEALS, plan_equity
from pokermath.errors import InputError
from pokermath.table.price import Price

_METHODS = {"auto": "Automatic", "exact": "Exact", "simulate": "Simulate"}
# The code of a refusal by the engine, which says whose cards it is about. A field's own doesn't.
_NAMES_ITS_PLAYER = "names_its_player"

_CHIPS = ("pot", "call")
_OUTCOMES = ("fold", "win", "lose", "split")
_YOU_AND_THEM = PlayerWords("you", "your", "have"), PlayerWords("they", "their", "have")


class EquityForm(ToolForm[EquityRequest]):
    """Each `p` becomes a field of its own, `p1` to `p10`, so that its messages stand beside it."""

    page = "equity"
    example = {"p": ["JhTh", "22+,A2s+,K9s+,Q9s+,J9s+,T9s-65s,ATo+,KJo+"], "b": "9h8c2h"}
    repeated = ("p",)
    fewest, most = FEWEST_PLAYERS, MOST_PLAYERS
    field_for = {"board": "b", "dead": "d"}

    b = BoardField("Board")
    d = CardsField("Dead cards")
    method = ChoiceField("Method", _METHODS)
    deals = WholeNumberField("Deals", 1, MOST_DEALS)
    seed = WholeNumberField("Seed", 0, 10**15)

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        self.texts = query.getlist("p")
        self.data = self.query.dict()
        # Players past the limit are shown too, so that the visitor chooses which to remove.
        self.seats = range(1, min(max(len(self.texts), FEWEST_PLAYERS), 2 * MOST_PLAYERS) + 1)
        for seat in self.seats:
            missing = "Give a hand or a range, like AhKh, QQ+ or random."
            self.fields[f"p{seat}"] = RangeField(f"Player {seat}", missing=missing)
            self.data[f"p{seat}"] = self.texts[seat - 1] if seat <= len(self.texts) else ""

    def with_players_changed(self) -> "EquityForm":
        """The form after Add or Remove, which reach the server when scripts are off."""
        texts = [player.value() for player in self.players]
        if "add" in self.query and self.can_add:
            texts.append("random")
        elif (seat := self.query.get("remove", "")) in map(str, self.seats) and self.can_remove:
            del texts[int(seat) - 1]
        else:
            return self
        query = self.query.copy()
        query.setlist("p", texts)
        return EquityForm(query)

    @property
    def players(self) -> list[BoundField]:
        return [self[f"p{seat}"] for seat in self.seats]

    @property
    def can_add(self) -> bool:
        return len(self.seats) < MOST_PLAYERS

    @property
    def can_remove(self) -> bool:
        return len(self.seats) > FEWEST_PLAYERS

    @property
    def has_options(self) -> bool:
        return any(self.typed().get(name) for name in ("d", "method", "deals", "seed"))

    def typed(self) -> dict[str, Any]:
        return {"p": self.texts, **super().typed()}

    def clean(self) -> None:
        with self.refusing():
            check_player_count(len(self.texts))
        super().clean()

    def build(self) -> EquityRequest:
        data = self.cleaned_data
        players = tuple(data[player.name] for player in self.players)
        matchup = Matchup(players, data["b"], data["d"])
        deals, seed = data["deals"], data["seed"] or 0
        plan = plan_equity(matchup, data["method"], deals, seed)
        if plan.is_exact:
            check_time_limit(plan.seconds, "Simulate it instead, or narrow the ranges.", "method")
        else:
            check_time_limit(plan.seconds, "Ask for fewer deals.", "deals")
        if plan.is_exact and deals:
            self.note(
                "The answer is exact, so the number of deals wasn't used. "
                "To simulate anyway, set the method to simulate."
            )
        return EquityRequest(matchup, deals, seed, plan)

    def refuse(self, error: InputError) -> None:
        if error.seat:
            self.add_error(f"p{error.seat}", ValidationError(str(error), _NAMES_ITS_PLAYER))
        else:
            super().refuse(error)

    def api_errors(self) -> dict[str, list[str]]:
        """Every player's messages go under `p`, and say whose they are."""
        errors = super().api_errors()
        about_players = errors.pop(NON_FIELD_ERRORS, [])
        for player in self.players:
            whose = "" if self.has_error(player.name, _NAMES_ITS_PLAYER) else f"{player.label}: "
            about_players += [whose + message for message in errors.pop(player.name, [])]
        return {"p": about_players, **errors} if about_players else errors


class SpotForm(ToolForm[SpotRequest]):
    page = "spot"
    example = {"hand": "AhQd", "range": "22+,A2s+,KTs+,ATo+", "pot": "3800", "call": "3500"}
    field_for = {"board": "b"}

    hand = HandField("Your hand", missing="Give your hand, like AhQd or AQo.")
    range = RangeField("Their range", missing="Give their range, like 22+,ATs+ or 20%.")
    b = BoardField("Board")
    pot = AmountField("Pot, with their bet")
    call = AmountField("To call")
    fold = AmountField("Fold", signed=True)
    win = AmountField("Call and win", signed=True)
    lose = AmountField("Call and lose", signed=True)
    split = AmountField("Call and split", signed=True)

    @property
    def has_outcomes(self) -> bool:
        return any(self.query.get(name, "").strip() for name in _OUTCOMES)

    def build(self) -> SpotRequest:
        data = self.cleaned_data
        by_outcome = any(data[name] for name in _OUTCOMES)
        price, unit = self._outcome_price() if by_outcome else self._chip_price()
        matchup = Matchup((data["hand"], data["range"]), data["b"], words=_YOU_AND_THEM)
        return SpotRequest(matchup, price, unit, by_outcome)

    def refuse(self, error: InputError) -> None:
        if error.seat:
            self.add_error(("hand", "range")[error.seat - 1], str(error))
        else:
            super().refuse(error)

    def _chip_price(self) -> tuple[Price, str]:
        pot, call = (self._amount(name) for name in _CHIPS)
        unit = self.common_unit(*_CHIPS)
        for name in _CHIPS:
            if self.cleaned_data[name].unit == "%":
                typed = self.quoted(name)
                raise InputError(f"{typed} is a percentage. Give an amount of chips.", name)
        if pot < call:
            self.note("The pot is less than the call. It should include the bet that you face.")
        return Price.in_chips(pot, call), unit

    def _outcome_price(self) -> tuple[Price, str]:
        for name in _CHIPS:
            if self.cleaned_data[name]:
                message = "Give the pot and call, or what each outcome is worth, but not both."
                raise InputError(message, name)
        fold, win, lose = (self._amount(name) for name in _OUTCOMES[:3])
        unit = self.common_unit(*_OUTCOMES)
        if not lose <= fold <= win:
            self.note("Folding should be worth between losing and winning. Check the three values.")
        if split := self.cleaned_data["split"]:
            return Price(fold, win, lose, split.value), unit
        self.note("No value was given for a split, so it counts as halfway from losing to winning.")
        return Price(fold, win, lose, (win + lose) / 2), unit

    def _amount(self, name: str) -> float:
        if not (amount := self.cleaned_data[name]):
            raise InputError(f"Give an amount for “{self.fields[name].label}”.", name)
        return float(amount.value)
