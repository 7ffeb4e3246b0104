"""One real hand, step by step, like an annotated chess game."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from django.utils.safestring import SafeString

from apps.preflop.words import blinds_text, payouts_text
from apps.review.links import solver_link
from apps.review.presenters.verdicts import VerdictView, method_text, options_of
from apps.review.requests import ReplayRequest, step_of_move
from apps.review.words import deed_of, move_label
from apps.ui.cards import faces
from apps.ui.grid import Cell
from apps.ui.money import Money
from apps.ui.seating import Scene, draw_seating
from apps.ui.story import tell
from apps.ui.strip import Option, StripCard
from apps.ui.study import GridRequest, Study
from apps.web.figures import amount, percent
from apps.web.links import Address, Preset
from pokermath.analysis.reviewed import HandReview, ReviewedMove
from pokermath.analysis.verdicts import decisions_in, verdicts_on
from pokermath.cards.combos import CLASS_COUNT, CLASS_NAMES, class_of_cards, unblocked
from pokermath.cards.deck import Cards, cards_text, mask_of, read_cards
from pokermath.histories.played import STREETS, Moment, PlayedHand
from pokermath.postflop.browse.solved_node import class_weights_on
from pokermath.ranges import Range
from pokermath.table.actions import ActionKind

_LOOKS = {ActionKind.FOLD: "fold", ActionKind.ALL_IN: "shove"}


@dataclass(frozen=True)
class Frame:
    """One step: a move, or else the dealing of a street, which comes before its first move."""

    step: int
    moment: Moment
    is_deal: bool = False


@dataclass(frozen=True)
class AssumedRange:
    field: str
    whose: str  # like `BTN's range for the bet on the turn`
    text: str
    is_given: bool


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

    @property
    def cards(self) -> Cards:
        return read_cards(self.played.cards)

    @cached_property
    def verdicts(self) -> dict[int, VerdictView]:
        found = verdicts_on(self.request.asked, self.review) if self.review else []
        return {each.moment.move: VerdictView(each, self.money) for each in found}

    @property
    def position(self) -> str:
        return self._label(self.played.hero)

    @property
    def setup(self) -> str:
        table = self.played.table
        parts = [
            f"{len(table.stacks)} seats",
            blinds_text(table),
            payouts_text(table, self.request.currency),
        ]
        if cost := sum(each.verdict.cost for each in self.verdicts.values()):
            parts.insert(0, f"Lost {self.money.phrase(cost)}")
        return " · ".join(parts)

    @cached_property
    def frames(self) -> list[Frame]:
        frames, street = [], 0
        for moment in self.played.moments:
            step = step_of_move(moment.move, moment.street)
            frames += [Frame(step - 1, moment, is_deal=True)] * (moment.street != street)
            frames.append(Frame(step, moment))
            street = moment.street
        return frames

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

    @property
    def street(self) -> str:
        return STREETS[self.frame.moment.street]

    @property
    def board(self) -> Cards:
        return self.played.board_on(self.frame.moment.street)

    @property
    def pot(self) -> float:
        return self.frame.moment.pot / self.played.table.big_blind

    @property
    def headline(self) -> str:
        """Say what happens at a step that has no verdict."""
        moment, labels = self.frame.moment, self.played.table.positions
        if self.frame.is_deal:
            return f"The {self.street} is {faces(self._dealt_on(moment.street))}."
        told = tell([(labels[moment.seat], deed_of(moment))], labels[self.played.hero])
        told += " bb" * told[-1].isdigit()
        priced = self._reviewed.priced
        if not priced or moment.action.kind is ActionKind.FOLD:
            return f"{told}."
        shares = priced.mix or [each.share for each in priced.decision.choices]
        return f"{told}. The solution does that with {percent(shares[priced.played], 0)} of this range."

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
        """The hero sees the table as they had to act on it, and another's move once it is made."""
        frame, moment = self.frame, self.frame.moment
        is_made = not frame.is_deal and moment.seat != self.played.hero
        scene = Scene(
            self.played.hero, self.cards, self.board, None if frame.is_deal else moment.seat
        )
        return draw_seating(moment.after if is_made else moment.before, scene=scene)

    @property
    def method(self) -> str:
        return method_text(self._reviewed.priced) if self._reviewed.priced else ""

    @property
    def solver_link(self) -> str:
        if not (self.review and self._reviewed.priced):
            return ""
        return solver_link(
            self.request.asked, self.review, self.frame.moment, self.request.currency
        )

    @cached_property
    def seats(self) -> list[int]:
        """Return the seats whose ranges can be shown here."""
        moment = self.frame.moment
        known = {each.seat for each, reviewed in self._so_far if reviewed.range_after is not None}
        if self._reviewed.priced:
            known.add(moment.seat)
        return [seat for seat in moment.before.live if seat in known]

    @property
    def seat(self) -> int | None:
        choices = self.request.player, self.frame.moment.seat, *self.seats
        return next((seat for seat in choices if seat in self.seats), None)

    @property
    def whose(self) -> str:
        return self._possessive(self.seat)

    @property
    def player_switches(self) -> list[Preset]:
        switches = []
        for seat in self.seats:
            label = self._label(seat)
            preset = self.address.preset("You" if seat == self.played.hero else label, player=label)
            switches.append(replace(preset, is_current=seat == self.seat))
        return switches

    @cached_property
    def study(self) -> Study | None:
        """Return the strategy of the seat that is shown, if the move is that seat's and was priced."""
        moment, priced = self.frame.moment, self._reviewed.priced
        if not priced or moment.seat != self.seat:
            return None
        is_own = moment.seat == self.played.hero
        own = class_of_cards(self.cards) if is_own else None
        has_no_figures = priced.decision.frequencies.sum(axis=0) < 0.01
        study = Study(
            f"{self.whose} range",
            "",
            priced.decision,
            options_of(self.played, moment, priced.decision),
            self.money,
            GridRequest(own if self.request.hand is None else self.request.hand),
            mix=priced.mix,
            unadvised=dict.fromkeys(
                np.flatnonzero(has_no_figures).tolist(), "It isn't in this range."
            ),
        )
        is_one_combo = moment.street and study.hand == own
        return replace(study, combo=cards_text(self.cards)) if is_one_combo else study

    @cached_property
    def held(self) -> Range:
        """Return the range of the seat that is shown, as it stands at this step."""
        ranges = [each.range_after for moment, each in self._so_far if moment.seat == self.seat]
        latest = next((each for each in reversed(ranges) if each is not None), np.ones(CLASS_COUNT))
        return Range(Range.of_classes(latest).weights * unblocked(mask_of(self.board)))

    @property
    def held_cells(self) -> list[Cell]:
        weights = class_weights_on(self.board, self.held.weights).tolist()
        return [
            Cell(f"{name}: {percent(weight, 0)} of it gets here", fill=weight)
            for name, weight in zip(CLASS_NAMES, weights, strict=True)
        ]

    @property
    def assumed_ranges(self) -> list[AssumedRange]:
        """List the ranges that were assumed or given for the opponents who are still in."""
        others = set(self.frame.moment.before.live) - {self.played.hero}
        latest = {
            (each.seat, each.street): (each, move.assumed)
            for each, move in self._so_far
            if move.assumed and each.seat in others
        }
        given = {each.move for each in self.request.asked.ranges}
        return [
            AssumedRange(
                f"range-{step_of_move(moment.move, moment.street)}",
                f"{self._possessive(seat)} range for "
                f"the {move_label(moment).split()[0].lower()} {_on(moment.street)}",
                text,
                moment.move in given,
            )
            for (seat, _), (moment, text) in reversed(latest.items())
        ]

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

    @cached_property
    def _so_far(self) -> list[tuple[Moment, ReviewedMove]]:
        """Pair each move that the table shows as made with its review."""
        moment, moves = self.frame.moment, self.review.moves if self.review else {}
        is_made = not self.frame.is_deal and moment.seat != self.played.hero
        made = self.played.moments[: moment.move + is_made]
        return [(each, moves[each.move]) for each in made if each.move in moves]

    def _dealt_on(self, street: int) -> Cards:
        return self.played.board_on(street)[len(self.played.board_on(street - 1)) :]

    def _possessive(self, seat: int | None) -> str:
        return "Your" if seat == self.played.hero else f"{self._label(seat or 0)}'s"

    def _label(self, seat: int) -> str:
        return self.played.table.positions[seat]

    def _strip_card(self, frame: Frame) -> StripCard:
        moment, blind = frame.moment, self.played.table.big_blind
        if frame.is_deal:
            name, figure = STREETS[moment.street].capitalize(), ""
            option, verdict = Option("", faces(self._dealt_on(moment.street)), "dealt"), None
        else:
            name = "You" if moment.seat == self.played.hero else self._label(moment.seat)
            figure = amount(moment.before.behind(moment.seat) / blind, 1)
            look = _LOOKS.get(
                moment.action.kind, "raise1" if moment.action.is_aggressive else "call"
            )
            option, verdict = Option("", move_label(moment), look), self.verdicts.get(moment.move)
        is_shown, mark = frame is self.frame, verdict.mark if verdict else None
        return StripCard(name, figure, self._opening(frame), [option], 0, is_shown, "", mark)

    def _opening(self, frame: Frame) -> Preset:
        """A hand was chosen in one range at one step, so it stays behind."""
        return self.address.preset("", step=str(frame.step), player="", hand="")


def _on(street: int) -> str:
    return f"on the {STREETS[street]}" if street else "before the flop"
