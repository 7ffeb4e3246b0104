"""Dealing a step's hands, once, with the trainer's dealers. Their grades are then kept as they are."""

from collections import Counter
from dataclasses import asdict, dataclass
from random import Random

from django.db import transaction
from django.http import QueryDict

from apps.lessons.allowance import check_room
from apps.lessons.models import Choice, Question, Step
from apps.review.drilling import drill_of
from apps.review.forms.replayer import HandForm
from apps.review.presenters.replayer import Replayer
from apps.review.requests import ReplayRequest
from apps.review.words import deed_of
from apps.trainer import models as trainer
from apps.trainer.allowance import count_tables
from apps.trainer.dealers import dealer_at
from apps.trainer.forms import form_for
from apps.trainer.links import currency_of, drill_link
from apps.trainer.presenters.round import presenter_at
from apps.trainer.requests import USUAL_LENGTH, PostflopDrill, TableDrill
from apps.trainer.rounds import new_hand, round_of
from apps.trainer.targets import targets_of
from apps.trainer.work import Drilled, table_ids
from apps.ui.story import tell
from apps.web.forms import Request, ToolForm
from apps.web.links import Address
from pokermath.analysis.reviewed import HandReview
from pokermath.cards.combos import CLASS_NAMES, COMBO_NAMES, class_of_cards, combo_of
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.histories.played import STREETS
from pokermath.table.actions import ActionKind

MOST_HANDS = 50  # in a drill
# The whole class gets one deal, so one that a single button would pass is dealt again.
_FAIR_BLIND_SCORE = 0.8
_MOST_DEALS = 6


def _fields_in(link: str) -> QueryDict:
    return QueryDict(link.partition("?")[2], mutable=True)


def _read(form: ToolForm[Request]) -> Request:
    if not (asked := form.read()):
        fault = next(iter(form.api_errors().values()))[0]
        raise InputError(f"This set-up has a fault. {fault}")
    return asked


def drill_at(link: str) -> TableDrill | PostflopDrill:
    fields = _fields_in(link)
    drill = _read(form_for(fields)(fields))
    if not isinstance(drill, TableDrill | PostflopDrill):
        raise InputError("This drill deals from your own history, so students can't play it.")
    if (drill.options.length or MOST_HANDS + 1) > MOST_HANDS:
        raise InputError(f"A lesson's drill has at most {MOST_HANDS} hands. Shorten it first.")
    return drill


def hand_at(link: str) -> ReplayRequest:
    return _read(HandForm(_fields_in(link)))


@dataclass(frozen=True)
class RealQuestion:
    """The decision that a link to the replayer opens on."""

    game: Drilled
    path: str
    cards: str
    earlier: list[str]
    currency: str


def real_question(asked: ReplayRequest, review: HandReview) -> RealQuestion:
    replayer = Replayer(asked, review, Address("", {}))
    if not (replayer.verdict and replayer.verdict.verdict.graded):
        raise InputError("Step to one of the hero's graded decisions first, to ask about it.")
    played, moment = replayer.played, replayer.frame.moment
    game, path = drill_of(asked.asked, moment.move, replayer.solver_link if moment.street else "")
    labels, earlier = played.table.positions, []
    for street in range(moment.street):
        moves = (each for each in played.moments if each.street == street)
        deeds = [
            (labels[each.seat], deed_of(each))
            for each in moves
            if street or each.action.kind is not ActionKind.FOLD
        ]
        earlier.append(f"{STREETS[street].capitalize()}: {tell(deeds, labels[played.hero])}.")
    return RealQuestion(game, path, played.cards, earlier, asked.currency)


def deal_drill(step: Step, drill: TableDrill | PostflopDrill) -> None:
    """Its solutions must be at hand. After the flop, a hand is its first decision alone."""
    round, chance = round_of(drill, targets_of(drill, None)), Random(step.pk)
    currency, deals = currency_of(drill_link(drill)), []
    for _ in range(_MOST_DEALS):
        dealt = (new_hand(round, chance) for _ in range(drill.options.length or USUAL_LENGTH))
        if not (hands := [_graded(each, currency) for each in dealt if each]):
            raise InputError("This drill has no hands to deal.")
        deals.append(hands)
        if _blind_score(hands) <= _FAIR_BLIND_SCORE:
            break
    _keep(step, min(deals, key=_blind_score), [])


def _blind_score(hands: list[Question]) -> float:
    """Return the most that a student could get right by giving every hand the same answer."""
    right = Counter(choice.label for each in hands for choice in each.choices if not choice.cost)
    return max(right.values(), default=0) / len(hands)


def deal_hand(step: Step, real: RealQuestion) -> None:
    cards = read_cards(real.cards)
    names = CLASS_NAMES[class_of_cards(cards)], COMBO_NAMES[combo_of(cards)]
    question = trainer.Question(table_ids([real.game])[0], real.path, *names)
    _keep(step, [_graded(question, real.currency)], real.earlier)


def _keep(step: Step, rows: list[Question], earlier: list[str]) -> None:
    if step.lesson.coach_id:
        check_room(step.lesson, questions=len(rows))
    for number, row in enumerate(rows, 1):
        row.step, row.number, row.earlier = step, number, earlier
    with transaction.atomic():
        if (
            Step.objects.select_for_update().filter(pk=step.pk).first()
            and not step.questions.exists()
        ):
            Question.objects.bulk_create(rows)
    if coach := step.lesson.coach_id:
        count_tables(coach, step.lesson.address, {each.table_id for each in rows})


def _graded(dealt: trainer.Question, currency: str) -> Question:
    posed = dealer_at(dealt.table).pose(dealt)
    scene = presenter_at(dealt.table).scene(dealt.table, dealt.decision, dealt.cards, currency)
    attempts = [posed.attempt(chosen) for chosen in range(len(posed.words))]
    first = attempts[0]
    choices = (
        Choice(option.label, option.look, graded.frequency, graded.ev, attempt.cost)
        for option, graded, attempt in zip(
            scene["options"], first.graded_choices, attempts, strict=True
        )
    )
    return Question(
        table_id=dealt.table,
        decision=dealt.decision,
        cards=dealt.cards,
        hand=first.graded_hand,
        situation=first.situation,
        unit=first.unit,
        currency=currency,
        graded=list(map(asdict, choices)),
    )
