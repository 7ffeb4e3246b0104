from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BoundField
from django.http import QueryDict

from apps.core.fields import BoardField, CardsField, ChoiceField, RangeField, WholeNumberField
from apps.core.forms import ToolForm
from apps.equity.work import equity_work
from apps.jobs.answers import check_time_limit
from pokermath.equity import Matchup
from pokermath.equity.matchup import FEWEST_PLAYERS, MOST_PLAYERS, check_player_count
from pokermath.equity.plan import MOST_DEALS
from pokermath.errors import InputError

_METHODS = {"auto": "Automatic", "exact": "Exact", "simulate": "Simulate"}


class EquityForm(ToolForm[Any]):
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

    def build(self) -> None:
        data = self.cleaned_data
        players = tuple(data[player.name] for player in self.players)
        self.matchup = Matchup(players, data["b"], data["d"])
        self.work, plan = equity_work(
            self.matchup, data["method"], data["deals"], data["seed"] or 0
        )
        if not plan.is_exact:
            check_time_limit(plan.seconds, "Ask for fewer deals.", "deals")
            return
        check_time_limit(plan.seconds, "Simulate it instead, or narrow the ranges.", "method")
        if data["deals"]:
            self.note(
                "The answer is exact, so the number of deals wasn't used. "
                "To simulate anyway, set the method to simulate."
            )

    def refuse(self, error: InputError) -> None:
        if error.seat:
            self.add_error(f"p{error.seat}", str(error))
        else:
            super().refuse(error)

    def api_errors(self) -> dict[str, list[str]]:
        """Every player's messages go under `p`, and say whose they are."""
        errors = super().api_errors()
        about_players = errors.pop(NON_FIELD_ERRORS, [])
        for player in self.players:
            about_players += [
                message if "player" in message.lower() else f"{player.label}: {message}"
                for message in errors.pop(player.name, [])
            ]
        return {"p": about_players, **errors} if about_players else errors
