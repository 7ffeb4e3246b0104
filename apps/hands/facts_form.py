"""What a player adds about a tournament. Its boxes hold only what the player typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from django.forms import BoundField
from django.http import QueryDict

from apps.hands.presenters.facts import KIND_NAMES, checkpoints, fact_text
from apps.web.fields import AmountField, ChoiceField, PrizesField, TextField, WholeNumberField
from apps.web.figures import count
from apps.web.forms import ToolForm
from apps.web.payout_fields import progressive_share
from apps.web.tournament_forms import BuyInField, LeftField
from apps.web.tournaments import PAYOUTS, prizes_text
from pokermath.amounts import amount_text
from pokermath.errors import InputError
from pokermath.histories.facts import Fact, Facts, Source, TournamentKind, typed
from pokermath.histories.run import BountyCounting, Run
from pokermath.histories.summaries import MOST_ENTRANTS

_COUNTS, _MONEY = (
    ("entrants", "seats", "place"),
    ("buy_in", "prize_pool", "starting_bounty", "bounty"),
)


class FactsForm(ToolForm[Facts]):
    page = "review"
    common_payouts = PAYOUTS

    kind = ChoiceField("Kind of tournament", {"unsaid": "Leave it to the files", **KIND_NAMES})
    prizes = PrizesField("Payouts, from first place")
    entrants = WholeNumberField("Entrants", 2, MOST_ENTRANTS)
    buy_in = BuyInField("Buy-in, to prizes")
    prize_pool = AmountField("Prize pool, without bounties")
    seats = WholeNumberField("Seats, in a satellite", 1, MOST_ENTRANTS)
    place = WholeNumberField("Your finishing place", 1, MOST_ENTRANTS)
    grade_in = ChoiceField("Grade it in", {"money": "Prize money, if it can be", "chips": "Chips"})
    tables = ChoiceField("Tables", {"any": "As these figures show", "several": "More than one"})
    entry = ChoiceField("Late entries or rebuys", {"closed": "None", "open": "There were some"})
    starting_stack = AmountField("Starting stack")
    starting_bounty = AmountField("Starting bounty")
    bounty = AmountField("One bounty for every head")
    progressive = AmountField("Share onto the winner's head")
    bounties_are = ChoiceField(
        "Each amount is", {"whole": "The whole bounty", "paid": "The part paid now"}
    )

    def __init__(self, query: QueryDict, stored: Facts, run_with: Callable[[Facts], Run]) -> None:
        """`stored` is what the player typed before, and `run_with` tries other typed facts."""
        super().__init__(query)
        self._stored, self._run_with, run = stored, run_with, run_with(stored)
        self._points = {f"left-{number}": number for number in checkpoints(run)}
        for (name, number), label in zip(
            self._points.items(), checkpoints(run).values(), strict=True
        ):
            self.fields[name] = LeftField(label, MOST_ENTRANTS)
            if left := run.left.known.get(number):
                self._caption(name, left.source, count(left.value))
        for name in ("kind", "prizes", *_COUNTS, *_MONEY, "starting_stack", "progressive"):
            if fact := getattr(run.facts, name):
                self._caption(name, fact.source, fact_text(run.facts, name))

    def _caption(self, name: str, source: Source, text: str) -> None:
        """Show under a box what counts while it is empty."""
        field = self.fields[name]
        if source != Source.TYPED and isinstance(field, TextField):
            field.caption = f"{source.capitalize()}: {text}"

    def takes(self, name: str) -> bool:
        return name in (*self.fields, "text", "file", "account")

    @property
    def has_bounties(self) -> bool:
        fields = (self[name] for name in ("starting_bounty", "bounty", "progressive"))
        return any(each.value() or getattr(each.field, "caption", "") for each in fields)

    @cached_property
    def point_fields(self) -> list[BoundField]:
        return [self[name] for name in self._points]

    def clean(self) -> None:
        super().clean()
        written = fields_of_facts(self._stored)
        for name, field in self.fields.items():
            if isinstance(field, TextField) and self.query.get(name, "").strip() == written.get(
                name
            ):
                field.notes = ()  # the site's own text isn't in doubt

    def build(self) -> Facts:
        data = self.cleaned_data
        share = progressive_share(data["progressive"], self.note)
        facts = Facts(
            kind=typed(TournamentKind(data["kind"])) if data["kind"] in KIND_NAMES else None,
            prizes=self._prizes(),
            starting_stack=typed(self.number("starting_stack")),
            progressive=Fact(share, Source.TYPED) if data["progressive"] else None,
            left=tuple((number, data[name]) for name, number in self._points.items() if data[name]),
            has_late_entry=data["entry"] == "open",
            has_several_tables=data["tables"] == "several",
            bounties_are_paid_part=data["bounties_are"] == "paid",
            is_for_chips=data["grade_in"] == "chips",
        )
        figures: dict[str, Any] = {name: typed(data[name]) for name in _COUNTS}
        facts = replace(facts, **figures, **{name: self._money(name) for name in _MONEY})
        run = self._run_with(facts)
        self._check_payouts(run, facts)
        self._check_bounties(run, facts)
        self._check_players_left(run, facts)
        return facts

    def _prizes(self) -> Fact[tuple[float, ...]] | None:
        prizes, unit = self.cleaned_data["prizes"].values, self.cleaned_data["prizes"].unit
        if prizes and not any(prizes):
            raise InputError(
                "Every prize is 0. Leave them empty, or choose to grade in chips.", "prizes"
            )
        if unit in ("bb", "chips"):
            raise InputError("Payouts are money or percentages, like $50; 30; 20.", "prizes")
        return typed(prizes, unit or "%" * (round(sum(prizes), 6) == 100))

    def _money(self, name: str) -> Any:
        if not (amount := self.cleaned_data[name]):
            return None
        if not amount.value or amount.unit in ("%", "bb", "chips"):
            raise InputError("This is an amount of money above 0, like $20.", name)
        return typed(amount.value, amount.unit)

    def _check_payouts(self, run: Run, own: Facts) -> None:
        facts = run.facts
        entrants = facts.entrants.value if facts.entrants else MOST_ENTRANTS
        if own.prizes and (paid := sum(map(bool, own.prizes.value))) > entrants:
            raise InputError(
                f"That is {paid:,} paid places for only {entrants:,} entrants.", "prizes"
            )
        for name, most in (("seats", entrants - 1), ("place", entrants)):
            if (fact := getattr(own, name)) and fact.value > most:
                raise InputError(f"There were only {entrants:,} entrants.", name)
        if facts.prizes or own.is_for_chips or not (own.entrants or own.buy_in or own.prize_pool):
            return
        if not facts.kind:
            raise InputError(
                "Give the payouts, or choose the kind so that they can be estimated.", "kind"
            )
        if facts.kind.value == TournamentKind.SATELLITE:
            raise InputError("Give the number of seats, or the payouts.", "seats")
        if facts.kind.value == TournamentKind.SPIN:
            raise InputError("A spin's prizes are drawn by lot, so give them here.", "prizes")
        lacking = "buy_in" if facts.entrants else "entrants"
        raise InputError("The payouts can't be estimated without this.", lacking)

    def _check_bounties(self, run: Run, own: Facts) -> None:
        """They are money, so prizes beside them must be too."""
        if run.progressive == 1 and own.bounties_are_paid_part:
            raise InputError(
                "With all of it on the winner's head, none is paid now.", "progressive"
            )
        amounts, currency = run.bounties_on_seats(run.first)
        if not (amounts and (prizes := run.facts.prizes)) or own.is_for_chips:
            return
        if prizes.unit == "%":
            raise InputError(
                "These are percentages, and the bounties are money. Give the prize pool too, "
                "or write the payouts in money, like $50; 30; 20.",
                "prizes",
            )
        if run.bounties_at(run.first) == BountyCounting.OTHER_CURRENCY:
            if own.bounty or own.starting_bounty:
                field = "bounty" if own.bounty else "starting_bounty"
                raise InputError(f"The payouts are in {prizes.unit}. Use that here.", field)
            raise InputError(
                f"The bounties are in {currency}. Give the payouts in that too.", "prizes"
            )

    def _check_players_left(self, run: Run, own: Facts) -> None:
        facts, known = run.facts, run.left.known
        for number, left in own.left:
            name, seats = f"left-{number}", len(run.hand_of(number).players)
            if left < seats:
                raise InputError(f"{seats} players were at your table in that hand.", name)
            if facts.entrants and left > facts.entrants.value:
                raise InputError(f"That is more than the {facts.entrants.value:,} entrants.", name)
            if facts.place and left < facts.place.value and not facts.has_late_entry:
                raise InputError(
                    f"You finished {fact_text(facts, 'place')}, so at least that many were left.",
                    name,
                )
        for (earlier, before), (later, after) in pairwise(known.items()):
            mine = [number for number in (later, earlier) if known[number].source == Source.TYPED]
            if mine and after.value > before.value and not facts.has_late_entry:
                raise InputError(
                    f"The players left rise from {before.value:,} to {after.value:,}. Correct that, "
                    "or say below that there were late entries or rebuys.",
                    f"left-{mine[0]}",
                )
        is_new = (own.prizes, own.entrants, own.seats, own.kind) != (None,) * 4
        if facts.prizes and is_new and not (run.left.is_known or own.is_for_chips):
            raise InputError(
                "This tournament had more than one table, so say how many were left at some point.",
                [*self._points][-1],
            )


def fields_of_facts(facts: Facts) -> QueryDict:
    """Write typed facts as the form's fields."""
    written = {
        name: str(fact.value) for name in ("kind", *_COUNTS) if (fact := getattr(facts, name))
    }
    for name in (*_MONEY, "starting_stack"):
        if fact := getattr(facts, name):
            written[name] = prizes_text([fact.value], fact.unit)
    written |= {f"left-{number}": str(left) for number, left in facts.left}
    written |= {
        "prizes": prizes_text(facts.prizes.value, facts.prizes.unit) if facts.prizes else "",
        "progressive": f"{amount_text(100 * facts.progressive.value)}%"
        if facts.progressive
        else "",
        "entry": "open" * facts.has_late_entry,
        "tables": "several" * facts.has_several_tables,
        "bounties_are": "paid" * facts.bounties_are_paid_part,
        "grade_in": "chips" * facts.is_for_chips,
    }
    query = QueryDict(mutable=True)
    query.update({name: text for name, text in written.items() if text})
    return query
