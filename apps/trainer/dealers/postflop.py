"""Dealing after the flop, where one hand runs through several decisions."""

from random import Random

from apps.postflop.requests import PLAYER_KEYS, USUAL_NAMES, Labels
from apps.postflop.words import word_of
from apps.postflop.work import solving_to
from apps.trainer.dealers.posed import PosedQuestion
from apps.trainer.models import OFTEN, Attempt, MissedHand, Question, Round
from apps.trainer.work import point_at, request_at
from apps.ui.cards import faces
from pokermath.cards.combos import CLASS_NAMES, COMBO_CARDS, COMBO_CLASS, COMBO_COUNT, COMBO_NAMES
from pokermath.cards.deck import cards_text
from pokermath.errors import InputError
from pokermath.postflop.browse import dealing as playing
from pokermath.postflop.browse.streets import Point
from pokermath.postflop.game import STREETS
from pokermath.preflop.dealt_hands import close_chances
from pokermath.table.actions import ActionKind

POSTFLOP_SPOTS = {"no bet": "With no bet to face", "a bet": "Facing a bet"}
_LONGEST_PATH = 200  # that an Attempt holds


def target_name(path: str, seat: int) -> str:
    """A target that is a bare path, as a leak's is, is played by whoever acts there."""
    return f"{PLAYER_KEYS[seat]}:{path}"


def new_hand(round: Round, table_id: int, name: str, chance: Random) -> Question | None:
    key, _, path = name.rpartition(":")
    try:
        point = point_at(table_id, path)
    except InputError:  # the solution never comes this way
        return None
    here = point.here
    if not here.is_reached:
        return None
    seat = PLAYER_KEYS.index(key) if key else here.node.player or 0
    chances = here.weights[seat] / here.weights[seat].sum()
    wanted = chances * (CLASS_NAMES.index(round.hand) == COMBO_CLASS) if round.hand else None
    if wanted is not None and wanted.any() and chance.random() < OFTEN:
        chances = wanted
    elif (
        round.mode == "close"
        and here.decision
        and here.decision.seat == seat
        and len(here.node.children) > 1
    ):
        chances = close_chances(chances, here.decision)
    (combo,) = chance.choices(range(COMBO_COUNT), chances.tolist())
    following = _following(table_id, point, seat, combo, chance)
    return following if isinstance(following, Question) else None


def missed_hand(missed: MissedHand, chance: Random) -> Question:
    return _question(missed.table_id, missed.decision, COMBO_NAMES.index(missed.hand))


def play_on(attempt: Attempt, chance: Random) -> Question | str:
    point, combo = point_at(attempt.table_id, attempt.decision), COMBO_NAMES.index(attempt.cards)
    seat, action = USUAL_NAMES.index(attempt.position), point.here.node.actions[attempt.chosen]
    if action.kind is ActionKind.FOLD:
        return ""
    return _following(attempt.table_id, point.after(action), seat, combo, chance)


def _following(
    table_id: int, point: Point, seat: int, combo: int, chance: Random
) -> Question | str:
    asked = request_at(table_id)
    try:
        point = playing.play_on(point, seat, combo, solving_to(asked.accuracy), chance)
    except InputError:
        return "The next street is too large to solve during a drill, so the hand stopped there."
    node, them = point.here.node, asked.labels.names[1 - seat]
    if node.folder is not None:
        return f"{them} folded."
    if not point.here.is_reached or point.here.coming_cards or len(point.path) > _LONGEST_PATH:
        return "The solution almost never takes that line, so the hand stopped there."
    if node.player is not None:
        return _question(table_id, point.path, combo) if node.player == seat else ""
    other, board, share = playing.show_down(point, seat, combo, chance)
    result = {0: "lost", 0.5: "split", 1: "won"}[share]
    return (
        f"{them} showed {faces(COMBO_CARDS[other].tolist())} on {faces(board)}, "
        f"and you {result} the pot of {asked.labels.size(point.here.pot)}."
    )


def _question(table_id: int, path: str, combo: int) -> Question:
    return Question(table_id, path, CLASS_NAMES[COMBO_CLASS[combo]], COMBO_NAMES[combo])


def pose(question: Question) -> PosedQuestion:
    """Its words have no name that a visitor typed, since they go into the export."""
    here = point_at(question.table, question.decision).here
    decision, labels = here.decision, Labels(big_blind=request_at(question.table).labels.big_blind)
    assert decision
    faces_a_bet = decision.actions[0].kind is ActionKind.FOLD
    position, street = USUAL_NAMES[decision.seat], STREETS[here.game.first_street]
    board = cards_text(here.game.board)
    return PosedQuestion(
        question,
        decision,
        COMBO_NAMES.index(question.cards),
        [word_of(action, labels) for action in decision.actions],
        spot={
            "situation": f"{position} on the {street}{', facing a bet' * faces_a_bet}, {board}",
            "street": street,
            "position": position,
            "action": "call" if faces_a_bet else "bet",
            "spot": "a bet" if faces_a_bet else "no bet",
            "depth": (here.game.stack - here.node.put_in[decision.seat]) / here.pot,
            "unit": "pot",
        },
        scale=100 / here.pot_worth(decision.seat),
    )
