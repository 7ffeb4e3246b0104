"""Large uploads as jobs, and `pokerweb import`."""

import io
import os
import zlib

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.hands.counting import stakes_label
from apps.hands.folders import Reader
from apps.hands.models import HandFacts, Import, ImportPart, StoredHand, Tournament
from apps.jobs.dispatch import tend_all
from apps.jobs.models import Job
from apps.jobs.runner import run_job
from apps.review.batch import work_left
from apps.review.views.imports import import_under_way
from pokermath.histories.hand import Event
from pokermath.histories.reading import pieces_of, summaries_in
from pokermath.histories.summaries import after_summary
from tests.engine.hands import bust_hand, stars_hand, stars_summary, zipped
from tests.engine.test_facts import SUMMARIES
from tests.site.reviewing import THREE, upload

SEVEN = "".join(stars_hand(number, "7h 2d") for number in range(1, 8))


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr("apps.hands.importing.PART", 3)
    monkeypatch.setattr("apps.review.views.start._MOST_AT_ONCE", 3)


def run_imports():
    while job := Job.objects.unfinished().filter(kind="imports").first():
        run_job(job.pk)


def test_a_large_upload_is_a_job_that_carries_on_when_its_jobs_are_lost(client, small_parts):
    page = upload(client, stars_summary() + SEVEN + stars_hand(8)[:-90])
    assert ("0 of 8 hands are imported" in page.text, ImportPart.objects.count()) == (True, 4)
    assert "0 of 8" in client.get("/review/import/", headers={"HX-Request": "true"}).text
    Job.objects.all().delete()
    tend_all()
    run_imports()
    assert client.get("/review/import/", headers={"HX-Request": "true"})["HX-Refresh"]
    assert "Added 7 hands. Skipped 1 hand" in client.get("/review/").text
    assert (HandFacts.objects.count(), Import.objects.exists()) == (7, False)
    assert Tournament.objects.get().printed_facts.entrants.value == 180


def test_a_folder_in_parts_waits_for_its_last_so_that_summaries_find_their_hands(client):
    client.post("/review/", {"text": stars_summary(), "part": "more"})
    tend_all()
    assert not Job.objects.exists()
    client.post("/review/", {"text": THREE, "part": "last"})
    run_imports()
    assert Tournament.objects.get().printed_facts.entrants.value == 180


def test_a_job_stops_at_the_quota_and_says_so(client, small_parts, settings):
    settings.HANDS_PER_VISITOR = 7
    upload(client, stars_hand(50, tournament=9) + stars_hand(51, tournament=9))
    upload(client, SEVEN)
    assert "Send fewer hands" in upload(client, SEVEN).text
    assert not list(work_left(Import.objects.get().player_id))  # grading waits for the import
    run_imports()
    assert "Added 3 hands. The import stopped there." in client.get("/review/").text


def test_an_import_can_be_stopped(client, small_parts):
    upload(client, SEVEN)
    assert "was stopped" in client.post("/review/import/", follow=True).text
    run_imports()
    assert not StoredHand.objects.exists()


def test_the_last_tournament_played_is_graded_first(client):
    days = {5: "2026/03/21", 6: "2026/03/25", 7: "2026/03/19"}
    upload(
        client,
        "".join(stars_hand(n, tournament=n).replace("2026/03/20", d) for n, d in days.items()),
    )
    order = [each["tournament"] for each in work_left(Tournament.objects.first().player_id)]
    assert [Tournament.objects.get(pk=pk).number for pk in order] == ["6", "5", "7"]


@pytest.fixture
def command(monkeypatch):
    User.objects.create(username="Ash")
    monkeypatch.setattr("apps.hands.management.commands.import.call_command", lambda *_, **__: None)

    def run(*paths, user="ash"):
        call_command("import", *paths, user=user, stdout=(said := io.StringIO()), stderr=said)
        return said.getvalue()

    return run


def test_the_command_reads_folders_and_zips_and_adds_nothing_twice(command, tmp_path, small_parts):
    (tmp_path / "March").mkdir()
    (tmp_path / "0 summary.txt").write_text(stars_summary())
    (tmp_path / "March" / "one.TXT").write_text(SEVEN, "utf-16")
    (tmp_path / "two.zip").write_bytes(zipped(hands=stars_hand(9, tournament=9)).getvalue())
    (tmp_path / "bad.zip").write_bytes(b"not a zip")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG")
    said = command(tmp_path)
    assert "Added 8 hands from 2 tournaments. No hands were found in “bad.zip”." in said
    assert Tournament.objects.get(number="7").printed_facts.entrants.value == 180
    assert command(tmp_path).startswith("You already had 8 hands.")


def test_the_command_names_what_is_missing(command, tmp_path):
    with pytest.raises(CommandError, match="no account called elm"):
        command(tmp_path, user="elm")
    with pytest.raises(CommandError, match="no file or folder"):
        command(tmp_path / "nowhere")


def test_wherever_a_hand_is_cut_it_ends_up_stored_once_and_whole(command, tmp_path):
    file, whole = tmp_path / "hands.txt", stars_hand() + bust_hand()
    for cut in range(len(stars_hand()) + 10, len(whole), 23):
        file.write_text(whole[:cut])
        command(file)
    file.write_text(whole)
    command(file)
    last = StoredHand.objects.last()
    assert (HandFacts.objects.count(), last.original_text) == (2, bust_hand().strip())


def test_a_watcher_reads_on_from_its_last_hand_and_holds_back_half_of_one(tmp_path):
    file, reader = tmp_path / "hands.txt", Reader(is_watching=True)

    def new_after(text):
        file.write_text(text)
        return [each.number for each in reader.new_in(file)]

    assert new_after(THREE[:-100]) == ["1", "2"]
    assert new_after(THREE + stars_hand(4)) == ["3", "4"]
    assert new_after(stars_hand(8)) == ["8"]  # the file was replaced


def test_a_watcher_leaves_the_first_letters_of_the_next_hand_out_of_the_last(tmp_path):
    (file := tmp_path / "hands.txt").write_text(stars_hand(1) + "\n\nPokerStars Ha")
    (piece,) = Reader(is_watching=True).new_in(file)
    assert piece.text.strip() == stars_hand(1).strip()


@pytest.mark.parametrize(
    ("room", "name", "text", "price"),
    [
        ("888", "$8 + $0.80", "Tournament #1 $8 + $0.80 - Table #2 6 Max", "$8.80"),
        ("888", "3 $ + 0,30 $", "Tournament #1 3 $ + 0,30 $ - Table #2", "$3.30"),
        ("partypoker", "$50,000 Gtd", "NL Texas Hold'em $ 109 USD Buy-in Trny:1", "$109"),
        ("partypoker", "SNG $1.8 + $0.2", "(SNG Tournament #1) (Buyin $1.8 + $0.2) - Thu", "$2"),
        ("winamax", "Night", 'Tournament "Night" buyIn: 9€ + 1€ level: 2 - HandId', "€10"),
        ("winamax", "Night", 'Tournament "Night" buyIn: Ticket only level: 2', ""),
        ("ipoker", "$900 GP", "<buyin>$2+$0.20</buyin><totalbuyin>$6.20</totalbuyin>", "$2.20"),
        ("ipoker", "Mini", "<buyin>Pts 20+Pts 0</buyin><totalbuyin>£1</totalbuyin>", "£1"),
        ("ignition", "Turbo", "Table Info: Version: 1, Buyin: $20+$2, TableType: MTT", "$22"),
        ("ggpoker", "Daily $25", "", "$25"),
    ],
)
def test_a_buy_in_is_the_whole_price_and_not_its_fee_or_the_guarantee(room, name, text, price):
    assert stakes_label(Event(room, "1", name), text) == price


def test_a_bounty_alone_is_no_price_and_a_stated_fee_is_part_of_one():
    assert stakes_label(Event("ignition", "1", "Turbo", "$", bounty=2), "") == ""
    assert stakes_label(Event("ohh", "1", "Night", "$", buy_in=20), '"fee_amount": 2,') == "$22"


def test_an_import_that_gains_parts_as_it_ends_is_kept(client, small_parts, monkeypatch, rf):
    upload(client, SEVEN)
    answers = iter([False, True])  # the parts are queued between the two looks
    monkeypatch.setattr("django.db.models.QuerySet.exists", lambda _: next(answers))
    whole = Import.objects.get()
    assert import_under_way(rf.get("/"), whole.player_id) == whole


def test_a_hands_last_words_are_added_even_if_it_packs_no_larger(command, tmp_path):
    file, whole = tmp_path / "hands.txt", stars_hand().strip() + "\nSeat 2: Hero (1000 in chips)"
    cuts = (whole[:-cut].strip() for cut in range(1, 20))
    size = len(zlib.compress(whole.encode()))
    for text in (next(each for each in cuts if len(zlib.compress(each.encode())) == size), whole):
        file.write_text(text)
        command(file)
    assert StoredHand.objects.get().original_text == whole


def test_deleting_a_history_takes_one_tournament_at_a_time(client):
    upload(
        client,
        THREE + THREE.replace("Tournament #", "Tournament #9"),
    )
    assert Tournament.objects.count() == 2
    with CaptureQueriesContext(connection) as queries:
        client.post("/trainer/history/delete/", {"account": ""})
    assert sum('DELETE FROM "review_storedhand"' in each["sql"] for each in queries) == 2
    assert not StoredHand.objects.exists()


@pytest.mark.parametrize("text", [text for text, _ in SUMMARIES])
def test_watching_a_summary_as_it_is_written_leaves_no_false_fact(tmp_path, text):
    file, whole = tmp_path / "summary.txt", summaries_in(pieces_of(text))
    for end in range(min(len(text), 300)):
        file.write_text(text[:end])
        for key, early in summaries_in(Reader(is_watching=True).new_in(file)).items():
            assert after_summary(early, whole[key]) == whole[key], text[:end]


def test_a_summary_that_ends_in_a_figure_is_read_once_its_file_is_still(tmp_path):
    file, reader = tmp_path / "summary.txt", Reader(is_watching=True)
    file.write_text(
        "Tournament #42, Daily, Hold'em No Limit\n900 Players\nTotal Prize Pool: $10,800"
    )
    assert (list(reader.new_in(file)), reader.unsettled) == ([], {file})
    os.utime(file, (0, 0))
    (facts,) = summaries_in(reader.new_in(file)).values()
    assert (facts.prize_pool.value, reader.unsettled) == (10_800, set())
