"""A tournament's grading, with real servers and workers that are killed."""

import json
import re
from collections import Counter
from http.client import HTTPConnection

import pytest

from tests.engine.hands import RAISE_THEN_FOLD, stars_hand
from tests.live.visitor import Visitor
from tests.programs import POKERWEB, Redis, Site, migrated_postgres, wait_for

FOUR_SEATS = re.sub(r".*\b(Fir|Yew)\b.*\n", "", RAISE_THEN_FOLD)  # still slow enough to interrupt
HANDS = "".join(
    FOUR_SEATS.replace("#50", f"#{number}").replace("(2500 in", f"({2500 + number} in")
    for number in range(1, 9)
)
QUICK_TO_NOTICE = {"POKERWEB_JOB_SILENCE_SECONDS": "2"}


def upload(site):
    visitor = Visitor(site.url)
    visitor.open("/review/")
    visitor.open("/review/", {"text": HANDS})
    return visitor


def states(visitor):
    """From the export, which unlike the tournament's page revives nothing."""
    rows = [
        line for line in visitor.open("/review/hands.csv").splitlines()[1:] if "/preflop/" in line
    ]
    return Counter("waiting" if re.search(r',,,,,,"?/preflop/', row) else "graded" for row in rows)


def graded_in(*outputs):
    return Counter(re.findall(r"Hand (\d+) is graded", "".join(outputs)))


@pytest.mark.long
def test_a_killed_workers_batch_is_finished_by_others_with_no_grade_lost_or_repeated(tmp_path):
    with Redis() as redis:
        env = {"REDIS_URL": redis.url, "DATABASE_URL": migrated_postgres(), **QUICK_TO_NOTICE}
        with Site(tmp_path, **env) as site:
            with site.worker() as killed:
                visitor = upload(site)
                wait_for(lambda: len(graded_in(killed.output())) >= 2)
                before = killed.output()
            at_the_kill = states(visitor)
            assert at_the_kill["waiting"] > 4
            with site.worker() as one, site.worker() as another:
                wait_for(lambda: not states(visitor)["waiting"], 200)
                wait_for(
                    lambda: (
                        len(graded_in(one.output(), another.output()))
                        >= at_the_kill["waiting"] // 2
                    )
                )
                assert set(graded_in(before, one.output(), another.output()).values()) == {1}
            assert states(visitor) == {"graded": at_the_kill.total()}


@pytest.mark.long
def test_a_worker_whose_processes_are_killed_carries_on_with_the_page_closed(tmp_path):
    with Redis() as redis:
        env = {"REDIS_URL": redis.url, "DATABASE_URL": migrated_postgres(), **QUICK_TO_NOTICE}
        with Site(tmp_path, **env) as site, site.worker() as worker:
            visitor = upload(site)
            wait_for(lambda: graded_in(worker.output()))
            for child in worker.family()[1:]:
                child.kill()
            at_the_kill = states(visitor)
            assert at_the_kill["waiting"]
            wait_for(lambda: not states(visitor)["waiting"], 200)
            assert states(visitor) == {"graded": at_the_kill.total()}


@pytest.mark.long
def test_a_killed_server_carries_on_with_the_page_closed(tmp_path):
    with Site(tmp_path, **QUICK_TO_NOTICE) as site:
        visitor = upload(site)
        at_the_kill = wait_for(lambda: (found := states(visitor))["graded"] and found)
        assert at_the_kill["waiting"]
    with Site(tmp_path, **QUICK_TO_NOTICE) as site:
        visitor = Visitor(site.url, visitor.cookies)
        wait_for(lambda: not states(visitor)["waiting"], 200)
        assert states(visitor) == {"graded": at_the_kill.total()}


@pytest.mark.long
def test_many_waiting_tournaments_are_all_graded_on_sqlite(tmp_path):
    hands = (stars_hand(number, tournament=each) for each in range(45) for number in range(3))
    with Site(tmp_path) as site:
        visitor = Visitor(site.url)
        visitor.open("/review/")
        visitor.open("/review/", {"text": "".join(hands)})
        wait_for(lambda: states(visitor) == {"graded": 135}, 100)
        assert "locked" not in site.output()


@pytest.mark.long
def test_many_files_need_few_descriptors_and_a_huge_upload_gets_its_reason(tmp_path):
    part = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%b\r\n'
    files = b"".join(part % (stars_hand(number).encode() + b"\n" * 9000) for number in range(300))
    limited = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *POKERWEB, "serve", "--port", 0]
    with Site(tmp_path, limited) as site:

        def send(body, length):
            connection = HTTPConnection(site.url.removeprefix("http://"))
            headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": length}
            connection.request("POST", "/api/v1/histories/", body, headers)
            return json.load(connection.getresponse())

        assert len(send(files + b"--x--\r\n", len(files) + 7)["hands"]) == 300
        assert "That is 300.0 MB. Send at most 50" in str(send(b"", 300 * 2**20)["errors"])


@pytest.mark.long
def test_two_workers_share_a_flop_report_and_give_the_answer_of_one(tmp_path):
    fields = {"oop": "20%", "ip": "15%", "pot": 55, "stack": 228, "bets": 75, "raises": 60}
    env = {"DATABASE_URL": migrated_postgres()}
    with (
        Redis() as redis,
        Site(tmp_path, REDIS_URL=redis.url, **env) as site,
        site.worker() as first,
        site.worker() as second,
    ):
        wait_for(lambda: site.api("/healthz")["workers"] == 2)
        job = site.api("/api/v1/postflop/report/", **fields, flops=10)["job"]
        flops = site.job_when(job, lambda each: each["state"] == "done")["result"]["flops"]
        assert re.search(r"shared-flop job \S+ is done", first.output() + second.output())
        alone = site.api("/api/v1/postflop/", **fields, b=flops[-1]["board"], method="quick")
        alone = site.job_when(alone["job"], lambda each: each["state"] == "done")["result"]
    assert (len(flops), flops[-1]["players"]) == (10, alone["players"])
