"""Flop reports on the page, in the API, as CSV and in the trainer."""

import csv
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from apps.jobs.models import Job, State
from apps.jobs.runner import run_job
from apps.reports.work import FLOP_REPORT
from apps.trainer.models import DrillTable, Round
from pokermath.cards.deck import cards_text
from pokermath.postflop.solver.iteration import solve_quickly

GAME = {
    **{"oop": "TT+,AQs+,87s", "ip": "JJ-77,AJs+,KQs", "pot": 100, "stack": 100},
    **{"bets": "none", "flop_bets": "50", "raises": "none", "add_allin": 0, "force_allin": 0},
}
PAGE, CSV = "/postflop/report/", "/postflop/report/flops.csv"
PRIZES = {"stack": "", "stacks": "100,300,120,80", "prizes": "$50,$30,$20"}


@pytest.mark.parametrize(
    "more",
    [{"method": "quick"}, {"method": "exact", "node": "x"}, PRIZES, {"lock-x": "random"}],
)
def test_each_flop_has_the_figures_of_its_own_solve(api, no_jobs, more):
    reply = api("postflop/report", **GAME | more, flops=2)
    weights = [flop["weight"] for flop in reply["flops"]]
    assert (len(weights), sum(weights)) == (2, pytest.approx(1))
    reached = [flop for flop in reply["flops"] if flop["reached"]]
    mean = sum(flop["weight"] * flop["players"][0]["ev"] for flop in reached)
    assert reply["players"][0]["ev"] == pytest.approx(mean)
    flop = reached[0]
    alone = api("postflop", **GAME | more, b=flop["board"])
    assert (alone["method"], alone["players"]) == (reply["method"], flop["players"])
    assert alone["actions"][0]["frequency"] == flop["actions"][0]["frequency"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"flops": 0}, "flops"),
        ({"flops": 1756}, "flops"),
        ({"node": "x-x"}, "node"),
        ({"sort": "luck"}, "sort"),
        ({"lock-x-x-2c-x": "AA"}, "lock-x-x-2c-x"),
        ({"oop": "AhAs", "ip": "AhKh"}, "ip"),
        ({"oop": "0%"}, "oop"),
    ],
)
def test_a_refusal_is_beside_its_field(refused, fields, field):
    assert list(refused("postflop/report", **GAME | fields)) == [field]


def test_a_report_past_the_time_limit_says_how_many_flops_fit(refused, settings):
    settings.JOB_SECONDS = 5
    assert "Ask for up to" in refused("postflop/report", **GAME, flops=1755)["flops"]


def test_a_running_report_fills_in_and_keeps_its_flops_when_stopped(client, dispatched):
    fields = GAME | {"flops": 9, "method": "quick"}
    assert 'hx-trigger="every 2s"' in client.get(PAGE, fields).text
    polling = {"HX-Request": "true", "HX-Target": "flop-report"}
    assert client.post(PAGE, fields, headers=polling).status_code == 204
    job = Job.objects.get()
    first = next(step.best for step in FLOP_REPORT.run(job.inputs) if step.best)
    Job.objects.update(state=State.RUNNING, result=FLOP_REPORT.pack(first))
    assert "on 1 of 9 flops" in client.post(PAGE, fields, headers=polling).text
    stopped = client.post(PAGE, fields | {"stop": job.pk}).text
    assert "Stopped" in stopped
    assert "on 1 of 9 flops" in stopped
    assert len(client.get(CSV, fields).text.splitlines()) == 2


def test_running_a_stopped_report_again_solves_only_the_rest(client, dispatched, monkeypatch):
    fields = GAME | {"flops": 3, "method": "quick"}
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    client.get(PAGE, fields)
    steps = [step.best for step in FLOP_REPORT.run(Job.objects.get().inputs) if step.best]
    Job.objects.update(state=State.STOPPED, result=FLOP_REPORT.pack(steps[0]))
    assert "on 1 of 3 flops" in client.post(PAGE, fields | {"calculate": ""}).text
    solver = Mock(wraps=solve_quickly)
    monkeypatch.setattr("apps.reports.work.solve_quickly", solver)
    run_job(dispatched.pop())
    assert solver.call_count == 2
    assert Job.objects.get(state=State.DONE).best == steps[-1]


def test_ranges_with_no_flop_yet_lead_to_their_report(client, follow, dispatched):
    question = client.get("/postflop/", GAME | PRIZES | {"opener": "co", "colour": "ev"})
    assert "for prize money" in question.text
    report = follow(question, "Report on many flops")
    assert report.context["asked"].solve.game.payouts.prizes == (50, 30, 20)
    assert not report.context["form"].general_notes


def test_the_shipped_reports_open_with_no_job(client):
    for _, link, _ in client.get(PAGE).context["shipped"]:
        page = client.get(link)
        assert "after a check, on 25 flops" in page.text
        assert [own for _, own, is_current in page.context["shipped"] if is_current] == [link]
    assert not Job.objects.exists()


def test_the_table_and_its_csv_are_sorted_alike(client, follow):
    def by_equity(page):
        column = next(each for each in page.context["page"].columns if each.key == "equity")
        return client.get(column.sorts.link)

    page = by_equity(client.get(PAGE))
    rows = list(csv.DictReader(follow(page, "CSV").text.splitlines()))
    equities = [float(row["ip_equity"]) for row in rows]
    assert equities == sorted(equities, reverse=True)
    assert sum(float(row["weight"]) for row in rows) == pytest.approx(1)
    boards = [row["board"] for row in rows]
    assert [cards_text(line.cards) for line in page.context["page"].lines] == boards
    turned = by_equity(page).context["page"].lines
    assert [cards_text(line.cards) for line in turned] == boards[::-1]


def test_every_decision_and_sort_can_be_shown(client):
    page = client.get(PAGE).context["page"]
    for preset in (*page.decision_switches, *(column.sorts for column in page.columns)):
        shown = client.get(preset.link).context["page"]
        assert all(sum(line.count for line in lines) == 25 for lines in shown.totals.values())


def test_a_solve_leads_to_its_report_and_a_row_leads_back(client, follow, no_jobs, monkeypatch):
    monkeypatch.setattr("apps.reports.templatetags.reports.USUAL_FLOPS", 4)
    solve = client.get("/postflop/", GAME | {"b": "Ks9s7s", "node": "x", "names": "BB,CO"})
    report = follow(solve, "See these ranges across the flops").context["page"]
    assert report.title == "CO after a check"
    line = report.lines[3]
    opened = client.get(line.link).context["report"]
    assert (opened.here.game.board, opened.ranges[1].ev) == (line.cards, line.figures[-2])


def test_the_trainer_deals_from_a_reports_flops(client, follow, dispatched, no_jobs):
    page = client.get(PAGE, GAME | {"flops": 3, "node": "x"})
    drill = follow(page, "Drill these flops")
    assert drill.context["title"].startswith("OOP or IP on 3 flops")
    while client.post("/trainer/start/", {"drill": drill.context["query"]}).status_code == 200:
        run_job(dispatched.pop())
    round, lines = Round.objects.get(), page.context["page"].lines
    tables = DrillTable.objects.filter(pk__in=[table for table, _, _ in round.targets])
    assert {each.inputs["b"] for each in tables} == {cards_text(line.cards) for line in lines}
    assert "flops=3" in urlsplit(round.link).query
    assert client.get(round.get_absolute_url()).context["round"].question
