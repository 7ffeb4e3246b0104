"""A cash session's page. It is a tournament's page, with winnings and rake in place of prizes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from apps.review.presenters.tournament import TournamentReport, thinned
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import amount, cash, fixed, short, signed, with_unit
from pokermath.histories.rake import Rake


@dataclass(frozen=True)
class SessionReport(TournamentReport):
    @cached_property
    def _results(self) -> list[tuple[float, float]]:
        """Return what each hand won, and how much of that was all-in luck, in big blinds."""
        rows = self.tournament.hands.values_list("net", "luck")
        return [(net or 0.0, luck or 0.0) for net, luck in rows]

    @property
    def result(self) -> str:
        return self._with_its_rate(sum(net for net, _ in self._results))

    @property
    def adjusted_result(self) -> str:
        return self._with_its_rate(sum(net - luck for net, luck in self._results))

    @cached_property
    def flops(self) -> int:
        """Count the pots that the rake was worked out from."""
        return self.tournament.hands.exclude(flop_pot=None).count()

    @property
    def rake(self) -> str:
        rake = self.run.facts.rake or Rake()
        if not rake.percent:
            return "None" if self.flops else "Unknown, since no hand saw a flop"
        if rake.cap is None:
            return f"{amount(rake.percent)}%, with no cap reached"
        cap = f"{self._money(rake.cap)} ({amount(rake.cap)} bb)"
        return f"{amount(rake.percent)}%, capped at {cap}"

    @property
    def plot(self) -> Plot:
        won = list(enumerate(accumulate((net for net, _ in self._results), initial=0.0)))
        adjusted = list(enumerate(accumulate((n - luck for n, luck in self._results), initial=0.0)))
        dots = [won[place] for place, _ in self.mistakes_on_the_stack if place < len(won)]
        heights = [height for _, height in won + adjusted]
        return Plot(
            f"Your winnings through {self.hand_count} hands, with {len(dots)} mistakes marked.",
            Axis.over("Hand", 0, max(self.hand_count, 5), short),
            Axis.over("Big blinds", min(heights), max(heights), short),
            [
                Series("Won", thinned(won)),
                *[Series("All-in adjusted", thinned(adjusted), "plain dashed")] * (won != adjusted),
                Series("", dots, "dotted mistake"),
            ],
        )

    def _with_its_rate(self, blinds: float) -> str:
        rate = signed(fixed(100 * blinds / self.hand_count, 1))
        return f"{'+' * (blinds > 0.005)}{self._money(blinds)}, or {rate} bb/100"

    def _money(self, blinds: float) -> str:
        first = self.run.first
        return with_unit(cash(round(blinds * first.big_blind, 2)), first.event.currency or "chips")
