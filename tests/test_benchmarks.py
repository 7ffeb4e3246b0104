import pytest

from benchmarks import equity, postflop
from benchmarks.timing import Options


@pytest.mark.parametrize(
    ("program", "why"),
    [(None, "no --postflop-solver was given"), ("no/such/file", "no/such/file isn't a program")],
)
def test_an_absent_peer_is_skipped_with_one_line_that_says_why(capsys, program, why):
    assert next(postflop.cases(Options(postflop_solver=program))).peer is None
    (line,) = capsys.readouterr().out.splitlines()
    assert f"postflop-solver is skipped, because {why}" in line


def test_equity_is_timed_alone_when_ompeval_is_absent(capsys):
    case = next(equity.cases(Options()))
    assert (case.peer, case.ours().remark) == (None, "37.79%")
    assert "OMPEval is skipped, because no --ompeval was given" in capsys.readouterr().out
