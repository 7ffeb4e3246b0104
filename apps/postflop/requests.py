"""What the postflop pages can be asked, and a game as the fields that ask for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from apps.web.figures import amount, fixed
from pokermath.amounts import amount_text
from pokermath.cards.deck import cards_text, read_board
from pokermath.postflop.game import STREETS, Bets, PostflopGame, PostflopLock
from pokermath.postflop.solver.earlier_play import earlier_decisions
from pokermath.postflop.tree.sizes import Sizes, read_sizes, sizes_text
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

    @property
    def unit(self) -> str:
        return " bb" if self.big_blind else ""

    def in_unit(self, chips: float) -> float:
        return chips / (self.big_blind or 1)

    def size(self, chips: float) -> str:
        return amount(self.in_unit(chips)) + self.unit

    def ev(self, chips: float) -> str:
        return fixed(self.in_unit(chips)) + self.unit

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

    @property
    def sizes(self) -> tuple[str, str]:
        """The pot and the stack, as a page says them."""
        return self.labels.size(self.game.pot), self.labels.size(self.game.stack)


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
        "donks": game.donks is not None and sizes_text(game.donks),
        "follows_a_call": game.donks is not None and game.follows_a_call and "yes",
        "rake": game.rake and amount_text(game.rake),
        "rake_cap": game.rake and game.rake_cap is not None and amount_text(game.rake_cap),
        "earlier": has_earlier_play and ("held" if game.holds_earlier_play else "free"),
    }
    return {
        "oop": game.ranges[0].text,
        "ip": game.ranges[1].text,
        "b": cards_text(game.board),
        "pot": str(game.pot),
        "stack": str(game.stack),
        **first,
        "raises": sizes_text(game.raises),
        "add_allin": amount_text(game.add_allin),
        "force_allin": amount_text(game.force_allin),
        **{name: text for name, text in optional.items() if isinstance(text, str)},
        **{lock.field: lock.range.text or "0%" for lock in game.locks},
    }


def request_fields(asked: PostflopRequest) -> dict[str, str]:
    accuracy = "" if asked.accuracy == USUAL_ACCURACY else f"{100 * asked.accuracy:.10g}"
    return {**game_fields(asked.game), "accuracy": accuracy, **asked.labels.fields}


def request_from_fields(fields: Mapping[str, str]) -> PostflopRequest:
    """Read back what `request_fields` wrote."""
    first, second = fields["names"].split(",") if fields["names"] else USUAL_NAMES
    accuracy = round(float(fields["accuracy"]) / 100, 12) if fields["accuracy"] else USUAL_ACCURACY
    labels = Labels((first, second), float(fields["bb"] or 0))
    return PostflopRequest(game_from_fields(fields), accuracy, labels=labels)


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
    return PostflopGame(
        ranges=(read_range(fields["oop"]).range, read_range(fields["ip"]).range),
        board=read_board(fields["b"]),
        pot=int(fields["pot"]),
        stack=int(fields["stack"]),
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
    )
