"""How much of some real hands the review grades, and what it says that they lost.

    python -m benchmarks.calibration FILE... [--random-cards] [--finer]

A strong player should lose little. The same actions with random cards should lose far more.
`--finer` reviews each postflop mistake again with finer solves, and counts those that vanish.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

from pokermath.analysis.reviewed import HandToReview
from pokermath.analysis.reviewing import Solvers, review_hand, solve_street
from pokermath.analysis.verdicts import Verdict, verdicts_on
from pokermath.cards.deck import cards_text, read_cards
from pokermath.histories.files import text_of
from pokermath.histories.hand import Hand
from pokermath.histories.headers import facts_in_all
from pokermath.histories.played import STREETS, PlayedHand
from pokermath.histories.reading import read_hands
from pokermath.histories.run import Run
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.iteration import Steps, quick_iterations, solution_of
from pokermath.postflop.solver.quick import QuickStrategies
from pokermath.progress import Progress, finish

_DEAR = 0.25  # big blinds


def hands_in(file: Path) -> Iterator[tuple[str, PlayedHand]]:
    by_event: dict[str, list[Hand]] = {}
    for hand in read_hands(text_of(file.name, BytesIO(file.read_bytes()))):
        if isinstance(hand, Hand) and hand.hero is not None:
            by_event.setdefault(hand.event.number, []).append(hand)
    for hands in by_event.values():
        run = Run.of(hands, facts_in_all(hands))
        yield from ((hand.number, PlayedHand.of(hand, table=run.table_at(hand))) for hand in hands)


def with_random_cards(played: PlayedHand, chance: Random) -> PlayedHand:
    left = [card for card in range(52) if card not in read_cards(played.board)]
    return replace(played, cards=cards_text(sorted(chance.sample(left, 2), reverse=True)))


def solve_finely(game: PostflopGame, accuracy: float) -> Steps:
    """A flop gets twice the iterations, and a turn or a river a third of the exploitability."""
    if game.first_street:
        yield from solve_street(game, accuracy / 3)
        return
    strategies = QuickStrategies(game)
    for _ in strategies.learn_until(2 * quick_iterations(game)):
        yield Progress(0.0, None)
    yield Progress(1.0, solution_of(strategies))


def vanishing(asked: HandToReview, verdicts: list[Verdict]) -> Iterator[tuple[int, bool]]:
    """Give each postflop mistake's street, and whether finer solves find that it loses nothing."""
    if not any(each.cost and each.moment.street for each in verdicts):
        return
    review = finish(review_hand(asked, Solvers(postflop=solve_finely)))
    for first, finer in zip(verdicts, verdicts_on(asked, review), strict=True):
        if first.cost and first.moment.street and (graded := finer.graded):
            yield first.moment.street, not graded.cost and not graded.is_excused


def report(verdicts: list[tuple[str, Verdict]], hands: int) -> None:
    for street, name in enumerate(STREETS):
        own = [each for _, each in verdicts if each.moment.street == street]
        own = [each for each in own if not street or each.moment.players == 2]
        costs = [each.cost_in_blinds for each in own if each.graded] or [0.0]
        print(
            f"{name:8}{sum(bool(each.graded) for each in own):4} of {len(own):4} graded, "
            f"{sum(cost > _DEAR for cost in costs) / len(costs):5.1%} cost over {_DEAR} bb, "
            f"{100 * sum(costs) / hands:6.1f} bb/100"
        )
    for number, each in sorted(verdicts, key=lambda pair: -pair[1].cost_in_blinds)[:10]:
        where = f"{STREETS[each.moment.street]}, move {each.moment.move + 1}"
        print(f"Hand {number}, {where}: {each.cost_in_blinds:.2f} bb of a {each.pot:.1f} bb pot")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.calibration")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--random-cards", action="store_true")
    parser.add_argument("--finer", action="store_true")
    options, chance, start = parser.parse_args(), Random(0), time.process_time()
    hands = [each for file in options.files for each in hands_in(file)]
    verdicts, checked = [], Counter[tuple[int, bool]]()
    for number, played in hands:
        asked = HandToReview(with_random_cards(played, chance) if options.random_cards else played)
        found = verdicts_on(asked, finish(review_hand(asked)))
        verdicts += [(number, each) for each in found]
        checked.update(vanishing(asked, found) if options.finer else ())
    report(verdicts, len(hands))
    for street in sorted({street for street, _ in checked}):
        gone, kept = checked[street, True], checked[street, False]
        print(f"With finer solves, {gone} of {gone + kept} {STREETS[street]} mistakes lose nothing")
    print(f"{len(hands)} hands in {time.process_time() - start:.0f} s")


if __name__ == "__main__":
    main()
