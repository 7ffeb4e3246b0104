"""A real hand as the replayer's link, and its decisions as the solvers' links. None holds a name."""

from apps.postflop.requests import USUAL_ACCURACY, Labels, PostflopRequest, request_fields
from apps.preflop.links import game_fields, preflop_fields
from apps.preflop.real_hands import alone, result_fields, turn_fields, waiting_bounties
from apps.web.links import link
from pokermath.amounts import amount_text, amounts_text
from pokermath.analysis.real_streets import RealStreet
from pokermath.analysis.reviewed import HandReview, HandToReview
from pokermath.histories.hand import Hand
from pokermath.histories.played import STREETS, Moment, PlayedHand
from pokermath.histories.turns import lines_through, turns_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.lines import START


def hand_fields(played: PlayedHand, currency: str) -> dict[str, str]:
    labels = played.table.positions
    streets = {
        name: ",".join(f"{labels[seat]}:{word}" for seat, word in steps)
        for name, steps in zip(STREETS, played.streets, strict=False)
    }
    return game_fields(PreflopGame(played.table), currency) | {
        "posts": amounts_text(played.posts),
        "dead": amounts_text(played.dead),
        "added": amount_text(played.added) if played.added else "",
        "hero": labels[played.hero],
        "cards": played.cards,
        "board": played.board,
        **streets,
    }


def pasted_hand_link(hand: Hand, seat: int) -> str:
    run, asked = alone(hand, seat)
    fields = hand_fields(asked.played, "") | waiting_bounties(run, hand, asked.played.table)
    return link("hand", **fields | result_fields(hand, seat))


def solver_link(asked: HandToReview, review: HandReview, moment: Moment, currency: str) -> str:
    """Link to the solver at a move that was priced. For a hero's move, it gives the same EVs."""
    played, priced = asked.played, review.moves[moment.move].priced
    assert priced
    if not moment.street:
        turn = next(each for each in reversed(turns_of(played)) if each.line)
        turn = next((each for each in turns_of(played) if each.move == moment.move), turn)
        fields = preflop_fields(asked.game_at(turn), currency) | turn_fields(turn, played.cards)
        line = lines_through(played)[moment.move]
        return link("preflop", **fields | {"node": "-".join((line or ())[:-1]) or START})
    street = RealStreet(played, moment.street)
    game = street.game(review.ranges[priced.ranges], priced.given)
    first, second = (played.table.positions[seat] for seat in street.seats)
    request = PostflopRequest(
        game,
        priced.accuracy or USUAL_ACCURACY,
        labels=Labels((first, second), street.big_blind).for_game(game, currency),
        is_quick=not game.first_street,
    )
    hand = played.cards if moment.seat == played.hero else ""
    return link("postflop", **request_fields(request), node=street.path_to(moment), hand=hand)
