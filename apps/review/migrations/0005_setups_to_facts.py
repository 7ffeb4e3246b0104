"""Split each tournament's set-up into printed and typed facts, and have its mistakes confirmed."""

import json
import re
from typing import Any

from django.db import migrations
from django.db.models import Q

_FROM_A_SUMMARY, _REMEMBERED = "the room's summary", "your last tournament of this name"
_LISTING_ROOMS = "pokerstars", "wpn"  # only their summaries list the prizes
_RANKS = "23456789TJQKA"


def convert(apps: Any, _: Any) -> None:
    tournaments = apps.get_model("review", "Tournament").objects
    for pk in tournaments.values_list("pk", flat=True):
        tournament = tournaments.get(pk=pk)
        tournament.printed, tournament.typed = _facts(tournament.given, tournament.room)
        tournament.unit = _unit(tournament.given)
        tournament.grading = "going" if tournament.grading == "done" else tournament.grading
        tournament.save()
        hands = {pk: json.loads(text) for pk, text in tournament.hands.values_list("pk", "text")}
        for hand_id in (pk for pk, hand in hands.items() if _is_bust(hand)):
            tournament.hands.filter(pk=hand_id).update(is_bust=True)
        tournament.hands.update(is_planned=False)
        _confirm(tournament.decisions)
        _link_drills(apps, tournament, hands)


def _facts(setup: dict[str, Any], room: str) -> tuple[dict[str, Any], dict[str, Any]]:
    facts: dict[str, dict[str, Any]] = {"printed": {}, "typed": {}}
    if setup.get("source") == _REMEMBERED:  # they were another tournament's, and are offered again
        return {}, {}

    def keep(name: str, value: Any, source: str = "typed", unit: str = "") -> None:
        if value:
            facts[source][name] = {"value": value, "source": source, "unit": unit}

    source = "printed" if setup.get("source") == _FROM_A_SUMMARY else "typed"
    unit, left, entrants = _money(setup), setup.get("left", []), setup.get("entrants", 0)
    keep("entrants", entrants, source)
    if setup.get("are_typical"):
        keep("buy_in", setup.get("buy_in") or 10.0, source, unit)
        keep("kind", "regular" * (source == "typed"))
    else:
        keep("prizes", setup.get("prizes"), source if room in _LISTING_ROOMS else "typed", unit)
    if source == "printed" and entrants > 10 and left:  # the summary's place came last
        *left, (_, place) = left
        keep("place", place, source)
    keep("starting_stack", setup.get("starting_stack"))
    for name in ("starting_bounty", "bounty"):
        keep(name, setup.get(name), unit=unit.strip("%"))
    if setup.get("progressive") is not None:
        facts["typed"]["progressive"] = {"value": setup["progressive"], "source": "typed"}
    facts["typed"] |= {
        "left": left,
        "has_several_tables": setup.get("has_several_tables", False),
        "bounties_are_paid_part": setup.get("bounties_are") == "paid",
    }
    return facts["printed"], facts["typed"]


def _money(setup: dict[str, Any]) -> str:
    adds_up = not setup.get("are_typical") and round(sum(setup.get("prizes", [])), 6) == 100
    return str(setup.get("currency") or "%" * adds_up)


def _unit(setup: dict[str, Any]) -> str:
    """Return the unit that its decisions were graded in."""
    prizes = setup.get("prizes", [])
    fits = (
        setup.get("entrants", 0) <= 10 and len(prizes) < 10 and not setup.get("has_several_tables")
    )
    return _money(setup)[:10] if prizes and (setup.get("left") or fits) else "bb"


def _is_bust(hand: dict[str, Any]) -> bool:
    hero = hand["players"][hand["hero"] or 0]
    return bool(hero["stack"] - hero["invested"] + hero["won"] < 0.005)


def _confirm(decisions: Any) -> None:
    """A mistake may have come from a shortcut, and a grade after an all-in from an illegal raise."""
    for pk, link in decisions.filter(link__contains="early_folds=").values_list("pk", "link"):
        decisions.filter(pk=pk).update(link=re.sub(r"&early_folds=\d+", "", link))
    decisions.filter(Q(cost__gt=0) | Q(cost=0, link__contains="-a-")).update(is_stale=True)


def _link_drills(apps: Any, tournament: Any, hands: dict[int, dict[str, Any]]) -> None:
    """A drilled mistake is known by its stacks, its point in the betting and its cards."""
    reviews = apps.get_model("trainer", "Review").objects.filter(
        player=tournament.player_id, drilledmistake=None
    )
    decisions = {}
    for pk, hand, cards, link in tournament.decisions.values_list("pk", "hand", "cards", "link"):
        if node := re.search(r"&node=([^&]+)", link) if cards else None:
            stacks = tuple(player["stack"] for player in hands[hand]["players"])
            decisions[stacks, node[1], _class_of(cards)] = pk
    for pk, inputs, name, hand in reviews.values_list("pk", "table__inputs", "decision", "hand"):
        stacks = tuple(inputs.get("table", {}).get("stacks", ()))
        if decision := decisions.get((stacks, name, hand)):
            apps.get_model("review", "DrilledMistake").objects.create(
                decision_id=decision, review_id=pk
            )


def _class_of(cards: str) -> str:
    high, low = sorted(cards[::2], key=_RANKS.index, reverse=True)
    return high + low + ("" if high == low else "s" if cards[1] == cards[3] else "o")


class Migration(migrations.Migration):
    dependencies = [("review", "0004_facts")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
