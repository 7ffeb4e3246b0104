"""A refusal costs little. These count the work; benchmarks/refusals.py times it."""

from unittest.mock import Mock

import pytest

from apps.jobs.models import Job
from pokermath import read_range
from pokermath.cards.combos import COMBO_NAMES
from pokermath.postflop.tree import nodes as tree
from pokermath.ranges import hands

FULL_FIELD = "AA:0.5," * 9000
LOCKS = {"stacks": "9x9", **{f"lock{seat}": FULL_FIELD for seat in range(46)}}


@pytest.fixture
def calls_of(monkeypatch):
    def watch(module, name):
        monkeypatch.setattr(module, name, watched := Mock(wraps=getattr(module, name)))
        return watched

    return watch


def test_an_oversized_tree_and_its_cuts_are_counted_but_not_built(refused, calls_of):
    nodes, decisions = calls_of(tree, "Node"), calls_of(tree, "_amounts")
    flop = {"oop": "AA", "ip": "KK", "b": "Qh7d2c", "pot": 100}
    assert "It fits with" in refused("postflop", **flop, stack=10**9, bets="10,20,33")["bets"]
    assert nodes.call_count == 0
    assert decisions.call_count < 15_000


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        ("pushfold/solver", LOCKS),
        ("equity", {"p": [FULL_FIELD] * 10}),
        ("equity", {"p": ["AA\u3001" * 8000] * 3}),
        ("equity", {"p": ["[5][/5]" * 6000] * 2}),
    ],
)
def test_ranges_that_are_too_much_together_arent_read(client, monkeypatch, tool, fields):
    monkeypatch.setattr("apps.web.fields.read_range", reader := Mock(wraps=read_range))
    reply = client.post(f"/api/v1/{tool}/", fields)
    assert (reply.status_code, "at most 22,000 entries" in reply.text) == (400, True)
    assert reader.call_count == 0


def test_ten_ranges_may_each_weight_every_combo(client):
    every_combo = ",".join(f"{name}:0.{'3' * 40}" for name in COMBO_NAMES)
    assert client.post("/api/v1/equity/", {"p": [every_combo] * 10, "deals": 10}).status_code == 200


def test_a_huge_refused_form_is_sent_back_only_once(client):
    page = client.post("/pushfold/solver/", LOCKS)
    assert page.status_code == 400
    assert len(page.content) < 1.2 * 46 * len(FULL_FIELD)


def test_shares_of_the_same_size_are_looked_up_once(calls_of):
    looked_up = calls_of(hands, "top_classes")
    held = read_range(",".join(f"20.000{number}%" for number in range(200))).range
    assert held == read_range("20%").range
    assert looked_up.call_count <= 1


def test_a_nul_in_a_fields_name_isnt_stored_with_a_job(client, dispatched):
    fields = {"p": ["AA", "KK"], "method": "simulate", "deals": 10**9, "a\0b": 1}
    assert client.get("/api/v1/equity/", fields).status_code == 202
    assert "“a\ufffdb”" in Job.objects.get().notes[0]
