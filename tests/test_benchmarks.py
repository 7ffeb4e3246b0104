import pytest

from benchmarks import postflop


@pytest.mark.parametrize(
    ("program", "why"),
    [(None, "no --postflop-solver was given"), ("no/such/file", "no/such/file isn't a program")],
)
def test_an_absent_peer_is_skipped_with_one_line_that_says_why(capsys, program, why):
    assert next(postflop.cases(program)).peer is None
    (line,) = capsys.readouterr().out.splitlines()
    assert f"postflop-solver is skipped, because {why}" in line
