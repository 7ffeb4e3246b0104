"""What a table plays for, read from the fields that the ICM tools, the solver and the drills share."""

from collections.abc import Mapping
from typing import Any

from apps.web.figures import amount, with_unit
from apps.web.tournaments import Note, prizes_left
from pokermath.amounts import (
    Amount,
    AmountList,
    amount_text,
    amounts_text,
    read_prizes,
    read_stacks,
)
from pokermath.errors import InputError
from pokermath.icm.lobby import STAGES, field_around, paid_places, players_left, typical_prizes
from pokermath.table.bounties import BountyPool, usual_field_bounties
from pokermath.table.pots import tidy
from pokermath.value import Payouts

# The fields, each as it was read. One that a tool doesn't have counts as blank.
Read = Mapping[str, Any]

LOBBY_FIELDS = ("left", "average", "entrants", "buy_in", "stage")
_WITH_BOUNTIES = ("progressive", "field_bounties", "starting_stack", "starting_bounty")
BOUNTY_FIELDS = ("bounties", "bounties_are", *_WITH_BOUNTIES)

_USUAL_BUY_IN = 10.0
_FAR_OUT = 100  # times the table's mean stack, either way
_SURELY_PERCENT = 5


def read_payouts(
    read: Read,
    stacks: AmountList,
    big_blind: float,
    note: Note,
    *,
    known_bounties: AmountList | None = None,
    known_progressive: float = 0.0,
) -> Payouts:
    """The known bounties and share are a real hand's own, and count where none was typed."""
    field = _field(read, stacks, big_blind, note)
    if field and not read["prizes"].values:
        note("With no prizes the hand is played for chips, so the other tables don't count.")
        field = ()
    prizes = prizes_left(read["prizes"].values, len(stacks.values) + len(field), note)
    typed: AmountList | None = read.get("bounties")
    bounties = typed if typed and typed.values else known_bounties
    if not (bounties and any(bounties.values)):
        if any(map(read.get, _WITH_BOUNTIES)):
            note("No seat has a bounty, so the other bounty fields weren't used.")
        return Payouts(prizes, field)
    share = (
        progressive_share(read["progressive"], note)
        if read.get("progressive")
        else known_progressive
    )
    return Payouts(
        prizes, field, _bounty_pool(read, bounties, share, stacks, big_blind, len(field), note)
    )


def prizes_or_typical(read: Read, note: Note) -> AmountList:
    """Prizes that were typed come before a typical tournament's."""
    entrants, buy_in = read.get("entrants"), read.get("buy_in")
    if buy_in and not entrants:
        raise InputError("A buy-in makes payouts only with the number of entrants.", "entrants")
    paid = len(read["prizes"].values)
    if paid and entrants and (buy_in or 2 * paid < paid_places(entrants)):
        note(
            f"The {paid:,} prizes that were given are used. For typical ones for {entrants:,} "
            "entrants, empty the prizes or press one of the typical payouts."
        )
    if read["prizes"].values or not entrants:
        return read["prizes"]  # type: ignore[no-any-return]
    if buy_in and (not buy_in.value or buy_in.unit in ("%", "bb")):
        raise InputError("The buy-in is an amount of money above 0, like $20.", "buy_in")
    prizes = typical_prizes(entrants, buy_in.value if buy_in else _USUAL_BUY_IN)
    return AmountList(prizes, ("",) * len(prizes), buy_in.unit if buy_in else "")


def _field(read: Read, stacks: AmountList, big_blind: float, note: Note) -> tuple[float, ...]:
    left, average = read.get("left"), _in_stack_units(read, "average", stacks, big_blind)
    typed: tuple[float, ...] = read["field"].values if read.get("field") else ()
    if (stage := read.get("stage")) in STAGES:
        paid, seats = len(read["prizes"].values), len(stacks.values)
        if not paid:
            raise InputError("A stage needs the number of entrants, or the prizes.", "entrants")
        left = left or players_left(stage, read["entrants"], paid, seats)
        average = average or STAGES[stage] * big_blind
    if typed and (left or average):
        message = (
            "Give the stacks at other tables, or the players left and their average, not both."
        )
        raise InputError(message, "field")
    if average and not left:
        raise InputError("An average stack needs the number of players left too.", "left")
    if not left:
        if read.get("entrants") and not typed and len(read["prizes"].values) > len(stacks.values):
            note("No players left were given, so this is the final table.")
        return typed
    if left > (read.get("entrants") or left):
        raise InputError(f"{left:,} can't be left of {read['entrants']:,} entrants.", "left")
    if not average and left > len(stacks.values):
        raise InputError("Give the average stack too, as the lobby shows it.", "average")
    if left == len(stacks.values) and read.get("average"):
        note("Everyone left is at this table, so the average wasn't used.")
    return field_around(stacks.values, left, average)


def _in_stack_units(read: Read, name: str, stacks: AmountList, big_blind: float) -> float:
    """An amount of chips that is typed beside the stacks. A big blind of 0 isn't known."""
    if not (typed := read.get(name)):
        return 0.0
    what = name.replace("_", " ")
    if not typed.value:
        raise InputError(f"The {what} must be more than 0.", name)
    is_in_blinds = typed.unit == "bb" and big_blind
    chips: float = typed.value * big_blind if is_in_blinds else typed.value
    usual = sum(stacks.values) / len(stacks.values)
    is_alike = is_in_blinds or typed.unit in ("", stacks.unit or "chips")
    if not (is_alike and usual / _FAR_OUT < chips < usual * _FAR_OUT):
        raise InputError(
            f"The {what} doesn't look to be in the same unit as the stacks, which are about "
            f"{with_unit(amount(usual, 1), stacks.unit)}."
            + " For today's big blinds, write it like 25bb."
            * bool(big_blind),
            name,
        )
    return chips


def _bounty_pool(
    read: Read,
    typed: AmountList,
    progressive: float,
    stacks: AmountList,
    big_blind: float,
    others: int,
    note: Note,
) -> BountyPool | None:
    is_part = read.get("bounties_are") == "paid"
    if is_part and progressive == 1:
        raise InputError("With all of it on the winner's head, none is paid now.", "progressive")
    to_whole = 1 / (1 - progressive) if is_part else 1.0
    each = _by_seat(typed, stacks, note)
    BountyPool(each).check(len(stacks.values))
    if read["prizes"].values:
        _check_against_the_prizes(read, typed, note)
        scale = to_whole
    elif not (scale := _to_chips(read, typed.unit, stacks, big_blind, to_whole, note)):
        return None
    bounties = tuple(
        tidy(bounty * scale) if stack else 0.0
        for bounty, stack in zip(each, stacks.values, strict=True)
    )
    elsewhere = usual_field_bounties(bounties, others)
    if given := read.get("field_bounties"):
        if given.unit not in ("", typed.unit or read["prizes"].unit):
            raise InputError("These aren't in the same unit as the table's.", "field_bounties")
        if others:
            elsewhere = tidy(given.value * scale)
        elif given.value:
            note("There are no other tables, so their bounties weren't used.")
    return BountyPool(bounties, progressive, elsewhere)


def _by_seat(bounties: AmountList, stacks: AmountList, note: Note) -> tuple[float, ...]:
    """Named ones go to their players, and a single one with no name to everyone."""
    named, seated = ([name.casefold() for name in each.names] for each in (bounties, stacks))
    if not any(named):
        return bounties.values * (len(stacks.values) if len(named) == 1 else 1)
    if not any(seated):
        note("The stacks have no names, so the bounties were taken in the order of the seats.")
    elif named != seated:
        if sorted(named) != sorted(set(seated)):
            raise InputError("Give a bounty for each name in the stacks, or no names.", "bounties")
        return tuple(bounties.values[named.index(name)] for name in seated)
    return bounties.values


def progressive_share(typed: Amount | None, note: Note) -> float:
    if not typed:
        return 0.0
    is_percent = typed.unit == "%" or typed.value >= _SURELY_PERCENT
    share = typed.value / (100 if is_percent else 1)
    if typed.unit not in ("", "%") or share > 1:
        message = "The share that goes on the winner's head is from 0 to 1, like 0.5 or 50%."
        raise InputError(message, "progressive")
    if is_percent and not typed.unit:
        note(f"The share on the winner's head was read as {typed.value:g}%.")
    return share


def _check_against_the_prizes(read: Read, bounties: AmountList, note: Note) -> None:
    prizes = read["prizes"]
    if bounties.unit in ("chips", "bb") or (
        bounties.unit and prizes.unit not in ("", bounties.unit)
    ):
        raise InputError("The bounties and the prizes are in different units.", "bounties")
    if not prizes.unit and round(sum(prizes.values), 6) == 100:
        note(
            "The prizes add up to 100, and the bounties count in the same unit. "
            "If the prizes are percentages, give them in money."
        )
    if read.get("starting_stack") or read.get("starting_bounty"):
        note("The prizes were given, so the starting stack and bounty weren't used.")


def _to_chips(
    read: Read, unit: str, stacks: AmountList, big_blind: float, to_whole: float, note: Note
) -> float:
    """What a typed bounty is multiplied by when there are no prizes; 0 if that isn't known."""
    bounty = read.get("starting_bounty")
    if unit in ("chips", "bb") or not (bounty or read.get("starting_stack")):
        if bounty:
            note("The bounties are in chips, so the starting stack and bounty weren't used.")
        if unit in ("", "chips", "bb"):
            return to_whole * (big_blind if unit == "bb" else 1)
        note(
            "The bounties aren't counted yet. In money they need the prizes, "
            "or the starting stack and starting bounty."
        )
        return 0.0
    if not (stack := _in_stack_units(read, "starting_stack", stacks, big_blind)):
        raise InputError("Give the starting stack too.", "starting_stack")
    if not (bounty and bounty.value):
        raise InputError("Give the starting bounty too, above 0.", "starting_bounty")
    starting = with_unit(amount(bounty.value), bounty.unit)
    worth = with_unit(amount(stack / 2), stacks.unit or "chips")
    note(f"With half of the buy-in on each head, a bounty of {starting} counts as {worth}.")
    return float(stack / (2 * bounty.value))


def payout_fields(
    stacks: tuple[float, ...], field: tuple[float, ...], bounty_pool: BountyPool | None
) -> dict[str, str]:
    """For a link. A field that came from the lobby's figures is written as those."""
    fields = {"field": amounts_text(field)}
    left = len(stacks) + len(field)
    average = float(f"{(sum(stacks) + sum(field)) / left:.10g}")
    if field and sum(field) > 1e-5 * sum(stacks) and field_around(stacks, left, average) == field:
        fields = {"left": str(left), "average": amount_text(average)}
    if bounty_pool:
        are_equal = len(set(bounty_pool.bounties)) == 1
        is_usual = bounty_pool.elsewhere == usual_field_bounties(bounty_pool.bounties, len(field))
        fields |= {
            "bounties": amounts_text(
                bounty_pool.bounties[:1] if are_equal else bounty_pool.bounties
            ),
            "progressive": amount_text(bounty_pool.progressive) if bounty_pool.progressive else "",
            "field_bounties": "" if is_usual else amount_text(bounty_pool.elsewhere),
        }
    return fields


def payouts_from_fields(fields: Mapping[str, str], stacks: tuple[float, ...]) -> Payouts:
    """Read back the `prizes` of a link, and what `payout_fields` wrote."""

    def amounts(name: str) -> tuple[float, ...]:
        read = read_prizes if name == "prizes" else read_stacks
        return read(fields[name]).values if fields.get(name) else ()

    field = amounts("field")
    if "left" in fields:
        field = field_around(stacks, int(fields["left"]), float(fields["average"]))
    if not (bounties := amounts("bounties")):
        return Payouts(amounts("prizes"), field)
    bounties *= len(stacks) // len(bounties)
    elsewhere = float(fields.get("field_bounties") or usual_field_bounties(bounties, len(field)))
    pool = BountyPool(bounties, float(fields.get("progressive") or 0), elsewhere)
    return Payouts(amounts("prizes"), field, pool)
