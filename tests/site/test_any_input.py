"""Whatever is sent, to whichever field: an answer or a clear 400."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.equity.forms import EquityForm, SpotForm
from apps.home.forms import HomeForm
from apps.icm.forms import DealForm, IcmForm
from apps.jobs.models import Job
from apps.postflop.forms.page import PostflopPageForm
from apps.postflop.forms.solver import PostflopForm
from apps.preflop.forms.solver import PreflopForm, SolverForm
from apps.pushfold.forms.charts import ChartsForm, DepthForm, SheetForm
from apps.pushfold.forms.heads_up import HeadsUpForm, NashForm
from apps.trainer.forms import DepthsDrillForm, LeakDrillForm, OwnTableDrillForm
from apps.web.ranges import PaintForm, RangeForm

TOOLS = {
    "equity/": (EquityForm, EquityForm.example),
    "spot/": (SpotForm, SpotForm.example),
    "icm/": (IcmForm, IcmForm.example),
    "icm/deal/": (DealForm, DealForm.example),
    "pushfold/": (HeadsUpForm, {"stack": 10}),
    "pushfold/nash/": (NashForm, {"stack": 10}),
    "pushfold/solver/": (SolverForm, {"stacks": "9,5,14", "prizes": "65,35", "lock1": ""}),
    "preflop/": (PreflopForm, {"stacks": "9,14", "lock-c": ""}),
    "postflop/": (PostflopForm, {**PostflopForm.example, "oop": "AA,33", "ip": "QQ"}),
    "pushfold/charts/": (ChartsForm, {"players": 3, "stack": 10}),
}
ENDPOINTS = {
    **{f"/{prefix}{path}": tool for path, tool in TOOLS.items() for prefix in ("", "api/v1/")},
    "/api/v1/range/": (RangeForm, {"r": "AA"}),
    "/range/paint/": (PaintForm, {"r": "AA", "hands": "KK", "percent": 50}),
    "/postflop/?positions": (PostflopPageForm, {"fill": "yes", "players": 2, "antes": "none"}),
    "/pushfold/10bb/": (DepthForm, {}),
    "/": (HomeForm, {"cards": "AhKd", "depth": 10}),
    "/pushfold/sheet/": (SheetForm, {"players": 2, "stack": 10}),
    "/trainer/": (DepthsDrillForm, {"stack": 10, "stacks": "", "source": ""}),
    "/trainer/?own": (OwnTableDrillForm, {"stacks": "9,5,14"}),
    "/trainer/?leak": (LeakDrillForm, {"source": "leak"}),
}
# These choose a part of the page's answer, which falls back to the usual part.
FALLING_BACK = {"decision", "seat", "against", "kind", "always", "never"}
AWKWARD = (
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "3",
        "0.5",
        "100",
        "-1",
        "1e15",
        "1e-12",
        "1e400",
        "nan",
        "0,0",
        "1,0",
    ),
    *(
        "1e15,1e-12",
        "1e-12,1e-12,1e-12",
        "1e15x3",
        "5%",
        "5bb",
        "$5",
        "1-100",
        ".-.",
        "2v1",
        "r2.5-a",
        "c-c",
        "all",
        "BB",
        "chips",
    ),
    *(
        "AA",
        "AA:0",
        "AA:1e-9",
        "AhKh",
        "random",
        "Ah7d2c",
        "9h8c2h3s4s",
        "review",
        "leak",
        "ev",
        "exact",
    ),
    *("\0", "²", "٣", "İ", "\u202e1", "<b>", "%", "a\nb", "9" * 5000, "1," * 3000),
)
TEXTS = (
    st.sampled_from(AWKWARD)
    | st.text("0123456789.,-x% \nAKshek:", max_size=8)
    | st.text(max_size=6)
)


@pytest.mark.parametrize("examples", [8, pytest.param(45, marks=pytest.mark.long)])
@pytest.mark.parametrize("path", ENDPOINTS)
def test_every_field(client, settings_without_a_rate_limit, dispatched, path, examples):
    form, usual = ENDPOINTS[path]
    names = sorted({*form.base_fields, *usual})
    assert client.get(path, usual, follow=True).status_code in (
        200,
        202,
    )  # or refusing all would pass
    Job.objects.stop()

    @settings(max_examples=examples)
    @given(st.dictionaries(st.sampled_from(names), TEXTS, min_size=1, max_size=2))
    def check(changed):
        if "p" in changed:
            changed["p"] = [changed["p"], "KK"]
        reply = client.get(path, {**usual, **changed})
        assert reply.status_code in (200, 202, 400) or (
            reply.status_code == 302 and "fill" in usual
        )
        if reply.status_code == 400 and reply["Content-Type"] == "application/json":
            assert all(
                len(text.split()) > 2 for texts in reply.json()["errors"].values() for text in texts
            )
        elif reply.status_code == 400:
            assert 'class="error"' in reply.text
        Job.objects.stop()

    check()


@pytest.mark.parametrize("path", TOOLS)
def test_nonsense_is_refused_under_the_name_of_its_field(
    client, settings_without_a_rate_limit, dispatched, path
):
    """An answer would mean that the field was silently ignored or misread."""
    form, usual = TOOLS[path]
    let_by = []
    for name in form.base_fields:
        nonsense = ["<z?>", "KK"] if name == "p" else "<z?>"
        reply = client.get(f"/api/v1/{path}", {**usual, name: nonsense})
        if reply.status_code != 400 or name not in reply.json()["errors"]:
            let_by.append(name)
    assert set(let_by) <= FALLING_BACK


@pytest.fixture
def settings_without_a_rate_limit(settings):
    settings.REQUESTS_PER_MINUTE = 0


@pytest.mark.parametrize("path", ["/accounts/sign-in/", "/accounts/sign-up/", "/trainer/start/"])
def test_every_posted_form(client, dispatched, path):
    for text in AWKWARD:
        fields = dict.fromkeys(("username", "password", "password1", "password2", "stop"), text)
        assert client.post(path, {**fields, "drill": f"stack={text}"}).status_code in (
            200,
            302,
            400,
        )


@pytest.mark.parametrize(
    ("tool", "fields", "said"),
    [
        ("range", {"r": "AA," * 900_000}, "64 KB"),
        ("equity", {"p": ["random"] * 900}, "2 to 10"),
        ("equity", {"p": ["AA", "KK"], "deals": "1e11"}, "10,000,000,000"),
        ("equity", {"p": ["random"] * 10, "method": "exact"}, "Simulate"),
        ("icm", {"stacks": "1x999999999", "prizes": "1"}, "20,000"),
        ("icm", {"stacks": "1," * 30_000, "prizes": "1"}, "20,000"),
        ("icm", {"stacks": "1x5000", "prizes": "1 5\n2-99999 1"}, "3,000"),
        ("pushfold/solver", {"stacks": "9x2000"}, "2 to 10"),
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(client, tool, fields, said):
    tracemalloc.start()
    try:
        reply = client.post(f"/api/v1/{tool}/", fields)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (reply.status_code, said in reply.text) == (400, True)
    assert peak < 40_000_000
