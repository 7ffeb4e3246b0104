"""A line is the actions so far, written as steps like `f-r2.5-c`. A real one joins the tree."""

import re
from math import ceil, inf

from pokermath.errors import InputError
from pokermath.table.actions import FOLD, Action, ActionKind
from pokermath.table.positions import position_name
from pokermath.table.pots import ROUNDING
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import MOST_IN, Table
from pokermath.text import TypedText, quote

START = "start"
_MOST_STEPS = 40
_MIN_RAISE = "minraise"
_WORDS = {
    "f": "folds?",
    "c": "x|calls?|checks?|limps?",
    "a": "ai|allin|shoves?|jams?|push(?:es)?",
    _MIN_RAISE: "minraises|min|mr",
}
_SIZE = r"([0-9]{1,6}(?:\.[0-9]{0,6})?)"
_RAISE, _MULTIPLE = re.compile(rf"r{_SIZE}"), re.compile(rf"{_SIZE}x")


def step_of(action: Action, table: Table) -> str:
    if action.kind == ActionKind.RAISE:
        return _raise_step(action.amount / table.big_blind)
    return {ActionKind.FOLD: "f", ActionKind.ALL_IN: "a"}.get(action.kind, "c")


def _raise_step(blinds: float) -> str:
    return f"r{blinds:.2f}".rstrip("0").rstrip(".")


def read_steps(text: str) -> tuple[str, ...]:
    """`play_line` works out the size of a min-raise, and of a multiple of the bet faced.

    >>> read_steps("F, raise to 2,50 bb, all-in")
    ('f', 'r2.5', 'a')
    >>> read_steps("min-raise, raises 2,5x")
    ('minraise', '2.5x')
    """
    plain = re.sub("all[ -]in", "allin", TypedText(text).plain.strip().replace("×", "x"))
    plain = re.sub(r"\bmin(?:imum)?[ -]?raise", _MIN_RAISE, plain)
    plain = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", plain)  # chips, which `play_line` explains
    if found := re.search(r"\br[0-9]+,[0-9]+x", plain):
        raise InputError(f"{quote(found[0])} could be one raise or two. Write 2.5x, or r2-3x.")
    plain = re.sub(r"(?<![0-9.])([0-9]+),(?=[0-9]{1,2}x)", r"\1.", plain)
    plain = re.sub(r"\b(?:r|raises?) *(?:to *)?([0-9.]+)x", r"\1x", plain)
    plain = re.sub(r"\b(r|raises?) *(?:to *)?([0-9.]+)(?:,([0-9]+))?(?: *bb)?", r"r\2.\3", plain)
    words = [word.rstrip(".") for word in re.findall(r"[^\s,;/>-]+", plain)]
    if len(words) > _MOST_STEPS:
        raise InputError(f"That is {len(words)} actions, and the most is {_MOST_STEPS}.")
    return () if words == [START] else tuple(map(_read_step, words))


def _read_step(word: str) -> str:
    if found := _RAISE.fullmatch(word):
        return _raise_step(float(found[1]))
    if found := _MULTIPLE.fullmatch(word):
        return f"{float(found[1]):g}x"
    for step, others in _WORDS.items():
        if re.fullmatch(f"{step}|{others}", word):
            return step
    if position_name(word):
        raise InputError(
            f"Leave out positions like {quote(word.upper())}. List every player's action in order, "
            "with f for each fold, like f-r2.5-c."
        )
    raise InputError(
        f"{quote(word)} isn't an action. Write f to fold, c to check, limp or call, "
        "r2.5 to raise to 2.5 big blinds, 3x or minraise for other raises, and a for all-in, "
        "like f-r2.5-c."
    )


def is_shut_out(betting: PreflopBetting) -> bool:
    """Whether the next seat must fold, since three others have chosen to stay in."""
    staying = {*betting.entered, *betting.table.all_in_from_posting}
    return len(staying) >= MOST_IN and bool(betting.waiting) and betting.waiting[0] not in staying


def play_line(table: Table, steps: tuple[str, ...]) -> PreflopBetting:
    """Play these steps, or raise InputError if they are illegal or the solver can't follow them."""
    betting = PreflopBetting.start(table)
    for number, step in enumerate(steps, 1):
        try:
            betting = betting.after(action_of(betting, step))
        except InputError as error:
            raise InputError(
                f"Action {number}, {quote(step)}: {error}", "line", code=error.code
            ) from None
    return betting


def action_of(betting: PreflopBetting, step: str) -> Action:
    if betting.actor is None:
        raise InputError("the betting is over by then.", code="past_the_end")
    table, call, all_in = betting.table, betting.call, betting.all_in
    position = table.positions[betting.actor]
    if step == "f":
        if call.kind == ActionKind.CHECK and betting.actor == len(table.stacks) - 1:
            raise InputError(f"{position} has nothing to call, and so checks. Write c.")
        return FOLD
    staying = {*betting.entered, *table.all_in_from_posting, betting.actor, len(table.stacks) - 1}
    if is_shut_out(betting) or (step == "c" and not betting.raises and len(staying) > MOST_IN):
        raise InputError(
            f"with {position}, a fourth player would be in. The solver takes three.",
            code="fourth_in",
        )
    if step != "c" and betting.is_raising_closed:
        raise InputError(
            f"{position} can only call or fold, because an all-in of less than a full raise "
            "doesn't reopen the betting."
        )
    amount = inf if step in ("c", "a") else _raised_to(betting, step)
    if step == "c" or not all_in:
        return call
    if amount >= all_in.amount * (1 - ROUNDING):
        return all_in
    # A size is written to two decimals, which can leave a real min-raise just short.
    if amount < betting.least_raise - 0.011 * table.big_blind:
        least = _raise_step(betting.least_raise / table.big_blind)
        raise InputError(f"{position}'s smallest raise is {least}.")
    return Action(ActionKind.RAISE, amount)


def _raised_to(betting: PreflopBetting, step: str) -> float:
    """Return the raise in chips. A size well past the stack was typed in chips, so it is refused."""
    table, seat = betting.table, betting.waiting[0]
    if not step.startswith("r"):
        chips = betting.least_raise if step == _MIN_RAISE else float(step[:-1]) * betting.bet_faced
        return round(chips / table.big_blind, 2) * table.big_blind  # as its step will be written
    size = float(step[1:])
    blinds = table.stacks[seat] / table.big_blind
    if size > ceil(blinds):
        as_chips = f", so {size:,g} chips is {_raise_step(size / table.big_blind)}"
        raise InputError(
            f"{table.positions[seat]} has only {blinds:.4g} bb. Write a for all-in. "
            f"Sizes are in big blinds{as_chips * (table.big_blind > 1)}."
        )
    return size * table.big_blind
