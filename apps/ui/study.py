"""The study view: one decision, hand by hand. ui/study_parts.html draws its parts.

A tool says what the actions are called and where they lead. The grid, the advice and the figures
come from the decision alone, so they read the same on every page.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from math import sqrt

import numpy as np

from apps.ui.grid import Cell, heat
from apps.ui.money import Money
from apps.ui.strip import Option, StripCard
from apps.web.figures import in_a_cell
from pokermath.analysis.grading import costs_by_hand, grade_each_action
from pokermath.cards.combos import CLASS_COUNT, CLASS_NAMES, CLASS_RANKS, class_of_cards
from pokermath.cards.deck import Cards, cards_text
from pokermath.decisions import Decision
from pokermath.kernels.arrays import Flags, Floats
from pokermath.ranges import Range

_FULL_COLOUR_BLINDS = 2.0
_FAINTEST = 0.005  # a hand that gets here less often than this is drawn as if it never did
_SPADES, _DIAMONDS = 3, 1


@dataclass(frozen=True)
class GridRequest:
    """What a player chose to see of a decision."""

    hand: int | None = None  # a class
    by_ev: bool = False
    fade: float = 0.0  # hands that gain under this many big blinds


@dataclass(frozen=True)
class Share:
    option: Option
    share: float  # of the hands that get here
    text: str  # the range that takes it


@dataclass(frozen=True)
class Study:
    title: str  # `BTN shoves`
    where: str  # `BB, facing BTN's shove`
    decision: Decision
    options: Sequence[Option]
    money: Money
    asked: GridRequest = GridRequest()
    caveats: Sequence[str] = ()
    remarks: Sequence[str] = ("",) * CLASS_COUNT  # by class, to follow its advice
    marked: frozenset[int] = frozenset()  # the classes with a corner mark
    strip: Sequence[StripCard] = ()
    seating: str = ""  # drawn
    mix: Sequence[float] = ()  # by action, where a mean over classes wouldn't give it

    @property
    def flop_error_text(self) -> str:
        return self.money.phrase(self.decision.flop_error)

    # A class that has no strategy or EVs here gets this sentence in place of any advice.
    unadvised: Mapping[int, str] = field(default_factory=dict)
    dealt: Cards = ()  # a real hand's cards, which are shown for their class
    combo: str = ""  # like AhKd, if the chosen class has this combo's figures and not its mean

    @property
    def counted_from(self) -> str:
        return f"Against {self.options[0].word}ing"

    @cached_property
    def shares(self) -> list[Share]:
        """The actions run from all-in down, in the order that the cells are split."""
        choices = self.decision.choices
        rows = zip(self.options, self.mix or [each.share for each in choices], choices, strict=True)
        return [Share(option, share, choice.short_text) for option, share, choice in rows][::-1]

    @property
    def played_share(self) -> float:
        return 1 - self.decision.choices[0].share

    @cached_property
    def hand(self) -> int:
        """Until one is chosen, it is the last hand that is clearly played: the edge of the range."""
        if self.asked.hand is not None:
            return self.asked.hand
        is_clear = (self._costs[0] > 0) & (self._held > _FAINTEST)
        return int(np.where(is_clear, self._gains, np.inf).argmin()) if is_clear.any() else 0

    @property
    def hand_name(self) -> str:
        return self.combo or CLASS_NAMES[self.hand]

    @property
    def is_advised(self) -> bool:
        return self.hand not in self.unadvised

    @property
    def cards(self) -> Cards:
        if self.dealt and class_of_cards(self.dealt) == self.hand:
            return tuple(sorted(self.dealt, reverse=True))
        high, low = CLASS_RANKS[self.hand].tolist()
        is_suited = "s" in CLASS_NAMES[self.hand]
        return 4 * high + _SPADES, 4 * low + (_SPADES if is_suited else _DIAMONDS)

    @property
    def dealt_suits(self) -> str:
        """The script reads the dealt class and its suits from this, such as `AKo hc`."""
        suits = cards_text(sorted(self.dealt, reverse=True))[1::2]
        return f"{CLASS_NAMES[class_of_cards(self.dealt)]} {suits}"

    @property
    def advice(self) -> str:
        return self._sentences[self.hand]

    @property
    def remark(self) -> str:
        return self._remarks[self.hand]

    @property
    def rows(self) -> list[tuple[Option, float, str, bool]]:
        """Each action for the chosen hand, from all-in down: how often, its EV and if it is right."""
        grades = grade_each_action(self.decision, self.hand)
        return [
            (option, graded.frequency, self.money.change(graded.ev), not graded.cost)
            for option, graded in zip(self.options, grades, strict=True)
        ][::-1]

    @cached_property
    def faded(self) -> Flags:
        is_played = self.decision.frequencies[0] < 1
        is_slight = self._gains < self.asked.fade * self.money.big_blind
        return np.asarray(is_played & is_slight & (self.asked.fade > 0))

    @cached_property
    def unfaded(self) -> Range:
        return Range.of_classes(
            (1 - self.decision.frequencies[0]).round(3) * ~self.faded * (self._held > 0)
        )

    @property
    def unfaded_share(self) -> float:
        return self.decision.mean(self.unfaded.class_weights)

    @property
    def cells(self) -> list[Cell]:
        """Each holds its advice and its rows, so choosing a hand needs no request."""
        said = zip(self._sentences, self._remarks, strict=True)
        details = (f"{advice}\n{remark}".strip() for advice, remark in said)
        return list(map(self._cell, range(CLASS_COUNT), details, self._figures))

    @property
    def plain_cells(self) -> list[Cell]:
        """These cells are for printing, so they hold no advice."""
        # A sheet has many charts, and most of their cells are just one action's colour.
        whole = [Cell(look=option.look) for option in self.options]
        is_plain = (self.decision.frequencies.max(axis=0) == 1) & (self._held == 1)
        is_plain &= np.equal(self._marks, "") & (not self.asked.by_ev)
        rows = zip(
            is_plain.tolist(), self.decision.frequencies.argmax(axis=0).tolist(), strict=True
        )
        return [
            whole[action] if is_whole else self._cell(hand, "", "")
            for hand, (is_whole, action) in enumerate(rows)
        ]

    @cached_property
    def _costs(self) -> Floats:
        return costs_by_hand(self.decision)

    @cached_property
    def _held(self) -> Floats:
        held = self.decision.held
        return np.ones(CLASS_COUNT) if held is None else held / held.max()

    @cached_property
    def _heights(self) -> list[float]:
        return list(self._held.tolist())

    @cached_property
    def _remarks(self) -> list[str]:
        remarks = [
            remark if height > _FAINTEST else f"It isn't in the range that gets here. {remark}"
            for remark, height in zip(self.remarks, self._heights, strict=True)
        ]
        return ["" if hand in self.unadvised else remark for hand, remark in enumerate(remarks)]

    @cached_property
    def _gains(self) -> Floats:
        """The EV of each class's best way to play on."""
        return np.asarray(self.decision.evs[len(self.options) > 1 :].max(axis=0))

    @cached_property
    def _by_hand(self) -> list[list[list[float]]]:
        """The frequencies, EVs and costs, each as [class][action]. Lists are quicker to index."""
        arrays = self.decision.frequencies, self.decision.evs, self._costs
        return [each.T.tolist() for each in arrays]

    @cached_property
    def _sentences(self) -> list[str]:
        """The advice for each class, such as `Shove. It beats a fold by 0.31 bb.`"""
        words, sentences = [option.word for option in self.options], []
        rankings = np.argsort(-self.decision.evs.T, axis=1, kind="stable").tolist()
        for ranked, costs in zip(rankings, self._by_hand[2], strict=True):
            right = [words[action] for action in ranked if not costs[action]]
            if len(words) == 1:
                said = f"{words[0]}. This tree offers nothing else here."
            elif len(right) > 1:
                said = f"{' or '.join(right)}. {'Either' if len(right) == 2 else 'Each'} is right."
            else:
                gain = self.money.phrase(costs[ranked[1]]).replace(" bb", "\u00a0bb")
                second = re.sub("^bet ", "bet of ", words[ranked[1]])
                said = f"{right[0]}. It beats a {second} by {gain}."
            sentences.append(said[0].upper() + said[1:])
        return [self.unadvised.get(hand, said) for hand, said in enumerate(sentences)]

    @property
    def _figures(self) -> list[str]:
        """Each class's rows, as study.js reads them. A star marks an action that is right.

        The last row's EV is always zero, and is left out, as is any word for the unit. Rows that are
        one combo's come after its name and an equals sign.
        """
        change, figures = cache(lambda ev: self.money.change(ev).partition(" ")[0]), []
        for frequencies, evs, costs in zip(*self._by_hand, strict=True):
            rows = [
                f"{100 * often:.0f}{'' if cost else '*'}"
                for often, cost in zip(frequencies, costs, strict=True)
            ]
            rows[1:] = [f"{row};{change(ev)}" for row, ev in zip(rows[1:], evs[1:], strict=True)]
            figures.append("|".join(reversed(rows)))
        if self.combo:
            figures[self.hand] = f"{self.combo}={figures[self.hand]}"
        return ["" if hand in self.unadvised else rows for hand, rows in enumerate(figures)]

    @cached_property
    def _marks(self) -> list[str]:
        marks = [" faded" * is_faded for is_faded in self.faded.tolist()]
        for hand in self.marked:
            marks[hand] += " gap"
        return marks

    def _cell(self, hand: int, detail: str, figures: str) -> Cell:
        frequencies, marks = self._by_hand[0][hand], self._marks[hand]
        if detail and hand == self.hand:
            marks += " chosen"
        if (height := self._heights[hand]) <= _FAINTEST:
            return Cell(detail, look=f"absent{marks}", data=figures)
        if self.asked.by_ev:
            gain = max((evs := self._by_hand[1][hand])[1:])
            look = f"{self.options[evs.index(gain, 1)].look} {self._heat(gain)}{marks}"
            return Cell(detail, in_a_cell(gain), look=look, data=figures)
        if (most := max(frequencies)) > 0.995 and height > 0.995:
            return Cell(
                detail, look=self.options[frequencies.index(most)].look + marks, data=figures
            )
        parts = tuple(
            (each.look, often) for each, often in zip(self.options, frequencies, strict=True)
        )
        marks += " partial" * (height <= 0.995)
        return Cell(detail, look=marks.strip(), parts=parts, height=max(height, 0.06), data=figures)

    def _heat(self, gain: float) -> str:
        # A square root, so that the close hands, which matter most, are told apart.
        strength = sqrt(abs(gain) / self.money.big_blind / _FULL_COLOUR_BLINDS)
        # And never so pale that the edge of the range is lost.
        if abs(gain) < self.decision.tolerance:
            return heat(0, -1, 1)
        return heat(0.35 + 0.65 * strength if gain > 0 else -strength, -1, 1)


def with_remarks(study: Study, remarks: dict[int, str]) -> Study:
    """These classes get a corner mark too."""
    by_class = [remarks.get(hand, own) for hand, own in enumerate(study.remarks)]
    return replace(study, remarks=by_class, marked=frozenset(remarks))
