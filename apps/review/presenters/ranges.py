"""The ranges at one step of the replayer: a seat's strategy or range, and those that are assumed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from apps.review.presenters.frames import Frame
from apps.review.presenters.verdicts import options_of
from apps.review.range_fields import range_field, range_label, unedited_mark, whose
from apps.review.requests import ReplayRequest
from apps.ui.grid import Cell
from apps.ui.money import Money
from apps.ui.study import GridRequest, Study
from apps.web.figures import percent
from apps.web.links import Address, Preset
from pokermath.analysis.reviewed import HandReview, Priced, ReviewedMove
from pokermath.cards.combos import CLASS_COUNT, CLASS_NAMES, class_of_cards, unblocked
from pokermath.cards.deck import cards_text, mask_of, read_cards
from pokermath.histories.played import Moment
from pokermath.postflop.browse.solved_node import class_weights_on
from pokermath.ranges import Range


@dataclass(frozen=True)
class AssumedRange:
    label: str
    link: str  # to its field in the page's form
    is_given: bool


@dataclass(frozen=True)
class RangePanel:
    request: ReplayRequest
    review: HandReview
    frame: Frame
    address: Address
    money: Money

    @property
    def is_past_the_review(self) -> bool:
        """No range is narrowed after the hero's last decision, so the ones that are known are stale."""
        return self.frame.moment.move > max(self.review.moves, default=-1)

    @cached_property
    def seats(self) -> list[int]:
        """Return the seats whose ranges can be shown here."""
        known = {each.seat for each, reviewed in self._so_far if reviewed.range_after is not None}
        if self._priced:
            known.add(self.frame.moment.seat)
        return [seat for seat in self.frame.moment.before.live if seat in known]

    @property
    def seat(self) -> int | None:
        choices = self.request.player, self.frame.moment.seat, *self.seats
        return next((seat for seat in choices if seat in self.seats), None)

    @property
    def whose(self) -> str:
        return "" if self.seat is None else whose(self.frame.played, self.seat)

    @property
    def switches(self) -> list[Preset]:
        played, switches = self.frame.played, []
        for seat in self.seats:
            label = played.table.positions[seat]
            preset = self.address.preset("You" if seat == played.hero else label, player=label)
            switches.append(replace(preset, is_current=seat == self.seat))
        return switches

    @cached_property
    def study(self) -> Study | None:
        """Return the strategy of the seat that is shown, if the move is that seat's and was priced."""
        played, moment, priced = self.frame.played, self.frame.moment, self._priced
        if not priced or moment.seat != self.seat:
            return None
        cards = read_cards(played.cards)
        own = class_of_cards(cards) if moment.seat == played.hero else None
        has_no_figures = priced.decision.frequencies.sum(axis=0) < 0.01
        study = Study(
            f"{self.whose} range",
            "",
            priced.decision,
            options_of(played, moment, priced.decision),
            self.money,
            GridRequest(own if self.request.hand is None else self.request.hand),
            mix=priced.mix,
            unadvised=dict.fromkeys(
                np.flatnonzero(has_no_figures).tolist(), "It isn't in this range."
            ),
        )
        if self.request.hand is None and own is None and not study.is_advised:
            likeliest = int(class_weights_on(self.frame.board, self.held.weights).argmax())
            study = replace(study, asked=GridRequest(likeliest))
        is_one_combo = moment.street and study.hand == own
        return replace(study, combo=cards_text(cards)) if is_one_combo else study

    @cached_property
    def held(self) -> Range:
        """Return the range of the seat that is shown, as it stands at this step."""
        latest = np.ones(CLASS_COUNT)
        for moment, each in self._so_far:
            if moment.seat == self.seat and each.range_after is not None:
                is_earlier = moment.street < self.frame.moment.street
                carried = each.range_carried if is_earlier else None
                latest = each.range_after if carried is None else carried
        return Range(Range.of_classes(latest).weights * unblocked(mask_of(self.frame.board)))

    @property
    def held_cells(self) -> list[Cell]:
        weights = class_weights_on(self.frame.board, self.held.weights).tolist()
        return [
            Cell(f"{name}: {percent(weight, 0)} of it gets here", fill=weight)
            for name, weight in zip(CLASS_NAMES, weights, strict=True)
        ]

    @property
    def assumed(self) -> list[AssumedRange]:
        """List each seat's latest assumed range, and all that were given, from the newest back.

        The hero's own range counts only where a solve after the flop starts from it.
        """
        seats = set(self.frame.betting.live)
        if not (self._priced and self.frame.moment.street):
            seats.discard(self.frame.played.hero)
        found = [(each, move.assumed) for each, move in self._so_far if move.assumed]
        latest = {each.seat: each.move for each, _ in found if each.seat in seats}
        given = {each.move for each in self.request.asked.ranges}
        return [
            self._assumed_range(each, text, each.move in given)
            for each, text in reversed(found)
            if each.move in given or each.move == latest.get(each.seat)
        ]

    def _assumed_range(self, moment: Moment, text: str, is_given: bool) -> AssumedRange:
        name = range_field(moment)
        # The form has a field for a range only once the link holds that range.
        # Any other box that was opened and left unedited is closed, since this edit would outdate it.
        given = {each.move for each in self.request.asked.ranges}
        fields = {
            range_field(each): "" for each in self.frame.played.moments if each.move not in given
        }
        fields |= {name: text, "unedited": unedited_mark(name, text)}
        with_field = self.address.changed(step=self.frame.step, **fields)
        link = f"{'' if is_given else with_field.link}#id_{name}"
        return AssumedRange(range_label(self.frame.played, moment), link, is_given)

    @property
    def _priced(self) -> Priced | None:
        reviewed = self.review.moves.get(self.frame.moment.move)
        return reviewed.priced if reviewed and not self.frame.is_deal else None

    @cached_property
    def _so_far(self) -> list[tuple[Moment, ReviewedMove]]:
        """Pair each move that the table shows as made with its review."""
        moves = {} if self.is_past_the_review else self.review.moves
        made = self.frame.played.moments[: self.frame.moment.move + self.frame.is_made]
        return [(each, moves[each.move]) for each in made if each.move in moves]
