"""What follows from the decision shown: a wider or narrower shove, and the flop."""

from dataclasses import dataclass

from apps.preflop.words import action_words, describe_action
from apps.ui.money import Money
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import percent, short
from apps.web.links import link
from pokermath.cards.combos import CLASS_NAMES
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND
from pokermath.preflop.charts.widths import WidthCurve, width_curve
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.assumed_ranges import RARE
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.ranges import Range
from pokermath.table.actions import FOLD

_MADE_UP_FLOP = "Kh8d3c"
_NEVER = 1e-6


@dataclass(frozen=True)
class WidthPlot:
    title: str
    sentence: str
    plot: Plot


def width_plot(
    solution: PreflopSolution, node: PreflopNode, hand: int, money: Money
) -> WidthPlot | None:
    if not (curve := width_curve(solution, node, hand)):
        return None
    name, shover = CLASS_NAMES[hand], solution.game.table.positions[curve.shover]
    evs = [0, *(ev for _, ev in curve.points)]
    up = Axis.over(f"Against folding, in {money.name}", min(evs), max(evs), short)
    across = Axis.over(f"Hands that {shover} shoves", 0, curve.points[-1][0] - 1e-9, _whole_percent)
    series = [
        Series(name, curve.points, "call"),
        Series("", [curve.solved], "dotted"),
        Series("", [(across.low, 0), (across.high, 0)], "plain"),
    ]
    if curve.flip:
        flip, _ = curve.flip
        series.append(Series("The answer flips", [(flip, up.low), (flip, up.high)], "dashed"))
    sentence = (
        f"{_verdict(curve, name, shover)} Here {shover} shoves {percent(curve.solved[0], 1)}."
    )
    return WidthPlot(
        f"{name}, if {shover} shoves wider or tighter", sentence, Plot(sentence, across, up, series)
    )


def _whole_percent(share: float) -> str:
    return percent(share, 0 if round(share * 100, 6) % 1 == 0 else 1)


def _verdict(curve: WidthCurve, hand: str, shover: str) -> str:
    if not curve.flip:
        return (
            f"{hand} is a {'call' if curve.solved[1] > 0 else 'fold'} however wide {shover} shoves."
        )
    width, calls_wider = curve.flip
    play = "call" if calls_wider else "fold"
    return f"{hand} is a {play} once {shover} shoves over {percent(width, 1)} of hands."


@dataclass(frozen=True)
class Unplayed:
    action: str
    share: float
    is_locked: bool


def first_unplayed(solution: PreflopSolution, shown: PreflopNode) -> Unplayed | None:
    """The first action on the way here that hardly any hand takes. A narrow lock was meant."""
    game = solution.game
    for node, action in game.tree.line_to(shown):
        share, after = solution.decisions[node.name].choices[action].share, node.children[action]
        is_locked = after in game.locked
        if node.actions[action] != FOLD and (share == 0 if is_locked else share < RARE):
            return Unplayed(describe_action(game.tree, after), share, is_locked)
    return None


def flop_links(solution: PreflopSolution, node: PreflopNode) -> list[tuple[str, str]]:
    """For each action that ends the betting with two players and chips behind: its word and its link."""
    links, decision = [], solution.decisions[node.name]
    for place, (word, ending) in enumerate(zip(action_words(node), node.children, strict=True)):
        betting = ending.betting
        is_taken = decision.reached * decision.choices[place].share > _NEVER
        if ending.actions or not (is_taken and len(betting.live) == len(betting.playing_on) == 2):
            continue
        weights = (solution.range_at(ending, seat) for seat in betting.playing_on)
        first, second = (Range.of_classes((each / each.max()).round(2)).text for each in weights)
        chips = (betting.pot, min(map(betting.behind, betting.playing_on)))
        pot, stack = (
            max(round(each / betting.table.big_blind * CHIPS_PER_BLIND), 1) for each in chips
        )
        names = ",".join(betting.table.positions[seat] for seat in betting.playing_on)
        sizes = {"bets": "50", "raises": "allin", "names": names, "bb": str(CHIPS_PER_BLIND)}
        links.append(
            (
                word,
                link(
                    "postflop", oop=first, ip=second, b=_MADE_UP_FLOP, pot=pot, stack=stack, **sizes
                ),
            )
        )
    return links
