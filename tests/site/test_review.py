"""Real hands: one pasted, a tournament stored, and the API."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from apps.hands.models import StoredHand, Tournament
from apps.jobs.dispatch import tend_all
from apps.jobs.models import BACKLOG_JOBS, Job, KeptResult, State
from apps.jobs.runner import Pool, run_job
from apps.jobs.store import lasting_version
from apps.operations.pruning import prune
from apps.players.models import Player
from apps.preflop.work import preflop_work
from apps.review import batch, planning
from apps.review.models import RealDecision
from apps.trainer.models import DrillTable, MissedHand, Round
from pokermath import Table
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import cards_text
from pokermath.histories.sample import sample_text
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.rules import TREES
from tests.engine.hands import CHECKED_DOWN, RAISE_THEN_FOLD, stars_hand
from tests.engine.test_histories import read_one, zipped
from tests.site.test_links import says
from tests.site.training import miss

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")

THREE = stars_hand(1) + stars_hand(2, "7h 2d", minute=1) + stars_hand(3, "Kh Kd", minute=2)
PASSWORD = "a long and odd phrase"


def grade_everything():
    while job := next(iter(Job.objects.in_line(is_long=True)), None):
        run_job(job.pk)


def upload(client, text=THREE, **fields):
    file = SimpleUploadedFile("hands.txt", text if isinstance(text, bytes) else text.encode())
    return client.post("/review/", {"file": file, **fields}, follow=True)


def graded(client, text=THREE):
    path = upload(client, text).context["tournament"].get_absolute_url()
    grade_everything()
    return path


def costs():
    return list(RealDecision.objects.order_by("hand", "move").values_list("cost", flat=True))


def test_one_pasted_hand_lands_on_its_last_decision_and_stores_nothing(client):
    page = client.post("/review/", {"text": RAISE_THEN_FOLD}, follow=True)
    (link, _), report = page.redirect_chain[0], page.context["report"]
    assert (report.shown.path, report.study.hand_name) == ("f-f-f-r2.2-f-a", "AKs")
    assert report.real_hand.turns[-1].graded.cost > 3
    assert says(page, "you chose to <b>fold</b>")
    assert says(page, "<summary>How it ended</summary>")
    assert says(page, "bounties aren&#x27;t counted yet") or says(page, "aren't counted yet")
    assert not any(name in link for name in ("Hero", "Elm", "Oak"))
    assert not Player.objects.exists()


def test_a_hand_pasted_as_the_solvers_stacks_lands_there_too(client):
    landing = client.post("/review/", {"text": stars_hand()}).url
    assert client.post("/pushfold/solver/", {"stacks": stars_hand()}).url == landing
    cut = client.post("/preflop/", {"stacks": stars_hand()[:-90]})
    assert "cut off" in cut.context["form"].errors["stacks"][0]


def test_with_no_hero_a_seat_is_chosen(client):
    page = client.post("/review/", {"text": stars_hand().replace("Dealt to Hero [Ah Jd]\n", "")})
    shown = [client.get(seat["link"]).context["asked"].shown.path for seat in page.context["seats"]]
    assert shown == ["start", "a"]


def test_a_tournament_is_graded_and_each_row_opens_on_the_same_figure(client):
    upload(client, THREE + RAISE_THEN_FOLD)
    grade_everything()
    assert not Job.objects.exists()
    assert set(Tournament.objects.values_list("grading", flat=True)) == {"done"}
    assert [cost > 0 for cost in costs()] == [True, False, True, False, True]
    for decision in RealDecision.objects.all():
        verdict = client.get(decision.link).context["report"].real_hand.turns[-1].graded
        assert verdict.cost == decision.cost


def test_the_page_ranks_by_cost_and_filters(client):
    path = graded(client)
    report = client.get(path).context["report"]
    assert [row["decision"].cards for row in report.rows] == ["KhKd", "AhJd", "7h2d"]
    assert report.share_right == pytest.approx(1 / 3)
    assert (report.worst_leak.mistake, report.worst_leak.where) == (
        "tight",
        "facing a shove at 8 to 12 bb",
    )
    assert len(client.get(path, {"show": "mistakes", "position": "BB"}).context["report"].rows) == 2
    assert client.get(path, {"show": "\0", "spot": "x", "page": "y"}).status_code == 200
    assert says(client.get("/trainer/progress/"), "Too tight facing a shove")


def test_the_same_hand_counts_once_and_a_bad_one_loses_no_other(client):
    upload(client)
    archive = zipped(again=THREE, more=stars_hand(4)[:-90] + stars_hand(5), notes="shopping list")
    page = upload(client, archive.getvalue())
    for said in (
        "Added 1 hand.",
        "already had 3 hands",
        "Skipped 1 hand: It is cut off",
        "in “notes”",
    ):
        assert says(page, said)
    assert StoredHand.objects.count() == 4


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Paste a hand history"),
        ("Elm 6000", "No hand history"),
        (stars_hand()[:-90], "cut off"),
    ],
)
def test_a_refusal_keeps_what_was_pasted(client, text, said):
    page = client.post("/review/", {"text": text})
    assert (page.status_code, says(page, said), page.context["form"]["text"].value()) == (
        400,
        True,
        text,
    )


def test_the_limits_refuse_before_anything_is_stored(client, settings, monkeypatch):
    settings.HANDS_PER_VISITOR = 2
    assert says(upload(client), "keeps 2 hands for a player")
    monkeypatch.setattr("apps.hands.uploads.MOST_HANDS", 2)
    assert says(upload(client), "over 2 hands")
    assert not Player.objects.exists()


def test_hands_that_were_played_are_graded_first(client, dispatched, monkeypatch):
    monkeypatch.setattr("apps.jobs.runner._MOST_BACKGROUND_SECONDS", 0)
    upload(client, RAISE_THEN_FOLD.replace("#8", "#7").replace("13:00", "14:00") + THREE)
    run_job(dispatched[0], Pool(submit=dispatched.append))  # which plans the hands
    assert len(set(dispatched[1:])) == min(BACKLOG_JOBS, 5)  # so that idle workers join in
    run_job(Job.objects.in_line(is_long=True)[0].pk)
    assert RealDecision.objects.graded().get().played == "Raise 2.2"


def test_lost_jobs_are_queued_again_and_none_twice(client, monkeypatch):
    monkeypatch.setattr("apps.jobs.runner._MOST_BACKGROUND_SECONDS", 0)
    upload(client)
    run_job(Job.objects.get().pk)
    Job.objects.first().delete()
    for _ in range(2):
        tend_all()
    queued = sorted(job.inputs["decision"] for job in Job.objects.all())
    assert queued == sorted(RealDecision.objects.values_list("pk", flat=True))
    Tournament.objects.all().delete()
    Job.objects.update(state=State.RUNNING, heartbeat=timezone.now() - timedelta(hours=1))
    tend_all()
    grade_everything()
    assert not Job.objects.exists()


def test_stop_and_resume(client):
    path = upload(client).context["tournament"].get_absolute_url()
    client.post(f"{path}act/", {"action": "stop"})
    grade_everything()
    assert not RealDecision.objects.graded().exists()
    client.post(f"{path}act/", {"action": "resume"}, follow=True)
    grade_everything()
    assert RealDecision.objects.graded().count() == 3


def test_a_visitors_long_job_goes_before_grading_which_counts_against_nobody(
    client, api, monkeypatch
):
    upload(client, "".join(stars_hand(tournament=each) for each in range(BACKLOG_JOBS + 1)))
    assert Job.objects.filter(is_background=True).count() == BACKLOG_JOBS
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    api("equity", 202, p=["AA", "KK"], method="simulate", deals=10**10)
    first, grading, *_ = Job.objects.in_line(is_long=True)
    assert not first.is_background
    monkeypatch.setattr("apps.jobs.runner._run", lambda *_: pytest.fail("grading went first"))
    run_job(grading.pk)
    assert Job.objects.get(pk=grading.pk).state == State.QUEUED


@pytest.mark.parametrize("part", ["judge", "_decisions_in"])
def test_a_fault_of_ours_holds_up_nothing_else_and_is_tried_again_later(client, monkeypatch, part):
    path = upload(client, stars_hand(cards="Kh Kd", tournament=9)).context["tournament"]
    upload(client, stars_hand(cards="7h 2d"))
    Tournament.objects.filter(pk=path.pk).update(created=timezone.now())  # so it goes first
    module = batch if part == "judge" else planning
    working = getattr(module, part)

    def faulty(*arguments):
        if CLASS_NAMES.index("KK") in arguments or "KhKd" in getattr(arguments[0], "text", ""):
            raise ZeroDivisionError
        return working(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(module, part, faulty)
        for _ in range(5):
            tend_all()
            grade_everything()
    assert (costs().count(0), RealDecision.objects.exclude(reason="").count()) == (1, 0)
    assert not batch.players_with_work()
    assert says(client.get(path.get_absolute_url()), "will be tried again")
    assert client.get("/healthz").json()["status"] == "degraded"
    for model in (Tournament, RealDecision):
        model.objects.exclude(retry_at=None).update(retry_at=timezone.now())
    tend_all()
    grade_everything()
    assert (RealDecision.objects.graded().count(), client.get("/healthz").status_code) == (2, 200)


def test_with_no_mistakes_no_drill_starts_and_deleting_says_what_stays(client):
    client.post(f"{graded(client)}act/", {"action": "drill"})
    Round.objects.all().delete()
    faultless = graded(client, stars_hand(cards="7h 2d", tournament=9))
    page = client.post(f"{faultless}act/", {"action": "drill"}, follow=True)
    assert says(page, "no mistakes to drill.")
    assert (Round.objects.count(), MissedHand.objects.count()) == (0, 2)
    for each in (page, client.get("/review/")):
        assert says(each, "stay among the trainer's missed hands")


@pytest.mark.parametrize(("stack", "is_deep"), [(30000, False), (30100, True)])
def test_a_pasted_hand_that_is_too_deep_to_grade_has_a_warning(client, stack, is_deep):
    text = stars_hand(cards="Ah Ad").replace("900 to 1000", f"{stack - 100} to {stack}")
    page = client.post("/review/", {"text": text.replace("(1000 in", f"({stack} in")}, follow=True)
    assert page.context["report"].real_hand.turns[-1].graded.cost
    assert (says(page, "over 300 bb deep"), says(page, "cost <b>roughly")) == (is_deep, is_deep)


def test_a_deleted_tournaments_pages_say_so(client):
    path = graded(client)
    client.post(f"{path}act/", {"action": "delete"})
    pages = [client.get(path + each) for each in ("", "payouts/", "hands.csv")]
    for page in (*pages, client.post(f"{path}act/", {"action": "drill"})):
        assert (page.status_code, says(page, "It has been deleted")) == (404, True)


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://testserver", 302), ("http://other.example", 403), ("null", 403), (None, 403)],
)
def test_hands_without_a_token_are_taken_only_from_this_sites_pages(origin, status):
    browser = Client(enforce_csrf_checks=True, headers={"Origin": origin} if origin else {})
    assert browser.post("/review/", {"text": THREE}).status_code == status
    assert StoredHand.objects.exists() == (status == 302)


def test_the_progress_pages_queries_dont_grow_with_real_hands(client, django_assert_num_queries):
    miss(client)
    for number in (1, 2, 3):
        graded(client, stars_hand(tournament=number))
        with django_assert_num_queries(11):
            assert says(client.get("/trainer/progress/"), f"in {number} tournament")


def test_drilling_mistakes_starts_a_review_with_the_worst_and_survives_pruning(client):
    path = graded(client)
    for _ in range(2):  # a double click
        client.post(f"{path}act/", {"action": "drill"})
    assert [missed.hand for missed in MissedHand.objects.due()] == ["KK", "AJo"]
    assert Round.objects.count() == 1
    long_ago = timezone.now() - timedelta(days=30)
    Round.objects.update(created=long_ago)
    Player.objects.update(created=long_ago)
    DrillTable.objects.update(started=long_ago)
    prune()
    assert (MissedHand.objects.count(), StoredHand.objects.count()) == (2, 3)


def test_hands_are_private_and_move_into_an_account(client):
    path, stranger = graded(client), Client()
    upload(stranger, stars_hand(3) + stars_hand(4))
    for each in ("", "payouts/", "hands.csv"):
        assert stranger.get(path + each).status_code == 404
    stranger.post(f"{path}act/", {"action": "delete"})
    account = {"username": "elm", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/sign-up/", account)
    stranger.post("/accounts/sign-in/", {"username": "elm", "password": PASSWORD})
    page = stranger.get(path)
    grade_everything()
    assert (page.context["report"].hand_count, RealDecision.objects.graded().count()) == (4, 4)
    client.post(f"{path}act/", {"action": "delete"})
    assert not StoredHand.objects.exists()


def test_names_stay_text_in_pages_and_csv(client):
    text = RAISE_THEN_FOLD.replace("$5+$5+$1 USD", "<b>x</b>")
    path = graded(client, text)
    assert "<b>x</b>" not in client.get(path).text + client.get("/review/").text
    exported = client.get("/review/hands.csv").getvalue().decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(exported))
    assert (first["player"], first["played"], second["best"], second["net"]) == (
        "'=Hero",
        "Raise 2.2",
        "Call",
        "-220.0",
    )


def test_the_api_reads_and_grades_and_keeps_no_hand(client, monkeypatch, dispatched):
    read = client.post("/api/v1/histories/", {"text": stars_hand() + stars_hand(2)[:-90]}).json()
    assert (read["hands"][0]["preflop"], len(read["skipped"])) == (
        [[1, "raise", 1000], [2, "fold", 0]],
        1,
    )
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    job = client.post("/api/v1/review/", {"text": RAISE_THEN_FOLD, "prizes": "$50;30;20"}).json()[
        "job"
    ]
    run_job(dispatched[0])
    opened, folded = client.get(job).json()["result"]["decisions"]
    assert (opened["played"], folded["best"], folded["unit"]) == ("r2.2", "c", "money")
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 60)
    assert (
        client.get(folded["link"]).context["report"].real_hand.turns[-1].graded.cost
        == folded["cost"]
    )
    assert not Player.objects.exists()
    assert "Elm" not in str(Job.objects.get().inputs)


def test_a_short_all_in_leaves_a_call_that_is_right(client):
    text = CHECKED_DOWN.replace("Hero (1000", "Hero (3000").replace("Oak (3000", "Oak (380")
    text = text[: text.index("Hero: raises")] + (
        "Hero: raises 150 to 250\nOak: raises 130 to 380 and is all-in\nElm: calls 280\n"
        "Hero: calls 130\n*** FLOP *** [3c 8d Jc]\nElm: checks\nHero: bets 500\nElm: folds\n"
        "*** TURN *** [3c 8d Jc] [4s]\n*** RIVER *** [3c 8d Jc 4s] [2h]\nHero collected 1140 from pot\n"
    )
    _, called = client.post("/api/v1/review/", {"text": text}).json()["decisions"]
    assert (called["played"], called["best"], called["cost"]) == ("c", "c", 0)


def test_the_sample_is_no_part_of_a_players_leaks(client):
    upload(client, sample_text().split("\n\n\n")[0] + "\n\n" + stars_hand(9, "7h 2d"))
    grade_everything()
    assert RealDecision.objects.graded().count() > 1
    assert says(client.get("/review/"), "1 decision in 1 tournament")


def test_the_filters_fill_as_grades_come_and_are_sent_only_when_they_change(client):
    path = upload(client).context["tournament"].get_absolute_url()
    grade_everything()
    live = [
        client.get(path, {"choices": count}, headers={"HX-Request": "true"}) for count in (0, 3)
    ]
    assert [says(each, '<option value="shove"') for each in live] == [True, False]


def test_the_export_streams_a_batch_at_a_time(client, monkeypatch):
    monkeypatch.setattr("apps.review.presenters.export._BATCH", 2)
    upload(client, "".join(stars_hand(number, minute=9 - number) for number in range(1, 6)))
    _, *parts = client.get("/review/hands.csv").streaming_content
    numbers = [[row.split(b",")[3] for row in part.splitlines()] for part in parts]
    assert numbers == [[b"5", b"4"], [b"3", b"2"], [b"1"]]


def test_an_import_that_is_cut_off_stores_nothing(client, monkeypatch):
    def killed(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr("apps.hands.importing.add_summary", killed)
        upload(client, THREE + "PokerStars Tournament #7, x\n2 players\n")
    assert not StoredHand.objects.exists()
    assert says(upload(client), "Added 3 hands")


def test_a_newcomer_whose_reply_was_lost_still_finds_their_hands(client):
    client.get("/review/")
    upload(client)
    del client.cookies["visitor"]
    assert len(client.get("/review/").context["tournaments"]) == 1


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (
            lambda: {"file": [SimpleUploadedFile("a", b"x") for _ in range(501)]},
            "at most 500 files",
        ),
        (lambda: {"text": "x" * (3 * 2**20 + 1)}, "over 3 MB of text. Send hand histories"),
        (lambda: {"file": SimpleUploadedFile("a", bytes(50 * 2**20 + 1))}, "That is 50.1 MB. Send"),
        (lambda: {"file": SimpleUploadedFile("a", bytes(55 * 2**20))}, "That is 55.1 MB. Send"),
    ],
)
def test_a_refusal_past_a_limit_names_that_limit(client, fields, said):
    reply = client.post("/api/v1/histories/", fields())
    assert said in str(reply.json()["errors"])


def test_a_pasted_hand_gives_every_verdict_with_the_suits_that_were_dealt(client):
    page = client.post("/review/", {"text": RAISE_THEN_FOLD.replace("Ah Kh", "2c 7h")}, follow=True)
    report = page.context["report"]
    assert [bool(turn.graded.cost) for turn in report.real_hand.turns] == [True, False]
    assert says(page, 'class="played error"')
    assert (cards_text(report.study.cards), report.asked.game.rules.early_folds) == ("7h2c", 0)
    assert cards_text(report.real_hand.real.cards) == "7h2c"  # the verdict shows them alike
    shortcut = client.get(page.redirect_chain[0][0] + "&early_folds=3")
    assert (says(shortcut, "That cost"), says(shortcut, "be judged until")) == (False, True)


def test_an_answer_kept_from_before_short_all_ins_closed_the_betting_is_solved_again():
    for stacks, version in (((15, 26, 2.8, 26), 0), ((15, 15, 26), 2)):
        work = preflop_work(PreflopGame(Table(stacks), replace(TREES["minraise"], calls="all")))
        KeptResult.objects.create(key=work.key, version=2, packed=b"")
        assert lasting_version(work) == version
    tree = PreflopGame(Table((15, 2.8, 26)), TREES["full"]).tree
    assert tree.decision("r2-a-f-a-c").path == "r2-a-f"


def test_a_stored_hand_has_every_street_and_can_be_read_again_from_its_own_text(client):
    graded(client, CHECKED_DOWN)
    stored, whole = StoredHand.objects.get(), read_one(CHECKED_DOWN)
    assert (stored.hand, stored.original_text) == (whole, CHECKED_DOWN.strip())
    assert [len(street) for street in stored.hand.streets] == [3, 2, 2, 2]
    StoredHand.objects.update(text=stored.text.replace("QhQs", ""))
    call_command("reread", stdout=(said := io.StringIO()))
    assert (StoredHand.objects.get().hand, said.getvalue()) == (whole, "Hands that changed: 1.\n")
    (hand,) = client.post("/api/v1/histories/", {"text": CHECKED_DOWN}).json()["hands"]
    assert hand["river"] == [[2, "check", 0], [3, "check", 0]]


def test_only_new_hands_need_room_so_a_full_store_can_still_be_completed(client, settings):
    settings.HANDS_PER_VISITOR = 3
    upload(client)
    StoredHand.objects.update(original=None)
    assert says(upload(client, THREE + stars_hand(4)), "You have 3, and these are 1 more")
    assert StoredHand.objects.filter(original=None).count() == 3
    assert says(upload(client), "Completed 3 hands")


def test_hands_uploaded_again_while_signed_out_complete_the_accounts_on_signing_in(client):
    fields = {"username": "river", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/sign-up/", fields)
    graded(client)
    StoredHand.objects.update(original=None)
    before = list(RealDecision.objects.order_by("pk").values_list("pk", "cost"))
    upload(other := Client())
    other.post("/accounts/sign-in/", {"username": "river", "password": PASSWORD})
    grade_everything()
    assert "".join(each.original_text for each in StoredHand.objects.all()).count("Hand #") == 3
    assert list(RealDecision.objects.order_by("pk").values_list("pk", "cost")) == before


def test_a_hand_that_reads_differently_has_its_luck_worked_out_again(client):
    graded(client, CHECKED_DOWN)
    misread = StoredHand.objects.get().text.replace("QhQs", "")
    StoredHand.objects.update(text=misread, won=900, expected=100, luck=8)
    call_command("reread", stdout=io.StringIO())
    grade_everything()
    assert StoredHand.objects.values_list("won", "expected", "luck").get() == (None, None, None)
