import signal
import subprocess

import psutil

from tests.programs import POKERWEB, Program, wait_for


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


def test_ctrl_c_ends_the_first_compile(tmp_path):
    env = {"POKERMATH_CACHE_DIR": "cache", "POKERWEB_DATA_DIR": str(tmp_path)}
    with Program([*POKERWEB, "prepare"], "Compiling", env, cwd=tmp_path) as program:
        compilers = wait_for(lambda: [p for p in program.family() if "-m" in p.cmdline()])
        assert compilers[0].environ()["POKERMATH_CACHE_DIR"] == str(tmp_path / "cache")
        program.process.send_signal(signal.SIGINT)
        assert program.process.wait(10) == 130
        assert not psutil.wait_procs(compilers, 10)[1]
        assert "Traceback" not in program.output()
