import re

import pytest
from django.core.management import call_command
from django.forms import model_to_dict

from apps.icm.models import Example, ShippedExample
from apps.icm.presenters.examples import worked

ADD = "/admin/icm/example/add/"


def draft(**fields):
    spot = {"stacks": "6000,3500,2500,1500", "prizes": "50,30,20", "shover": "1", "caller": "2"}
    return Example(**{"title": "T", "slug": "t", "summary": "S", "pot": "300", **spot, **fields})


def test_the_examples_are_listed_with_both_prices(client):
    prices = re.findall(r"<strong>([\d.]+)%", client.get("/icm/examples/").text)
    assert " ".join(prices[:12]) == "71.6 47.9 64.9 47.2 48.7 45.5 55.9 48.5 48.5 48.5 48.2 48.2"
    assert len(prices) == 22


def test_each_has_a_page_with_its_figures_filled_in(client):
    for example in Example.objects.all():
        assert "{" not in worked(example).commentary
        assert "Change this spot" in client.get(example.get_absolute_url()).text


def test_aces_fold_in_the_satellite_even_against_any_two():
    report = worked(Example.objects.get(slug="satellite-fold-aces")).report
    assert (len(report.rows), report.asked.shoves.share, report.hands.under_icm) == (5, 1, [])


def test_edits_and_deletions_survive_and_an_upgrades_examples_arrive():
    Example.objects.filter(slug="heads-up").update(title="Ours")
    Example.objects.filter(slug__in=["winner-takes-all", "satellite-fold-aces"]).delete()
    ShippedExample.objects.filter(slug="satellite-fold-aces").delete()  # as if new in this release
    call_command("migrate", verbosity=0)
    titles = dict(Example.objects.values_list("slug", "title"))
    assert (titles["heads-up"], len(titles), "winner-takes-all" in titles) == ("Ours", 10, False)


def test_commentary_is_safe_and_computed():
    text = "**{needs}** {value:2} <script>x</script> [a](javascript:alert(1)) ![b](http://x/y.png)"
    page = worked(draft(commentary=text)).commentary
    assert "<strong>71.6%</strong> 27.46 &lt;script&gt;" in page
    assert 'href="javascript' not in page
    assert "<img" not in page


def test_placeholders_forgive_case_and_spaces():
    strict = "{needs} {needs_in_chips} {risk_premium} {chip_value:2} {equity:AKs}"
    loose = "{ Needs } {NEEDS IN CHIPS} {  risk-premium} {Chip value : 2 } {Equity:\u00a0aks}"
    assert worked(draft(commentary=loose)).commentary == worked(draft(commentary=strict)).commentary
    assert worked(draft(summary=loose)).summary == worked(draft(summary=strict)).summary


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("prizes", "20,50"),
        ("caller", "7"),
        ("range", "AAs"),
        ("commentary", "{nedds}"),
        ("summary", "{value:5}"),
    ],
)
def test_the_admin_refuses_what_the_calculator_would(admin_client, field, text):
    page = admin_client.post(ADD, model_to_dict(draft(**{field: text}), exclude=["id"]))
    assert list(page.context["adminform"].form.errors) == [field]


def test_the_admin_says_how_it_read_an_example(admin_client):
    fields = model_to_dict(draft(stacks="7000,3000"), exclude=["id"])
    assert "place 3" in admin_client.post(ADD, fields, follow=True).text


def test_an_example_has_the_calculators_notes_and_link(api):
    fields = {"stacks": "7000,3000", "prizes": "50,30,20", "shover": "1", "caller": "2"}
    example = worked(draft(**fields, pot="", range=""))
    assert "place 3" in example.notes[0]
    assert example.notes == api("icm", **fields)["notes"]
    assert example.report.address.link == "/icm/?stacks=7000,3000&prizes=50,30,20&shover=1&caller=2"


def test_only_editors_see_a_draft(client, admin_client):
    draft().save()
    assert client.get("/icm/examples/t/").status_code == 404
    assert "/icm/examples/t/" not in admin_client.get("/icm/examples/").text
    assert "This is a draft" in admin_client.get("/icm/examples/t/").text
