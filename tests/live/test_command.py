import subprocess

from tests.programs import POKERWEB


def test_a_link_of_64_kb_fields_works(site):
    wide = "AA:0.5," * 9000
    assert site.api("/api/v1/equity/", p=[wide, wide])["players"][0]["equity"] == 0.5


def test_an_oversized_body_is_refused_in_json(site):
    reply = site.api("/api/v1/range/", post=True, r="A" * 4_000_000)
    assert "64 KB" in reply["errors"]["__all__"][0]


def test_a_busy_port_is_explained(site):
    command = [*POKERWEB, "serve", "--port", site.url.rpartition(":")[2]]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Can't listen" in done.stderr


def test_another_word_is_a_management_command():
    done = subprocess.run([*POKERWEB, "check"], capture_output=True, text=True)
    assert "no issues" in done.stdout
