"""Real hands: one pasted, a tournament stored, and the API."""

import csv
import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from apps.jobs.background import LANES
from apps.jobs.models import Job, State
from apps.jobs.runner import run_job
from apps.operations.pruning import prune
from apps.review import batch
from apps.review.models import Decision, StoredHand, Tournament
from apps.review.requests import Setup
from apps.review.work import TOURNAMENTS
from apps.trainer.models import DrillTable, Player, Review, Round
from tests.engine.hands import RAISE_THEN_FOLD, stars_hand
from tests.engine.test_histories import read_one, zipped
from tests.site.test_links import says
from tests.site.training import miss

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")

THREE = stars_hand(1) + stars_hand(2, "7h 2d", minute=1) + stars_hand(3, "Kh Kd", minute=2)
SUMMARY = "Tournament #8, Daily\nBuy-in: $5+$5+$1\n180 Players\nYou finished in 31st place.\n"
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
    return list(Decision.objects.order_by("hand", "move").values_list("cost", flat=True))


def test_one_pasted_hand_lands_on_its_last_decision_and_stores_nothing(client):
    page = client.post("/review/", {"text": RAISE_THEN_FOLD}, follow=True)
    (link, _), report = page.redirect_chain[0], page.context["report"]
    assert (report.shown.name, report.study.hand_name) == ("f-f-f-r2.2-f-a", "AKs")
    assert report.real_hand.verdict.cost > 3
    assert says(page, "You chose to <b>fold</b>")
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
    shown = [client.get(seat["link"]).context["asked"].shown.name for seat in page.context["seats"]]
    assert shown == ["start", "a"]


def test_a_tournament_is_graded_and_each_row_opens_on_the_same_figure(client):
    upload(client, THREE + RAISE_THEN_FOLD)
    grade_everything()
    assert not Job.objects.exists()
    assert set(Tournament.objects.values_list("grading", flat=True)) == {"done"}
    assert [cost > 0 for cost in costs()] == [True, False, True, False, True]
    for decision in Decision.objects.all():
        verdict = client.get(decision.link).context["report"].real_hand.verdict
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
    monkeypatch.setattr("apps.review.uploads.MOST_HANDS", 2)
    assert says(upload(client), "over 2 hands")
    assert not Player.objects.exists()


def test_hands_that_were_played_are_graded_first(client):
    upload(client, RAISE_THEN_FOLD.replace("#8", "#7").replace("13:00", "14:00") + THREE)
    player = Player.objects.get().pk
    for _ in range(2):  # one piece plans, and the next grades
        list(batch.do_piece(player, 0))
    assert Decision.objects.graded().get().played == "Raise 2.2"


def test_stop_and_resume(client):
    path = upload(client).context["tournament"].get_absolute_url()
    client.post(f"{path}act/", {"action": "stop"})
    grade_everything()
    assert not Decision.objects.graded().exists()
    client.post(f"{path}act/", {"action": "resume"}, follow=True)
    grade_everything()
    assert Decision.objects.graded().count() == 3


def test_a_visitors_long_job_goes_before_any_lane_and_lanes_count_against_nobody(
    client, api, monkeypatch
):
    upload(client)
    assert Job.objects.filter(is_background=True).count() == LANES
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    api("equity", 202, p=["AA", "KK"], method="simulate", deals=10**10)
    first, lane, *_ = Job.objects.in_line(is_long=True)
    assert not first.is_background
    monkeypatch.setattr("apps.jobs.runner._run", lambda *_: pytest.fail("a lane went first"))
    run_job(lane.pk)
    assert Job.objects.get(pk=lane.pk).state == State.QUEUED


@pytest.mark.parametrize("part", ["_graded", "_decisions_in"])
def test_a_fault_of_ours_holds_up_nothing_else_and_is_tried_again_later(client, monkeypatch, part):
    path = upload(client, stars_hand(cards="Kh Kd", tournament=9)).context["tournament"]
    upload(client, stars_hand(cards="7h 2d"))
    Tournament.objects.filter(pk=path.pk).update(created=timezone.now())  # so it goes first
    player, working = Player.objects.get().pk, getattr(batch, part)

    def faulty(*arguments):
        if "KhKd" in arguments or "KhKd" in getattr(arguments[0], "text", ""):
            raise ZeroDivisionError
        return working(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(batch, part, faulty)
        for _ in range(5):
            TOURNAMENTS.wake(player)
            grade_everything()
    assert (costs().count(0), Decision.objects.exclude(reason="").count()) == (1, 0)
    assert not batch.players_with_work()
    assert says(client.get(path.get_absolute_url()), "will be tried again")
    assert client.get("/healthz").json()["status"] == "degraded"
    for model in (Tournament, Decision):
        model.objects.exclude(retry_at=None).update(retry_at=timezone.now())
    TOURNAMENTS.wake(*batch.players_with_work())
    grade_everything()
    assert (Decision.objects.graded().count(), client.get("/healthz").status_code) == (2, 200)


def test_payouts_grade_it_again_in_money_and_are_remembered_by_name(client):
    path = graded(client)
    in_chips = costs()
    client.post(f"{path}payouts/", {"prizes": "$140;60"})
    grade_everything()
    assert costs() == pytest.approx([cost * 80 / 20 for cost in in_chips], rel=0.02)
    assert says(client.get(path), "graded in money")
    assert says(client.get("/review/"), f"<b>${sum(costs()):.2f}</b>")
    page = upload(client, stars_hand(8, tournament=9) + stars_hand(9, tournament=9))
    assert says(page, "from your last tournament of this name")


def test_several_tables_need_the_players_left_and_then_use_the_printed_bounties(client):
    path = graded(client, RAISE_THEN_FOLD) + "payouts/"
    fields = {"entrants": 180, "buy_in": "$5", "starting_stack": 500}
    assert says(client.post(path, fields), "say how many were left")
    client.post(path, {**fields, "left-50": "30"})
    grade_everything()
    decision = Decision.objects.mistakes().get()
    report = client.get(decision.link).context["report"]
    table = report.solved.table
    assert (len(table.field), sum(table.field + table.stacks)) == (24, pytest.approx(90_000))
    assert (table.bounties[-1], table.progressive, len(table.prizes)) == (10, 0.5, 27)
    assert report.real_hand.verdict.cost == decision.cost


def test_in_chips_printed_bounties_count_from_the_heros_starting_stack(client):
    graded(client, RAISE_THEN_FOLD)
    assert (
        client.get(Decision.objects.first().link).context["asked"].game.table.bounties[-1] == 2000
    )


def test_a_summary_gives_the_entrants_the_last_place_and_typical_payouts(client):
    upload(client, zipped(hands=RAISE_THEN_FOLD, summary=SUMMARY).getvalue())
    setup = Tournament.objects.get().setup
    assert (setup.left, sum(setup.prizes), setup.are_typical) == (
        (("50", 31),),
        pytest.approx(900),
        True,
    )


def test_players_left_fall_by_the_same_share_between_known_points():
    setup = Setup(entrants=400, left=(("c", 100), ("d", 90)))
    assert setup.players_left("abcde", lambda _: read_one(stars_hand())) == [400, 200, 100, 90, 90]


@pytest.mark.parametrize(
    ("first", "starting_stack", "left"),
    [
        (RAISE_THEN_FOLD, 0, 222),  # uneven stacks of 1,800 on average
        (stars_hand(), 200, 400),  # even ones, but five times the start's
        (stars_hand(), 1000, 1000),
    ],
)
def test_the_entrants_are_all_left_only_in_a_hand_that_looks_like_the_start(
    first, starting_stack, left
):
    later = stars_hand().replace("(1000 in", "(4000 in").replace(" and is all-in", "")
    hands = {"a": read_one(first), "b": read_one(later)}
    setup = Setup(entrants=1000, left=(("b", 100),), starting_stack=starting_stack)
    assert setup.players_left("ab", hands.get) == [left, 100]


def payouts_of(client, text=RAISE_THEN_FOLD):
    return upload(client, text).context["tournament"].get_absolute_url() + "payouts/"


def save(client, path, **changes):
    """As the page would, with whatever it already shows."""
    shown = client.get(path).context["form"].query.dict()
    return client.post(path, shown | changes, follow=True)


def error_at(page, name):
    return page.context["form"].errors[name][0]


def newest_setup():
    return Tournament.objects.latest("created").setup


@pytest.mark.parametrize(("left", "is_ready"), [(15, False), (2, True)])
def test_remembered_payouts_keep_whether_there_were_other_tables(client, left, is_ready):
    save(client, payouts_of(client, THREE), prizes="$40;30;20;10", **{"left-3": left})
    for number in (8, 9):  # the second remembers from the first
        path = payouts_of(client, stars_hand(tournament=number))
        assert (len(newest_setup().prizes), newest_setup().is_in_money) == (4, is_ready)
    assert says(save(client, path), "say how many were left") != is_ready
    save(client, path, tables="")
    assert newest_setup().is_in_money


def test_a_summary_replaces_payouts_remembered_from_a_field_of_another_size(client):
    save(client, payouts_of(client, THREE), prizes="$40;20", entrants=6)
    upload(client, stars_hand(tournament=8) + SUMMARY)
    assert (sum(newest_setup().prizes), newest_setup().are_typical) == (pytest.approx(900), True)


@pytest.mark.parametrize("prizes", ["50,30,20", "50%;30%;20%"])
def test_percentages_beside_bounties_need_the_pool(client, prizes):
    path = payouts_of(client)
    assert "percentages" in error_at(save(client, path, prizes=prizes), "prizes")
    assert says(save(client, path, prizes=prizes, entrants=6, buy_in=5), "percentages of $30")
    assert (newest_setup().prizes, newest_setup().currency) == ((15, 9, 6), "$")


@pytest.mark.parametrize(
    ("fields", "name", "said"),
    [
        ({"prizes": "65,35", "bounty": "$5"}, "prizes", "percentages"),
        ({"entrants": 6, "bounty": "$5"}, "buy_in", "typical payouts need this"),
        ({"prizes": "$65;35", "bounty": "€5"}, "bounty", "payouts are in $"),
        ({"prizes": "65,35", "entrants": 6, "buy_in": "5%"}, "buy_in", "amount of money"),
        ({"prizes": "$5;4;3;2", "entrants": 3}, "prizes", "4 paid places for only 3"),
        ({"text": SUMMARY}, "text", "of tournament 8, and this is 7"),
    ],
)
def test_payouts_that_cant_be_right_are_refused_beside_their_field(client, fields, name, said):
    page = save(client, payouts_of(client, THREE), **fields)
    assert said in error_at(page, name)
    assert (page.context["form"][name].value() or "") == str(fields.get(name, ""))
    assert not newest_setup().prizes


def test_the_page_says_whether_the_bounties_count(client):
    path = payouts_of(client)
    assert says(save(client, path, prizes="$20;10"), "The bounties count with the prizes")
    page = save(client, path, prizes="€20;10")
    assert says(page, "<b>aren't counted</b>, because")
    assert not says(page, "The bounties count")
    assert not says(save(client, path, prizes="", starting_stack=20), "The bounties count")


def test_typical_payouts_follow_the_entrants_when_edited(client):
    path = payouts_of(client)
    save(client, path, entrants=1000, buy_in="$10", **{"left-50": 14})
    assert client.get(path).context["form"]["prizes"].value() == ""
    save(client, path, entrants=100)
    setup = newest_setup()
    assert (len(setup.prizes), sum(setup.prizes)) == (15, pytest.approx(1000))
    assert (setup.are_typical, setup.currency) == (True, "$")


def test_only_what_the_player_typed_gets_a_note(client):
    path = payouts_of(client)
    typed = save(client, path, prizes="$90;5x30", entrants=900, **{"left-50": 40})
    assert says(typed, "was read as 30 paid places")
    assert not client.get(path).context["form"].notes
    assert not list(save(client, path, **{"left-50": 35}).context["messages"])


def test_each_summary_in_a_file_of_hands_goes_to_its_own_tournament(client):
    other = SUMMARY.replace("#8", "#7").replace("180", "45")
    upload(client, other + THREE + RAISE_THEN_FOLD + SUMMARY)
    entrants = {each.number: each.setup.entrants for each in Tournament.objects.all()}
    assert entrants == {"7": 45, "8": 180}
    path = Tournament.objects.get(number="7").get_absolute_url() + "payouts/"
    save(client, path, text=other.replace("45", "90") + SUMMARY)
    assert Tournament.objects.get(number="7").setup.entrants == 90


def test_with_no_mistakes_no_drill_starts_and_deleting_says_what_stays(client):
    client.post(f"{graded(client)}act/", {"action": "drill"})
    Round.objects.all().delete()
    faultless = graded(client, stars_hand(cards="7h 2d", tournament=9))
    page = client.post(f"{faultless}act/", {"action": "drill"}, follow=True)
    assert says(page, "no mistakes to drill.")
    assert (Round.objects.count(), Review.objects.count()) == (0, 2)
    for each in (page, client.get("/review/")):
        assert says(each, "stay in the trainer's review")


@pytest.mark.parametrize(("stack", "is_deep"), [(4000, False), (4100, True)])
def test_a_pasted_hand_that_is_too_deep_to_grade_has_a_warning(client, stack, is_deep):
    text = stars_hand(cards="Ah Ad").replace("900 to 1000", f"{stack - 100} to {stack}")
    page = client.post("/review/", {"text": text.replace("(1000 in", f"({stack} in")}, follow=True)
    assert page.context["report"].real_hand.verdict.cost
    assert (says(page, "over 40 bb deep"), says(page, "cost <b>roughly")) == (is_deep, is_deep)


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
    assert [review.hand for review in Review.objects.due()] == ["KK", "AJo"]
    assert Round.objects.count() == 1
    long_ago = timezone.now() - timedelta(days=30)
    Round.objects.update(created=long_ago)
    Player.objects.update(created=long_ago)
    DrillTable.objects.update(started=long_ago)
    prune()
    assert (Review.objects.count(), StoredHand.objects.count()) == (2, 3)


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
    assert (page.context["report"].hand_count, Decision.objects.graded().count()) == (4, 4)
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
    assert client.get(folded["link"]).context["report"].real_hand.verdict.cost == folded["cost"]
    assert not Player.objects.exists()
    assert "Elm" not in str(Job.objects.get().inputs)
