"""One real hand, step by step, like an annotated chess game."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from apps.preflop.words import blinds_text, payouts_text
from apps.review.links import solver_link
from apps.review.presenters.frames import Frame, frames_of
from apps.review.presenters.ranges import RangePanel
from apps.review.presenters.verdicts import VerdictView, method_text, move_text, share_text
from apps.review.requests import ReplayRequest, step_of_move
from apps.review.words import move_label
from apps.ui.cards import faces
from apps.ui.money import Money
from apps.ui.seating import Scene, draw_seating
from apps.ui.strip import Option, StripCard
from apps.web.figures import amount
from apps.web.links import Address, Preset
from pokermath.analysis.reviewed import HandReview, ReviewedMove
from pokermath.analysis.verdicts import decisions_in, verdicts_on
from pokermath.cards.deck import Cards, read_cards
from pokermath.histories.played import STREETS, PlayedHand
from pokermath.table.actions import ActionKind

_LOOKS = {ActionKind.FOLD: "fold", ActionKind.ALL_IN: "shove"}


@dataclass(frozen=True)
class Replayer:
    request: ReplayRequest
    review: HandReview | None  # until it is ready, the hand has no marks
    address: Address

    @property
    def played(self) -> PlayedHand:
        return self.request.asked.played

    @cached_property
    def money(self) -> Money:
        return Money.at(self.played.table, self.request.currency)

    @cached_property
    def verdicts(self) -> dict[int, VerdictView]:
        found = verdicts_on(self.request.asked, self.review) if self.review else []
        return {each.moment.move: VerdictView(each, self.money) for each in found}

    @property
    def title(self) -> str:
        """Name the hand by the hero's cards and position, like `AhKd, BTN`."""
        played = self.played
        return f"{played.cards or 'A hand'}, {played.table.positions[played.hero]}"

    @property
    def setup(self) -> str:
        table, parts = self.played.table, [self.title]
        if cost := sum(each.verdict.cost for each in self.verdicts.values()):
            parts.append(f"EV lost {self.money.phrase(cost)}")
        parts += [f"{len(table.stacks)} seats", blinds_text(table)]
        return " · ".join([*parts, payouts_text(table, self.request.currency)])

    @cached_property
    def frames(self) -> list[Frame]:
        return frames_of(self.played)

    @cached_property
    def frame(self) -> Frame:
        """Return the step that was asked for, or else the costliest decision, or else the last."""
        if (step := self.request.step) is None:
            costs = {move: each.verdict.cost for move, each in self.verdicts.items()}
            own = decisions_in(self.played)[::-1] or self.played.moments[:1]
            moment = max(own, key=lambda each: costs.get(each.move, 0))
            step = step_of_move(moment.move, moment.street)
        return min(self.frames, key=lambda each: abs(each.step - step))

    @property
    def verdict(self) -> VerdictView | None:
        return None if self.frame.is_deal else self.verdicts.get(self.frame.moment.move)

    @cached_property
    def ranges(self) -> RangePanel | None:
        if not self.review:
            return None
        return RangePanel(self.request, self.review, self.frame, self.address, self.money)

    @property
    def street(self) -> str:
        return STREETS[self.frame.moment.street]

    @property
    def pot(self) -> float:
        """Return the pot that the table shows, in big blinds."""
        frame = self.frame
        is_own = not (frame.is_deal or frame.is_made)
        return (frame.moment.pot if is_own else frame.betting.pot) / self.played.table.big_blind

    @property
    def headline(self) -> str:
        """Say what happens at a step that has no verdict."""
        if self.frame.is_deal:
            return f"The {self.street} is {faces(self.frame.dealt)}."
        return f"{move_text(self.played, self.frame.moment)}."

    @property
    def remark(self) -> str:
        """Say why the hero's decision has no grade, or how usual another seat's move is."""
        return (
            self.verdict.excuse if self.verdict else share_text(self.frame.moment, self._reviewed)
        )

    @property
    def strip(self) -> list[StripCard]:
        return list(map(self._strip_card, self.frames))

    @property
    def neighbours(self) -> list[str]:
        """Link to the step before and the step after. At either end, one link is empty."""
        at = self.frames.index(self.frame)
        return [
            self._opening(self.frames[each]).link if 0 <= each < len(self.frames) else ""
            for each in (at - 1, at + 1)
        ]

    @property
    def seating(self) -> SafeString:
        frame, played = self.frame, self.played
        acting = None if frame.is_deal else frame.moment.seat
        scene = Scene(played.hero, read_cards(played.cards), frame.board, acting)
        return draw_seating(frame.betting, scene=scene)

    @property
    def method(self) -> str:
        return method_text(self._reviewed.priced, self.money) if self._reviewed.priced else ""

    @property
    def solver_link(self) -> str:
        if not (self.review and self._reviewed.priced):
            return ""
        return solver_link(
            self.request.asked, self.review, self.frame.moment, self.request.currency
        )

    @property
    def net_blinds(self) -> float:
        return abs(self.request.ending.net or 0) / self.played.table.big_blind

    @property
    def whole_board(self) -> Cards:
        return read_cards(self.played.board)

    @property
    def _reviewed(self) -> ReviewedMove:
        moves = self.review.moves if self.review and not self.frame.is_deal else {}
        return moves.get(self.frame.moment.move, ReviewedMove())

    def _strip_card(self, frame: Frame) -> StripCard:
        moment, table = frame.moment, self.played.table
        if frame.is_deal:
            name, figure = STREETS[moment.street].capitalize(), ""
            option, verdict = Option("", faces(frame.dealt), "dealt"), None
        else:
            name = "You" if moment.seat == self.played.hero else table.positions[moment.seat]
            figure = amount(moment.before.behind(moment.seat) / table.big_blind, 1)
            look = _LOOKS.get(
                moment.action.kind, "raise1" if moment.action.is_aggressive else "call"
            )
            option, verdict = Option("", move_label(moment), look), self.verdicts.get(moment.move)
        is_shown, mark = frame is self.frame, verdict.mark if verdict else None
        return StripCard(name, figure, self._opening(frame), [option], 0, is_shown, "", mark)

    def _opening(self, frame: Frame) -> Preset:
        """A hand was chosen in one range at one step, so it stays behind."""
        return self.address.preset("", step=str(frame.step), player="", hand="")
