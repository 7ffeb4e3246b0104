"""A tournament's facts on its page, each with where it came from."""

from dataclasses import dataclass, replace
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from apps.hands.models import Tournament
from apps.web.figures import amount, cash, count, percent, with_unit
from pokermath.amounts.single import runs
from pokermath.histories.facts import Fact, Facts, Source, TournamentKind
from pokermath.histories.run import Run

KIND_NAMES: dict[str, str] = {
    TournamentKind.REGULAR: "Regular",
    TournamentKind.SATELLITE: "Satellite",
    TournamentKind.DOUBLE_OR_NOTHING: "Double or nothing",
    TournamentKind.SPIN: "Spin",
    TournamentKind.KNOCKOUT: "Knockout",
    TournamentKind.PROGRESSIVE: "Progressive knockout",
    TournamentKind.MYSTERY: "Mystery bounty",
}
_LABELS = {
    "kind": "Kind",
    "entrants": "Entrants",
    "prize_pool": "Prize pool",
    "prizes": "Prizes",
    "starting_bounty": "Starting bounty",
    "bounty": "Bounty on every head",
    "progressive": "Onto the winner's head",
    "starting_stack": "Starting stack",
    "place": "You finished",
}
_CHECKPOINTS, _PRIZES_SHOWN = 5, 3


@dataclass(frozen=True)
class FactRow:
    label: str
    text: str
    source: str


def fact_rows(run: Run) -> list[FactRow]:
    rows = [
        FactRow(label, fact_text(run.facts, name), fact.source)
        for name, label in _LABELS.items()
        if (fact := getattr(run.facts, name))
    ]
    if run.is_in_money:
        rows.append(_players_left(run))
    return rows


def _players_left(run: Run) -> FactRow:
    if run.left.is_one_table:
        source = run.facts.entrants.source if run.facts.entrants else Source.ESTIMATED
        return FactRow("Players left", "Those at your table", source)
    known = run.left.known
    first, last = (count(run.left.at(hand)) for hand in (run.first, run.last))
    if len(run.milestones) == 1:
        return FactRow("Players left", last, known[run.last.number].source)
    text = f"From {first} to {last}, known in {len(known):,} of {len(run.milestones):,} hands"
    sources = {fact.source for fact in known.values()}
    is_whole = len(known) == len(run.milestones) and len(sources) == 1
    return FactRow("Players left", text, sources.pop() if is_whole else Source.ESTIMATED)


def fact_text(facts: Facts, name: str) -> str:
    fact: Fact[Any] = getattr(facts, name)
    match name:
        case "prize_pool" if facts.pool_has_bounties and fact.source == Source.PRINTED:
            return f"{with_unit(cash(fact.value), fact.unit)}, with bounties"
        case "kind":
            return KIND_NAMES[fact.value]
        case "prizes":
            return _prizes_text(fact.value, fact.unit)
        case "progressive":
            return percent(fact.value, 0)
        case "place":
            return str(ordinal(fact.value))
    return with_unit(cash(fact.value), fact.unit)


def _prizes_text(prizes: tuple[float, ...], unit: str) -> str:
    """`27 paid: $1,518, $1,012, $620 … $44`, or `3 paid: 3 × $22`."""
    told = [
        f"{times:,} × " * (times > 1) + with_unit(cash(prize), unit)
        for prize, times in runs(prizes)
    ]
    rest = f" … {with_unit(cash(prizes[-1]), unit)}" if told[_PRIZES_SHOWN:] else ""
    return f"{len(prizes):,} paid: {', '.join(told[:_PRIZES_SHOWN])}{rest}"


def checkpoints(run: Run) -> dict[str, str]:
    """Return the hands at which to ask for the players left, with a label for each, by number."""
    numbers, last = [each.number for each in run.milestones], len(run.milestones) - 1
    places = {round(last * step / (_CHECKPOINTS - 1)) for step in range(_CHECKPOINTS)}
    places |= {numbers.index(number) for number, _ in run.facts.left if number in numbers}
    labels = {}
    for at in sorted(places):
        hand = run.hand_of(numbers[at])
        which = "Last hand" if at == last else f"Hand {at + 1}"
        blinds = f"{amount(hand.small_blind)}/{amount(hand.big_blind)}"
        labels[hand.number] = " · ".join(filter(None, (which, hand.played[11:16], blinds)))
    return labels


def last_payouts(tournament: Tournament) -> tuple[str, Facts] | None:
    """Return the payouts of the last tournament of this name, in words and as facts to offer."""
    same = Tournament.objects.filter(player=tournament.player_id, room=tournament.room)
    earlier = same.filter(name=tournament.name).exclude(name="").exclude(unit="bb")
    if not (last := earlier.exclude(pk=tournament.pk).order_by("-created").first()):
        return None
    run = last.run()
    if not (facts := run.facts).prizes:
        return None
    if facts.prizes.source != Source.ESTIMATED:
        offered = Facts(prizes=facts.prizes)
    else:
        offered = Facts(
            facts.kind,
            facts.entrants,
            facts.buy_in,
            seats=facts.seats,
            prizes=last.typed_facts.prizes,
        )
    bounties = last.typed_facts
    return fact_text(facts, "prizes"), replace(
        offered,
        bounty=bounties.bounty,
        progressive=bounties.progressive,
        has_several_tables=not run.left.is_one_table,
    )
