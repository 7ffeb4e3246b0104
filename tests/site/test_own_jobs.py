import html
import re

import pytest
from django.test import Client

from apps.jobs.models import Job

LONG = {"p": ["AA", "KK"], "method": "simulate", "deals": 5_000_000_000}

pytestmark = pytest.mark.usefixtures("dispatched")


def start(client, seed=0):
    return client.get("/equity/", {**LONG, "seed": seed}).context["answer"].job


def listed(client):
    return client.get("/jobs/").context["running"]


def test_a_refused_visitor_is_led_to_their_jobs_and_stops_one(client):
    jobs = [start(client, seed) for seed in range(3)]
    refusal = client.get("/equity/", {**LONG, "seed": 3})
    assert (refusal.status_code, 'href="/jobs/"' in refusal.text) == (429, True)
    assert listed(client) == jobs
    page = client.post("/jobs/", {"stop": jobs[1].pk}, follow=True)
    assert (page.context["running"], page.context["ended"]) == (jobs[::2], [jobs[1]])
    assert start(client, 3)


@pytest.mark.parametrize(
    ("path", "title"),
    [
        (
            "/equity/?p=AA&p=KK&method=simulate&deals=900000000",
            "Equity of AA against KK, 900,000,000 deals",
        ),
        (
            "/pushfold/charts/?players=8&stack=13.5",
            "Push/fold for 8 players with 13.5 bb, in chips",
        ),
        (
            "/postflop/?oop=99%2B&ip=JJ-22&b=Qs9d2c&pot=200&stack=400&bets=50&calculate",
            "Postflop on Qs9d2c, pot 200 with 400 behind",
        ),
    ],
)
def test_a_job_says_what_it_is_and_links_back_to_itself(client, path, title):
    job = client.get(path).context["answer"].job
    link = re.search(f'href="([^"]+)"[^>]*>{title}<', client.get("/jobs/").text)[1]
    assert client.get(html.unescape(link)).context["answer"].job == job


def test_a_drills_job_links_to_the_drill(client):
    client.post("/trainer/start/", {"drill": "players=8&stack=13.5"})
    assert [job.link for job in listed(client)] == ["/trainer/?players=8&stack=13.5"]


def test_a_huge_link_is_not_stored(client):
    client.post("/equity/", {**LONG, "p": ["AA," * 20_000, "KK"]})
    assert [job.link for job in listed(client)] == [""]


def test_nobody_sees_or_stops_anothers_job(client, api):
    job, stranger, cookieless = start(client), Client(), Client()
    own = start(stranger)
    api("equity", 202, **LONG)
    assert (listed(stranger), listed(cookieless)) == ([own], [])
    for other in (stranger, cookieless):
        other.post("/jobs/", {"stop": job.pk})
    assert listed(client) == [job]


def test_a_queued_job_shows_its_place_and_a_newcomer_goes_before_a_second_job(client):
    running, second, third = (start(client, seed) for seed in range(3))
    Job.objects.filter(pk=running.pk).update(state="running", progress=0.4)
    assert "1st in the queue" in client.get(f"/jobs/{second.pk}/progress/").text
    assert "1st in the queue" in Client().get("/equity/", LONG).text
    assert "3rd in the queue" in client.get(f"/jobs/{third.pk}/progress/").text
    shown = re.findall(r"\d+% done|\w+ in the queue", client.get("/jobs/").text)
    assert shown == ["40% done", "2nd in the queue", "3rd in the queue"]
