"""The data folder: one server has it, and faults in it are explained."""

import resource

import pytest

from tests.programs import pokerweb


def the_one_sentence(done):
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def test_a_second_server_is_refused_but_a_backup_isnt(site, tmp_path):
    second = pokerweb("serve", "--port", 0, env=site.env, timeout=60)
    assert "Another pokerweb is serving" in the_one_sentence(second)
    assert pokerweb("backup", tmp_path / "backup.gz", env=site.env).returncode == 0


def test_a_folder_that_cant_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    done = pokerweb("serve", "--port", 0, env={"POKERWEB_DATA_DIR": str(tmp_path / "file/data")})
    assert "Can't write to the data folder" in the_one_sentence(done)


@pytest.mark.parametrize("room", [0, 8000], ids=["for nothing", "for the secret key"])
def test_a_full_folder_is_explained(tmp_path, room):
    done = pokerweb(
        *("serve", "--port", 0),
        env={"POKERWEB_DATA_DIR": str(tmp_path), "COVERAGE_PROCESS_CONFIG": ""},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "Can't write to the data folder" in the_one_sentence(done)
    assert not list(tmp_path.glob("tmp*"))
