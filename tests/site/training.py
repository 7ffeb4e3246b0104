from apps.trainer.dealers import dealer_at
from apps.trainer.models import Attempt, Round
from apps.trainer.rounds import question_of
from apps.trainer.work import solution_at
from pokermath.cards.combos import CLASS_NAMES

FOLD, SHOVE = "0", "1"  # what the buttons send in shove-or-fold
LIVE = {"HX-Request": "true"}


def start(client, drill="stack=10"):
    reply = client.post("/trainer/start/", {"drill": drill})
    assert reply.status_code == 302, reply.text
    return Round.objects.get(pk=reply.url.split("/")[-2])


def send(client, round, choice, number=None):
    fields = {"choice": choice, "number": number or round.answered + 1}
    reply = client.post(round.get_absolute_url(), fields, headers=LIVE)
    round.refresh_from_db()
    return reply


def all_in(round):
    """The last action that the hand which is out can take."""
    question = question_of(round)
    return len(dealer_at(question.table).pose(question).words) - 1


def ev_of(question):
    decision = solution_at(question["table"]).decisions[question["decision"]]
    return decision.evs[-1, CLASS_NAMES.index(question["hand"])]


def play(client, round, rightly=True):
    """Answer the hand that is out, and go on to the next."""
    send(client, round, all_in(round) if (ev_of(round.question) > 0) == rightly else FOLD)
    if not round.question:
        send(client, round, "next")
    return Attempt.objects.latest("pk")


def miss(client, drill="stack=10&length=endless"):
    round = start(client, drill)
    while not (attempt := play(client, round, rightly=False)).mistake:
        pass
    return attempt


def deal_hand(round, hand, cards):
    Round.objects.filter(pk=round.pk).update(
        question={**round.question, "hand": hand, "cards": cards}
    )
