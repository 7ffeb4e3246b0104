"""A stored hand's decisions as rows, before they are graded and after."""

from typing import Any

import numpy as np

from apps.hands.models import StoredHand
from apps.preflop.real_hands import turn_link
from apps.preflop.words import marks_of
from apps.review.hand_work import hand_work
from apps.review.links import solver_link
from apps.review.models import RealDecision
from apps.review.words import action_labels_of, move_label, spot_at, story_before
from apps.trainer.models import depth_band
from pokermath.analysis.reviewed import HandReview, HandToReview
from pokermath.analysis.statistics import RESPONSES, Response
from pokermath.analysis.verdicts import Verdict, decisions_in, verdicts_on
from pokermath.cards.deck import cards_text
from pokermath.histories.played import STREETS, PlayedHand
from pokermath.histories.run import Run
from pokermath.histories.turns import turns_of
from pokermath.table.actions import ActionKind

UNGRADED: dict[str, Any] = {
    **dict.fromkeys(("cost", "cost_in_blinds", "best_response")),
    **dict.fromkeys(("reason", "best", "mistake", "severity"), ""),
    **{"marks": [], "is_routine": False, "is_stale": False},
    **dict.fromkeys(("calls", "raises", "range_calls", "range_raises"), 0.0),
}
_KEY_LENGTH = 16


def asked_of(stored: StoredHand, run: Run) -> HandToReview:
    """Raise InputError if the tournament's facts can't be true of the hand."""
    return HandToReview(PlayedHand.of(stored.hand, table=run.table_at(stored.hand)))


def key_of(asked: HandToReview) -> str:
    return hand_work(asked).key[:_KEY_LENGTH]


def rows_of(stored: StoredHand, run: Run, asked: HandToReview) -> list[RealDecision]:
    """Return an unsaved row for each of the hero's decisions."""
    hand, played, key = stored.hand, asked.played, key_of(asked)
    posed = (turn for turn in turns_of(played) if turn.line)
    links = {turn.move: turn_link(run, hand, asked, turn, run.currency) for turn in posed}
    return [
        RealDecision(
            tournament_id=stored.tournament_id,
            hand=stored,
            move=moment.move,
            street=STREETS[moment.street],
            board=cards_text(played.board_on(moment.street)),
            pot=moment.pot / hand.big_blind,
            key=key,
            left=run.left.at(hand) if run.is_in_money else 0,
            cards=hand.players[played.hero].cards,
            position=played.table.positions[played.hero],
            depth=played.depth_at(moment),
            depth_band=depth_band(played.depth_at(moment)),
            before=story_before(played, moment)[:200],
            played=move_label(moment)[:30],
            is_a_fold=moment.action.kind == ActionKind.FOLD,
            spot=spot_at(moment),
            link=links.get(moment.move, ""),
        )
        for moment in decisions_in(played)
    ]


def grades_of(asked: HandToReview, review: HandReview, currency: str) -> dict[int, dict[str, Any]]:
    """Map each decision's move to the fields that its grade fills."""
    grades = {}
    for verdict in verdicts_on(asked, review):
        moment = verdict.moment
        grades[moment.move] = UNGRADED | _grade_of(verdict)
        if moment.street:
            is_priced = verdict.reviewed.priced
            grades[moment.move]["link"] = (
                solver_link(asked, review, moment, currency) if is_priced else ""
            )
    return grades


def _grade_of(verdict: Verdict) -> dict[str, Any]:
    if not ((graded := verdict.graded) and (priced := verdict.reviewed.priced)):
        return {"reason": verdict.reviewed.reason[:200]}
    labels = action_labels_of(verdict.played, verdict.moment, graded.decision)
    responses = [RESPONSES[action.kind] for action in graded.decision.actions]
    own = graded.decision.frequencies[:, verdict.hand]
    by_hand, by_range = (
        np.bincount(responses, verdict.as_solved(each), len(Response))
        for each in (own, priced.shares)
    )
    return {
        "best_response": int(responses[graded.best if graded.cost else graded.played]),
        "calls": float(by_hand[Response.CALL]),
        "raises": float(by_hand[Response.RAISE]),
        "range_calls": float(by_range[Response.CALL]),
        "range_raises": float(by_range[Response.RAISE]),
        "cost": graded.cost,
        "cost_in_blinds": verdict.cost_in_blinds,
        "played": labels[graded.played],
        "best": labels[graded.best],
        "mistake": graded.mistake,
        "severity": verdict.severity,
        "is_routine": verdict.is_routine,
        "marks": marks_of(graded),
    }
