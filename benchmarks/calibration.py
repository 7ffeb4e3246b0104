"""How much of some real hands the review grades, and what it says that they lost.

    python -m benchmarks.calibration FILE... [--random-cards]

A strong player should lose little. The same actions with random cards should lose far more.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

from pokermath.analysis.reviewed import HandToReview
from pokermath.analysis.reviewing import review_hand
from pokermath.analysis.verdicts import Verdict, verdicts_on
from pokermath.cards.deck import cards_text, read_cards
from pokermath.histories.files import text_of
from pokermath.histories.hand import Hand
from pokermath.histories.headers import facts_in_all
from pokermath.histories.played import STREETS, PlayedHand
from pokermath.histories.reading import read_hands
from pokermath.histories.run import Run
from pokermath.progress import finish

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
    options, chance, start = parser.parse_args(), Random(0), time.process_time()
    hands = [each for file in options.files for each in hands_in(file)]
    verdicts = []
    for number, played in hands:
        asked = HandToReview(with_random_cards(played, chance) if options.random_cards else played)
        verdicts += [(number, each) for each in verdicts_on(asked, finish(review_hand(asked)))]
    report(verdicts, len(hands))
    print(f"{len(hands)} hands in {time.process_time() - start:.0f} s")


if __name__ == "__main__":
    main()
