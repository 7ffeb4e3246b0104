"""What a page says of a quick solve: its error, and the exact solve that it offers instead."""

from dataclasses import dataclass, replace
from functools import cached_property

from apps.postflop.presenters.comparison import game_to_compare
from apps.postflop.requests import PostflopRequest
from apps.postflop.work import cost_of, fits_limits
from apps.web.links import Address, Preset
from pokermath.postflop.browse.streets import Point
from pokermath.postflop.solution import MEASURED_ERROR, QuickError
from pokermath.postflop.solver.iteration import Estimate


@dataclass(frozen=True)
class Quickness:
    asked: PostflopRequest
    point: Point
    address: Address

    @property
    def error(self) -> QuickError:
        return MEASURED_ERROR

    @property
    def error_here(self) -> tuple[float, str] | None:
        """Give a quick flop's mean error at a decision like this one, in starting pots and as an EV.

        It was measured in chips, so it isn't turned into prize money.
        """
        if self.point.stage.before or not self.point.here.decision:
            return None
        share = (
            MEASURED_ERROR.facing_a_bet
            if any(self.point.here.node.put_in)
            else MEASURED_ERROR.with_no_bet
        )
        if self.asked.labels.prize_money:
            return share, ""
        return share, self.asked.labels.ev(share * self.asked.game.pot) + " chips" * (
            not self.asked.labels.unit
        )

    @cached_property
    def exact_offer(self) -> tuple[Preset | None, Estimate] | None:
        """Give the exact solve's button and cost. Past this site's limits, it has no button."""
        if not self.asked.is_quick:
            return None
        exact = replace(self.asked, is_quick=False)
        cost, other = cost_of(exact), game_to_compare(exact)
        if other and other.as_solved != exact.game.as_solved:  # the page then solves that too
            cost = Estimate(cost.memory, cost.seconds + cost_of(replace(exact, game=other)).seconds)
        return self.address.preset("", method="exact") if fits_limits(exact) else None, cost
