"""The plot of a call's EV against a wider or narrower shove."""

from dataclasses import dataclass

from apps.ui.money import Money
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import percent, short
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.charts.widths import WidthCurve, width_curve
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode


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
