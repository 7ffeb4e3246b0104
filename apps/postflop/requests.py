"""What the postflop pages can be asked, and a game as the fields that ask for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from apps.ui.money import Money, decimals_to_show, prize_unit
from apps.web.figures import amount, fixed
from apps.web.payout_fields import payout_fields, payouts_from_fields
from apps.web.tournaments import prizes_text
from pokermath.amounts import amount_text, amounts_text, read_stacks
from pokermath.cards.deck import cards_text, read_board
from pokermath.postflop.game import (
    CHIPS_ALONE,
    STREETS,
    Bets,
    PostflopGame,
    PostflopLock,
    with_the_pot,
)
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.solver.earlier_play import earlier_decisions
from pokermath.postflop.tree.paths import steps_of
from pokermath.postflop.tree.sizes import Sizes, read_sizes, sizes_text
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.ranges import read_range

USUAL_ACCURACY = 0.005
PLAYER_KEYS = ("oop", "ip")
COLOURS = {"strategy": "Strategy", "equity": "Equity", "ev": "EV", "eqr": "EQR"}
USUAL_NAMES = ("OOP", "IP")


@dataclass(frozen=True)
class Labels:
    """How a page speaks of a game. They change no answer."""

    names: tuple[str, str] = USUAL_NAMES
    big_blind: float = 0.0  # in chips. With none, amounts are chips
    prize_money: Money | None = None  # the unit of EVs, if there are prizes

    @property
    def unit(self) -> str:
        return " bb" if self.big_blind else ""

    def in_unit(self, chips: float) -> float:
        return chips / (self.big_blind or 1)

    def size(self, chips: float) -> str:
        return amount(self.in_unit(chips)) + self.unit

    @property
    def ev_unit(self) -> float:
        """Return how much of the solver's EV makes 1 on the page."""
        return 1.0 if self.prize_money else self.big_blind or 1.0

    def ev(self, worth: float) -> str:
        if self.prize_money:
            return self.prize_money.figure(worth)
        return fixed(self.in_unit(worth)) + self.unit

    def for_game(self, game: PostflopGame, currency: str = "") -> "Labels":
        """Return these labels with EVs in the game's prize money, if it has any."""
        if not game.payouts.prizes:
            return replace(self, prize_money=None)
        pool = game.payouts.bounty_pool
        total = sum(game.payouts.prizes) + (pool.total if pool else 0)
        decimals = decimals_to_show(payoffs_of(game).pot / 200)
        return replace(self, prize_money=Money(prize_unit(total, currency), decimals))

    @property
    def fields(self) -> dict[str, str]:
        names = "" if self.names == USUAL_NAMES else ",".join(self.names)
        return {"names": names, "bb": amount_text(self.big_blind) if self.big_blind else ""}


@dataclass(frozen=True)
class NodeRequest:
    """What a page shows of a solution."""

    path: str = ""  # like x-18-c-Ts
    player: int | None = None  # whose range; none for whoever is to act
    colour: str = "strategy"  # one of COLOURS
    hand: int | None = None  # a class
    combo: int | None = None  # one of that class, to show alone
    kind: str = ""  # a made hand or a draw, to show alone


@dataclass(frozen=True)
class LockEdit:
    """A change to the solved strategy at the node shown, which becomes a lock."""

    step: str
    is_always: bool  # or never


@dataclass(frozen=True)
class PostflopRequest:
    game: PostflopGame
    accuracy: float  # the exploitability to reach, in pots
    shown: NodeRequest = NodeRequest()
    labels: Labels = Labels()
    edit: LockEdit | None = None
    is_quick: bool = False  # its flop is solved over simplified rivers
    is_compared: bool = False  # with the same spot in chips

    @property
    def sizes(self) -> tuple[str, str]:
        """The pot and the stack, as a page says them."""
        return self.labels.size(self.game.pot), self.labels.size(self.game.stack)


@dataclass(frozen=True)
class RealSpot:
    """A called pot in a preflop game, whose solution gives the ranges for the flop."""

    game: PreflopGame
    ending: PreflopNode


def game_fields(game: PostflopGame) -> dict[str, str]:
    """Write a game as a link's fields, in one canonical way. Defaults and past streets are left out."""
    first, second = (_bet_fields(game, game.bets_of(player)) for player in range(2))
    if first != second:
        first = {
            f"{player}_{name}": text
            for player, own in zip(PLAYER_KEYS, (first, second), strict=True)
            for name, text in own.items()
        }
    has_earlier_play = any(map(earlier_decisions, game.locks))
    optional = {
        "ip_raises": game.raises_of(1) != game.raises and sizes_text(game.raises_of(1)),
        "later_raises": game.later_raises is not None and sizes_text(game.later_raises),
        "line": bool(game.line) and "-".join(game.line),
        "given": game.given and str(game.given),
        "donks": game.donks is not None and sizes_text(game.donks),
        "follows_a_call": game.donks is not None and game.follows_a_call and "yes",
        "rake": game.rake and amount_text(game.rake),
        "rake_cap": game.rake and game.rake_cap is not None and amount_text(game.rake_cap),
        "locks_from": game.later_locks_wait and any(each.cards for each in game.locks) and "street",
        "earlier": has_earlier_play and ("held" if game.holds_earlier_play else "free"),
    }
    return {
        "oop": game.ranges[0].text,
        "ip": game.ranges[1].text,
        "b": cards_text(game.board),
        "pot": str(game.pot),
        **_stack_fields(game),
        **first,
        "raises": sizes_text(game.raises),
        "add_allin": amount_text(game.add_allin),
        "force_allin": amount_text(game.force_allin),
        **{name: text for name, text in optional.items() if isinstance(text, str)},
        **{lock.field: lock.range.text or "0%" for lock in game.locks},
    }


def _stack_fields(game: PostflopGame) -> dict[str, str]:
    if game.payouts == CHIPS_ALONE:
        return {"stack": str(game.stack)}
    payouts, seated = game.payouts, with_the_pot(game.stacks, game.pot)
    fields = {"stacks": amounts_text(game.stacks), "prizes": amounts_text(payouts.prizes)}
    fields |= payout_fields(seated, payouts.field, payouts.bounty_pool)
    return {name: text for name, text in fields.items() if text}


def stored_fields(asked: PostflopRequest) -> dict[str, str]:
    """Write a request as a drill keeps it. There, no `method` means the exact one."""
    accuracy = "" if asked.accuracy == USUAL_ACCURACY else f"{100 * asked.accuracy:.10g}"
    method = {"method": "quick"} if asked.is_quick else {}
    return {**game_fields(asked.game), "accuracy": accuracy, **asked.labels.fields, **method}


def request_fields(asked: PostflopRequest) -> dict[str, str]:
    """Write a request as a link's fields. A flop names its method, and prizes keep their unit."""
    fields = {"method": "" if asked.game.first_street else "exact"} | stored_fields(asked)
    if (money := asked.labels.prize_money) and money.unit not in ("", "%"):
        fields["prizes"] = prizes_text(asked.game.payouts.prizes, money.unit)
    return fields


def request_from_fields(fields: Mapping[str, str]) -> PostflopRequest:
    """Read back what `stored_fields` or `request_fields` wrote."""
    first, second = fields["names"].split(",") if fields.get("names") else USUAL_NAMES
    accuracy = round(float(fields.get("accuracy") or 100 * USUAL_ACCURACY) / 100, 12)
    game, is_quick = game_from_fields(fields), fields.get("method") == "quick"
    labels = Labels((first, second), float(fields.get("bb") or 0)).for_game(game)
    return PostflopRequest(game, accuracy, labels=labels, is_quick=is_quick)


def split_stacks(stacks: tuple[float, ...]) -> tuple[int, tuple[float, ...]]:
    """Return a game's `stack` and its `other_chips`."""
    first, second, *others = stacks
    stack = int(min(first, second))
    return stack, (first - stack, second - stack, *others)


def _bet_fields(game: PostflopGame, bets: Bets) -> dict[str, str]:
    """The river's sizes serve any street that has none of its own."""
    streets = (street for street in range(game.first_street, 2) if bets[street] != bets[-1])
    own = {f"{STREETS[street]}_bets": sizes_text(bets[street]) for street in streets}
    return {"bets": sizes_text(bets[-1]), **own}


def bet_names(player: str, street: str) -> tuple[str, ...]:
    """Name the fields that can give these bets, from the most specific."""
    return f"{player}_{street}_bets", f"{player}_bets", f"{street}_bets", "bets"


def game_from_fields(fields: Mapping[str, str]) -> PostflopGame:
    """Read back what `game_fields` wrote."""

    def sizes(*names: str) -> Sizes:
        return read_sizes(next(filter(None, map(fields.get, names))), raises=True)[0]

    def bets(player: str) -> Bets:
        flop, turn, river = (sizes(*bet_names(player, street)) for street in STREETS)
        return flop, turn, river

    locked = sorted(name for name in fields if name.startswith("lock-"))
    stacks = (
        read_stacks(fields["stacks"]).values if "stacks" in fields else (int(fields["stack"]),) * 2
    )
    stack, other_chips = split_stacks(stacks)
    return PostflopGame(
        ranges=(read_range(fields["oop"]).range, read_range(fields["ip"]).range),
        board=read_board(fields["b"]),
        pot=int(fields["pot"]),
        stack=stack,
        bets=bets("oop"),
        raises=sizes("raises"),
        add_allin=float(fields["add_allin"]),
        force_allin=float(fields["force_allin"]),
        ip_bets=bets("ip"),
        ip_raises=sizes("ip_raises", "raises"),
        donks=sizes("donks") if "donks" in fields else None,
        follows_a_call="follows_a_call" in fields,
        rake=float(fields.get("rake", 0)),
        rake_cap=float(fields["rake_cap"]) if "rake_cap" in fields else None,
        locks=tuple(
            PostflopLock(name.removeprefix("lock-"), read_range(fields[name]).range)
            for name in locked
        ),
        # Stored locks that don't say are free, since they date from before play could be held.
        holds_earlier_play=not locked or fields.get("earlier") == "held",
        later_locks_wait="locks_from" in fields,
        payouts=payouts_from_fields(fields, with_the_pot(stacks, int(fields["pot"]))),
        other_chips=other_chips,
        later_raises=sizes("later_raises") if "later_raises" in fields else None,
        line=tuple(steps_of(fields.get("line", ""))),
        given=int(fields.get("given", 0)),
    )
