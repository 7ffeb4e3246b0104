"""What a round's page shows."""

from collections.abc import Sequence
from typing import Any, Protocol

from apps.trainer.allowance import lack_of_room
from apps.trainer.links import currency_of
from apps.trainer.models import WRONG, Attempt, MissedHand, Round
from apps.trainer.presenters import postflop, preflop
from apps.trainer.records import records_by
from apps.trainer.rounds import question_of, rest_of_last_hand
from apps.trainer.work import is_outdated, is_postflop
from apps.ui.strip import Option
from pokermath.cards.deck import read_cards

_MOST_MISTAKES = 5


class Presenter(Protocol):
    """What differs between hands before the flop and after it."""

    def scene(self, table_id: int, name: str, cards: str, currency: str, /) -> dict[str, Any]: ...
    def chart_link(
        self, table_id: int, name: str, hand: str = "", currency: str = "", /
    ) -> str: ...
    def cost_text(self, attempt: Attempt, currency: str) -> str: ...
    def feedback(self, attempt: Attempt, currency: str) -> dict[str, Any]: ...


def presenter_at(table_id: int) -> Presenter:
    return postflop if is_postflop(table_id) else preflop


def round_context(round: Round) -> dict[str, Any]:
    attempts = Attempt.objects.filter(round=round)
    currency = currency_of(round.link)
    last = attempts.filter(number=round.answered).first()
    records = [record for _, record in records_by(attempts)]
    context: dict[str, Any] = {
        "round": round,
        "last": last and _feedback(last, currency),
        "records": records,
        "right": sum(record.hands - record.wrong for record in records),
        "in_time": sum(record.hands for record in records),
        "timed_out": sum(record.timed_out for record in records),
    }
    if round.is_over:
        context["mistakes"] = []
        for record in records:
            worst = attempts.filter(WRONG, unit=record.unit).order_by("-cost")[:_MOST_MISTAKES]
            context["mistakes"].append((record, [_summary(each, currency) for each in worst]))
        context["due"] = MissedHand.objects.filter(player=round.player_id).due().queue()
        if isinstance(ending := rest_of_last_hand(round), str):
            context["ending"] = ending
        context["query"] = round.link.partition("?")[2]
        context["lack_of_room"] = lack_of_room(round.player_id, round.address)
    elif question := question_of(round):
        context["scene"] = _scene(question.table, question.decision, question.cards, currency)
        context["is_timed"] = bool(round.clock)
        context["is_asking"], context["ending"] = True, question.last_ending
        context["timed_out_before"] = question.timed_out_before
    elif last:
        context["scene"] = _scene(last.table_id, last.decision, last.cards, currency)
    return context


def _scene(table_id: int, name: str, cards: str, currency: str) -> dict[str, Any]:
    scene = presenter_at(table_id).scene(table_id, name, cards, currency)
    return scene | {"buttons": _buttons(scene["options"])}


def _buttons(options: Sequence[Option]) -> list[dict[str, str]]:
    """Each has its number as a key, and its first letter unless another has that too."""
    letters = ["r" if option.word[0].isdigit() else option.word[0] for option in options]  # a 3-bet
    buttons = []
    more_keys = {1: "ArrowLeft", len(options): "j ArrowRight"}
    for number, (letter, option) in enumerate(zip(letters, options, strict=True), 1):
        key = letter if letters.count(letter) == 1 else str(number)
        keys = f"{key} {number} {more_keys.get(number, '')}".strip()
        buttons.append({"label": option.label, "look": option.look, "key": key, "keys": keys})
    return buttons


def _summary(attempt: Attempt, currency: str) -> dict[str, Any]:
    presenter, hand = presenter_at(attempt.table_id), attempt.graded_hand
    return {
        "attempt": attempt,
        "cards": read_cards(attempt.cards),
        "hand": hand,
        "situation": postflop.situation(attempt) if attempt.street else attempt.situation,
        "chart_link": presenter.chart_link(attempt.table_id, attempt.decision, hand, currency),
        "cost": presenter.cost_text(attempt, currency),
    }


def _feedback(attempt: Attempt, currency: str) -> dict[str, Any]:
    choices = attempt.graded_choices
    return {
        **_summary(attempt, currency),
        **presenter_at(attempt.table_id).feedback(attempt, currency),
        "chosen_word": choices[attempt.chosen].word,
        "right_words": [
            choice.word.replace("bet ", "bet of ") for choice in choices if choice.is_right
        ],
        "is_outdated": is_outdated(attempt.table_id),
    }
