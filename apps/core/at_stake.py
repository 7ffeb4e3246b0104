"""What a table plays for, read from the fields that the ICM tools, the solver and the drills share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from apps.core.figures import amount, with_unit
from apps.core.tournaments import Note, prizes_left
from pokermath.amounts import Amount, AmountList, amount_text, amounts_text
from pokermath.errors import InputError
from pokermath.icm.lobby import STAGES, field_around, players_left, typical_prizes
from pokermath.table.heads import Heads

# The fields, each as it was read. One that a tool doesn't have counts as blank.
Read = Mapping[str, Any]

_USUAL_BUY_IN = 10.0


@dataclass(frozen=True)
class AtStake:
    prizes: tuple[float, ...]  # still to be won
    field: tuple[float, ...]
    heads: Heads | None

    @classmethod
    def read(cls, read: Read, stacks: AmountList, big_blind: float, note: Note) -> "AtStake":
        field = _field(read, stacks, big_blind, note)
        if field and not read["prizes"].values:
            note("With no prizes the hand is played for chips, so the other tables don't count.")
            field = ()
        prizes = prizes_left(read["prizes"].values, len(stacks.values) + len(field), note)
        return cls(prizes, field, _heads(read, len(stacks.values), len(field), note))


def prizes_or_typical(read: Read, note: Note) -> AmountList:
    """Prizes that were typed come before a typical tournament's."""
    entrants, buy_in = read.get("entrants"), read.get("buy_in")
    if buy_in and not entrants:
        raise InputError("A buy-in makes payouts only with the number of entrants.", "entrants")
    if buy_in and read["prizes"].values:
        note("The prizes were given, so the buy-in wasn't used.")
    if read["prizes"].values or not entrants:
        return read["prizes"]  # type: ignore[no-any-return]
    if buy_in and (not buy_in.value or buy_in.unit in ("%", "bb")):
        raise InputError("The buy-in is an amount of money above 0, like $20.", "buy_in")
    prizes = typical_prizes(entrants, buy_in.value if buy_in else _USUAL_BUY_IN)
    return AmountList(prizes, ("",) * len(prizes), buy_in.unit if buy_in else "")


def _field(read: Read, stacks: AmountList, big_blind: float, note: Note) -> tuple[float, ...]:
    left, average = read.get("left"), _average(read.get("average"), stacks, big_blind)
    typed: tuple[float, ...] = read["field"].values if read.get("field") else ()
    if (stage := read.get("stage")) in STAGES:
        if not read["entrants"]:
            raise InputError("A stage needs the number of entrants.", "entrants")
        paid, seats = len(read["prizes"].values), len(stacks.values)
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


def _average(typed: Amount | None, stacks: AmountList, big_blind: float) -> float:
    """In the stacks' unit. A big blind of 0 isn't known."""
    if not typed:
        return 0.0
    if not typed.value:
        raise InputError("The average stack must be more than 0.", "average")
    if typed.unit == "bb" and big_blind:
        return typed.value * big_blind
    if typed.unit not in ("", stacks.unit or "chips"):
        raise InputError("The average isn't in the same unit as the stacks.", "average")
    return typed.value


def _heads(read: Read, seats: int, others: int, note: Note) -> Heads | None:
    typed: AmountList | None = read.get("bounties")
    if not (typed and any(typed.values)):
        if any(
            map(read.get, ("progressive", "field_bounties", "starting_stack", "starting_bounty"))
        ):
            note("No seat has a bounty, so the other bounty fields weren't used.")
        return None
    progressive = _progressive(read.get("progressive"))
    scale = _to_the_prizes_unit(read, typed, note)
    if read.get("bounties_are") == "paid":
        if progressive == 1:
            raise InputError(
                "With all of it on the winner's head, none is paid now.", "progressive"
            )
        scale /= 1 - progressive
    each = typed.values * seats if len(typed.values) == 1 else typed.values
    bounties = tuple(_tidy(bounty * scale) for bounty in each)
    elsewhere = usual_field_bounties(bounties, others)
    if given := read.get("field_bounties"):
        if others:
            elsewhere = _tidy(given.value * scale)
        elif given.value:
            note("There are no other tables, so their bounties weren't used.")
    heads = Heads(bounties, progressive, elsewhere)
    heads.check(seats)
    return heads


def _progressive(typed: Amount | None) -> float:
    share = typed.value / (100 if typed.unit == "%" else 1) if typed else 0.0
    if typed and (typed.unit not in ("", "%") or share > 1):
        message = "The share that goes on the winner's head is from 0 to 1, like 0.5 or 50%."
        raise InputError(message, "progressive")
    return share


def _to_the_prizes_unit(read: Read, bounties: AmountList, note: Note) -> float:
    """What a typed bounty is multiplied by. With no prizes, the unit is chips."""
    prizes, stack, bounty = read["prizes"], read.get("starting_stack"), read.get("starting_bounty")
    is_money = bounties.unit not in ("", "chips", "bb")
    if prizes.values:
        if bounties.unit in ("chips", "bb") or (
            is_money and prizes.unit not in ("", bounties.unit)
        ):
            raise InputError("The bounties and the prizes are in different units.", "bounties")
        if stack or bounty:
            note("The prizes were given, so the starting stack and bounty weren't used.")
        return 1.0
    if not (stack or bounty):
        if is_money:
            raise InputError(
                "Bounties in money need the prizes, or the starting stack and starting bounty.",
                "bounties",
            )
        return _big_blinds_in_chips(read) if bounties.unit == "bb" else 1.0
    for name, given in (("starting_stack", stack), ("starting_bounty", bounty)):
        if not (given and given.value):
            raise InputError(f"Give the {name.replace('_', ' ')} too, above 0.", name)
    stack, bounty = read["starting_stack"], read["starting_bounty"]
    # A starting stack is bought with the whole buy-in, of which the bounty is taken to be half.
    share_typed = 1 - _progressive(read.get("progressive")) * (read.get("bounties_are") == "paid")
    chips = stack.value / (2 * bounty.value) * share_typed
    starting, worth = with_unit(amount(bounty.value), bounty.unit), amount(chips * bounty.value)
    note(f"With half of the buy-in on each head, a bounty of {starting} counts as {worth} chips.")
    return float(chips)


def _big_blinds_in_chips(read: Read) -> float:
    return float(read["bb"].value) if read.get("bb") else 1.0


def usual_field_bounties(bounties: tuple[float, ...], others: int) -> float:
    return _tidy(sum(bounties) / len(bounties) * others)


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")


def at_stake_fields(
    stacks: tuple[float, ...], field: tuple[float, ...], heads: Heads | None
) -> dict[str, str]:
    """For a link. A field that came from the lobby's figures is written as those."""
    fields = {"field": amounts_text(field)}
    left = len(stacks) + len(field)
    average = float(f"{(sum(stacks) + sum(field)) / left:.10g}")
    if field and sum(field) > 1e-5 * sum(stacks) and field_around(stacks, left, average) == field:
        fields = {"left": str(left), "average": amount_text(average)}
    if heads:
        are_equal = len(set(heads.bounties)) == 1
        is_usual = heads.elsewhere == usual_field_bounties(heads.bounties, len(field))
        fields |= {
            "bounties": amounts_text(heads.bounties[:1] if are_equal else heads.bounties),
            "progressive": amount_text(heads.progressive) if heads.progressive else "",
            "field_bounties": "" if is_usual else amount_text(heads.elsewhere),
        }
    return fields
