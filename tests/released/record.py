"""Uses a release as a player would, and keeps its database and its replies as a fixture.

    python -m tests.released.record CHECKOUT FOLDER

A release is recorded once. Its folder is never made again, since the point is that it is old.
"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.live.visitor import Visitor
from tests.programs import Site

ACCOUNT = {"username": "river", "password": "flop-turn-99"}
SECRET_KEY = "only-for-the-released-fixtures"
DRILLS = {
    "heads-up": "stack=8-12&ante=0.125",
    "shipped": "players=6&stack=10&bb_ante=1",
    "custom": "stacks=9,5,14,7&prizes=50,30,20&ante=0.1",
    "locked": "stacks=4000,2400,3200&sb=200&bb=400&bb_ante=400&lock1=22%2B,A2s%2B,KJo:0.5",
    "short": "stacks=10,0.8,10,0.4",
}
CALL = {"stacks": "6000,3500,2500,1500", "prizes": "50,30,20"}
RIVER = {"oop": "AA,33", "ip": "QQ", "b": "Ks9d7c4h2s", "pot": 100, "stack": 100, "bets": 100}
QUESTIONS = [
    ("equity", {"p": ["JhTh", "AsKd"], "b": "9h8c2h"}),
    ("equity", {"p": ["QQ+,AK", "20%"]}),
    ("equity", {"p": ["AA", "20%", "random"], "method": "simulate", "deals": 20000, "seed": 3}),
    ("range", {"r": "AA, KK, [50]AKs[/50]", "b": "Ah7d2c"}),
    ("hands", {}),
    ("spot", {"hand": "AhQd", "range": "22+,A2s+", "pot": 3800, "call": 3500}),
    ("spot", {"hand": "AKo", "range": "AK", "fold": 27, "win": 38, "lose": 0}),
    ("icm", {**CALL, "shover": 1, "caller": 2, "pot": 300}),
    ("icm", {"stacks": "30000x60", "prizes": "50,30,20"}),
    ("icm/deal", {**CALL, "keep": 5, "round": 0.5}),
    ("pushfold", {"stack": 10}),
    ("pushfold", {"stack": 1.5, "bb_ante": 1}),
    ("pushfold/nash", {"ante": 0.125}),
    ("pushfold/solver", {**CALL, "sb": 200, "bb": 400, "ante": 50}),
    ("pushfold/solver", {"stacks": "10,10", "lock1": "random"}),
    ("pushfold/solver", {"stacks": "0.8,10,10"}),
    ("pushfold/solver", {"stacks": "10,10,0.4", "prizes": "50,30,20", "field": "5"}),
    ("pushfold/charts", {"players": 3, "stack": 10}),
    ("postflop", {**RIVER, "raises": "none"}),
    ("equity", {"p": ["AsAh", "AsKd"]}),
    ("icm", {**CALL, "prizes": "20,30"}),
    ("pushfold/solver", {"stacks": "10,10", "lock5": "AA"}),
]
JOBS = [
    ("equity", {"p": ["T9s", "20%"], "method": "simulate", "deals": 40_000_000}),
    ("pushfold/solver", {"stacks": "9,5,14,7,11,6,8", "bb_ante": 1, "lock1": "TT+,AQ+"}),
    ("postflop", {**RIVER, "oop": "99+,AJs+", "ip": "QQ-22,ATs+", "b": "QhTh7s", "stack": 400}),
]
EDITS = (
    "Example.objects.filter(slug='winner-takes-all').delete(); "
    "Example.objects.filter(slug='heads-up').update(title='Our own heads-up', pot='450')"
)


def play(visitor, drill, hands):
    """Folds and plays in turn, and leaves the round where it stands."""
    visitor.start(drill)
    for number in range(1, hands + 1):
        choice = {"choice": ("fold", "play")[number % 2], "number": number}
        if 'value="next"' in visitor.open(visitor.path, choice, live=True):
            visitor.open(visitor.path, {"choice": "next"}, live=True)
    return visitor.path


def train(visitor):
    finished = {name: play(visitor, f"{drill}&length=10", 10) for name, drill in DRILLS.items()}
    left_open = {name: play(visitor, drill, 3) for name, drill in DRILLS.items()}
    return {"finished": finished, "open": left_open}


def what_is_kept(visitor):
    due = re.search(r"Review (\d+) missed", visitor.open("/trainer/progress/"))[1]
    return {
        "due": int(due),
        "history": visitor.open("/trainer/history.csv"),
        "cookies": {cookie.name: cookie.value for cookie in visitor.cookies},
    }


def ask(site, tool, fields):
    status, _, body = site.request(f"/api/v1/{tool}/", **fields)
    return {"tool": tool, "fields": fields, "status": status, "reply": json.loads(body)}


def use(site):
    member, guest = Visitor(site.url), Visitor(site.url)
    rounds = {"member": train(member), "guest": train(guest)}
    passwords = dict.fromkeys(("password1", "password2"), ACCOUNT["password"])
    member.open("/accounts/sign-up/", {"username": ACCOUNT["username"], **passwords})
    jobs = [ask(site, *job)["reply"]["job"] for job in JOBS]
    return {
        "visitors": {
            name: rounds[name] | what_is_kept(visitor)
            for name, visitor in (("member", member), ("guest", guest))
        },
        "questions": [ask(site, *question) for question in QUESTIONS],
        "jobs": {url: site.job_when(url, lambda job: job["state"] == "done") for url in jobs},
        "sitemap": re.findall(f"<loc>{site.url}(.*?)</loc>", site.request("/sitemap.xml")[2]),
    }


def main(checkout, folder, use=use, edits=EDITS):
    command = [sys.executable, checkout / "manage.py"]
    with tempfile.TemporaryDirectory() as data:
        env = {"POKERWEB_SECRET_KEY": SECRET_KEY, "POKERWEB_REQUESTS_PER_MINUTE": "0"}
        with Site(data, [*command, "serve", "--port", 0], **env) as site:
            environment = {**os.environ, **site.env}
            subprocess.run([*command, "shell", "-c", edits], env=environment, check=True)
            replies = use(site)
        backup = [*command, "backup", folder / "backup.jsonl.gz"]
        subprocess.run(backup, env=environment, check=True)
        with closing(sqlite3.connect(f"{data}/db.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{data}/copy"])
        (folder / "db.sqlite3.gz").write_bytes(gzip.compress(Path(data, "copy").read_bytes()))
    (folder / "replies.json.gz").write_bytes(gzip.compress(json.dumps(replies).encode()))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
