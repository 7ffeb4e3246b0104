"""What a player adds about a tournament: its payouts, its players left and its bounties."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.forms import BoundField
from django.http import HttpRequest, QueryDict

from apps.core.at_stake import progressive_share
from apps.core.fields import AmountField, ChoiceField, PrizesField, TextField
from apps.core.figures import amount, with_unit
from apps.core.forms import fields_of
from apps.core.tournament_forms import LeftField, LobbyForm
from apps.core.tournaments import PAYOUTS, prizes_text
from apps.pushfold.real_hands import are_bounties_in, printed_bounties
from apps.review.forms import FilesForm
from apps.review.requests import Setup
from apps.review.uploads import setup_from
from pokermath.amounts import amount_text
from pokermath.amounts.lists import MOST_PRIZES
from pokermath.errors import InputError
from pokermath.histories.hand import Hand
from pokermath.histories.summaries import Summary

_PAYOUT_FIELDS = ("prizes", "entrants", "buy_in")


@dataclass(frozen=True)
class Known:
    """The tournament as it is stored."""

    setup: Setup
    first: Hand
    points: dict[str, str]  # a label for each hand at which to ask for the players left, by number


class SetupForm(FilesForm[Setup], LobbyForm[Setup]):
    common_payouts = PAYOUTS

    prizes = PrizesField("Payouts, from first place")
    tables = ChoiceField("Tables", {"any": "As these figures show", "several": "More than one"})
    starting_stack = AmountField("Starting stack")
    starting_bounty = AmountField("Starting bounty")
    bounty = AmountField("Bounty on every head")

    def __init__(self, query: QueryDict, known: Known) -> None:
        super().__init__(query)
        self._known, self._written = known, _written(known.setup)
        self.fields["text"].label = "Or the room's summary"
        self._points = {f"left-{number}": number for number in known.points}
        for name, number in self._points.items():
            self.fields[name] = LeftField(known.points[number])

    @classmethod
    def showing(cls, known: Known) -> Self:
        return cls(_written(known.setup), known)

    @classmethod
    def sent(cls, request: HttpRequest, known: Known) -> Self:
        return cls(fields_of(request), known).with_files(request)

    @cached_property
    def point_fields(self) -> list[BoundField]:
        return [self[name] for name in self._points]

    def clean(self) -> None:
        super().clean()
        for name, field in self.fields.items():
            if isinstance(field, TextField) and self._is_as_written(name):
                field.notes = ()  # the site's own text isn't in doubt

    def build(self) -> Setup:
        data, summary = self.cleaned_data, self._summary()
        are_typical = bool(data["prizes"].values) and not self.query.get("prizes", "").strip()
        left = tuple((number, data[name]) for name, number in self._points.items() if data[name])
        if all(map(self._is_as_written, _PAYOUT_FIELDS)):
            self._notes.clear()
        setup = Setup(
            data["prizes"].values[:MOST_PRIZES],
            data["prizes"].unit,
            are_typical=are_typical,
            buy_in=self.number("buy_in") if are_typical else 0.0,
            entrants=data["entrants"] or 0,
            has_several_tables=data["tables"] == "several",
            left=left,
            starting_stack=self.number("starting_stack"),
            starting_bounty=self.number("starting_bounty"),
            bounty=self.number("bounty"),
            bounties_are=data["bounties_are"],
        )
        if summary:
            setup = setup_from(summary, setup, [*self._points.values()][-1])
        if setup.are_percentages:
            setup = self._from_the_pool(setup, summary)
        if data["progressive"]:
            setup = replace(setup, progressive=progressive_share(data["progressive"], self.note))
        self._check_payouts(setup)
        self._check_bounties(setup)
        self._check_players_left(setup)
        currency = setup.currency or (data["bounty"].unit if data["bounty"] else "")
        return replace(setup, currency=currency, source="")

    def _is_as_written(self, name: str) -> bool:
        return self.query.get(name, "").strip() == self._written.get(name, "")

    def _summary(self) -> Summary | None:
        if not (self.files_sent or self.cleaned_data["text"].strip()):
            return None
        if not (summaries := self.read_upload().summaries):
            raise InputError("That isn't a tournament summary that this site can read.", "text")
        if (number := self._known.first.event.number) not in summaries:
            raise InputError(
                f"That summary is of tournament {[*summaries][-1]}, and this is {number}.", "text"
            )
        return summaries[number]

    def _from_the_pool(self, setup: Setup, summary: Summary | None) -> Setup:
        """Percentages as money, if the entrants and the buy-in are known."""
        if typed := self.cleaned_data["buy_in"]:
            buy_in, currency = typed.value, typed.unit
            if not buy_in or currency in ("%", "bb", "chips"):
                raise InputError("The buy-in is an amount of money above 0, like $20.", "buy_in")
        elif summary and summary.buy_in:
            buy_in, currency = summary.buy_in, summary.currency
        else:
            return setup
        pool, currency = setup.entrants * buy_in, currency or self._known.first.event.currency
        self._notes.clear()  # they would say that the buy-in isn't used
        self.note(f"The payouts were read as percentages of {with_unit(amount(pool), currency)}.")
        prizes = tuple(float(f"{pool * share / 100:.12g}") for share in setup.prizes)
        return setup.paying(prizes, currency)

    def _check_payouts(self, setup: Setup) -> None:
        if len(self.cleaned_data["prizes"].values) > MOST_PRIZES:
            raise InputError(f"A tournament has at most {MOST_PRIZES:,} paid places.", "prizes")
        if setup.prizes and not any(setup.prizes):
            raise InputError("Every prize is 0. To grade in chips, leave them empty.", "prizes")
        if 0 < setup.entrants < (paid := sum(map(bool, setup.prizes))):
            raise InputError(
                f"That is {paid:,} paid places for only {setup.entrants:,} entrants. "
                "For typical payouts, empty this.",
                "prizes",
            )

    def _check_bounties(self, setup: Setup) -> None:
        """They are money, so prizes beside them must be too."""
        if setup.progressive == 1 and setup.bounties_are == "paid":
            raise InputError(
                "With all of it on the winner's head, none is paid now.", "progressive"
            )
        first = self._known.first
        if not (setup.prizes and (setup.bounty or printed_bounties(first).values)):
            return
        # Without a currency, prizes that the buy-in made can add up to 100 by chance.
        if setup.are_percentages and not self.cleaned_data["buy_in"]:
            raise InputError(
                "These are percentages, and the bounties are money. Give the entrants and the "
                "buy-in too, or write the payouts in money, like $50; 30; 20.",
                "prizes",
            )
        if setup.are_typical and not setup.buy_in:
            raise InputError("The bounties are money, so typical payouts need this.", "buy_in")
        if setup.bounty:
            if setup.currency and self.cleaned_data["bounty"].unit not in ("", setup.currency):
                raise InputError(f"The payouts are in {setup.currency}. Use that here.", "bounty")
        elif not are_bounties_in(setup.currency, first):
            self.note("The printed bounties aren't in the payouts' currency, so they don't count.")

    def _check_players_left(self, setup: Setup) -> None:
        for name, number in self._points.items():
            if setup.entrants and dict(setup.left).get(number, 0) > setup.entrants:
                raise InputError(f"That is more than the {setup.entrants:,} entrants.", name)
        if setup.prizes and not setup.is_in_money:
            raise InputError(
                "This tournament has more than one table, so say how many were left at some point. "
                "Your finishing place will do for the last hand.",
                [*self._points][-1],
            )


def _written(setup: Setup) -> QueryDict:
    """Typical payouts are left out, so that they follow the entrants and the buy-in."""
    amounts = ("entrants", "starting_stack", "starting_bounty", "bounty")
    query = QueryDict(mutable=True)
    query.update({name: amount_text(value) for name in amounts if (value := getattr(setup, name))})
    query.update({f"left-{number}": str(left) for number, left in setup.left})
    query["prizes"] = "" if setup.are_typical else prizes_text(setup.prizes, setup.currency)
    query["buy_in"] = prizes_text([setup.buy_in], setup.currency) if setup.buy_in else ""
    query["tables"] = "several" if setup.has_several_tables else ""
    query["bounties_are"] = setup.bounties_are
    query["progressive"] = "" if setup.progressive is None else f"{100 * setup.progressive:g}%"
    return query
