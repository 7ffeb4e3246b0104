"""A flop report as work for the job system, and whether it fits this site's limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from django.conf import settings

from apps.jobs.answers import check_time_limit
from apps.jobs.dispatch import tend
from apps.jobs.kinds import Backlog, Json, Kind, Work
from apps.jobs.models import Job
from apps.postflop.requests import PLAYER_KEYS, PostflopRequest, game_from_fields
from apps.postflop.work import cost_of, postflop_work
from apps.reports import sharing
from apps.reports.replies import report_reply
from apps.reports.requests import ReportRequest, shipped_request
from apps.reports.sharing import KIND
from pokermath.cards.deck import cards_text
from pokermath.postflop.reports.flop_sets import any_flop
from pokermath.postflop.reports.report import FlopReport
from pokermath.postflop.reports.shipped import shipped_reports
from pokermath.postflop.reports.solving import estimate_report, solve_flop, solve_report
from pokermath.postflop.solver.iteration import MODEL_VERSION, solve, solve_quickly
from pokermath.progress import Progress
from pokermath.ranges import read_range
from pokermath.storing import key_of, pack


@dataclass(frozen=True)
class ReportCost:
    seconds: float  # on one core
    memory: int  # in bytes, of the flops that are solved at once
    at_once: int


def report_cost(asked: ReportRequest) -> ReportCost:
    each = estimate_report(
        asked.solve.game, asked.count, lambda game: cost_of(asked.on(game.board))
    )
    # Extra flops at once take at most half of the memory, so that other jobs can still start.
    fitting = settings.JOB_MEMORY_MB * 2**20 // (2 * each.memory)
    at_once = max(min(settings.JOB_THREADS, settings.CORES, fitting), 1)
    return ReportCost(each.seconds, each.memory * at_once, at_once)


def check_report_time(asked: ReportRequest) -> None:
    """Raise an InputError that says how many flops would fit, unless the report does."""
    cost = report_cost(asked)
    seconds = cost.seconds / cost.at_once
    fitting = max(int(0.95 * len(asked.flops) * settings.JOB_SECONDS / seconds), 1)
    check_time_limit(seconds, f"Ask for up to {fitting:,}, or use fewer sizes.", "flops")


def _inputs(asked: ReportRequest) -> Json:
    inputs = postflop_work(asked.solve).inputs | {"flops": asked.count}
    del inputs["b"]
    return inputs


def _request_of(inputs: Json) -> ReportRequest:
    first, second = (read_range(inputs[key]).range for key in PLAYER_KEYS)
    game = game_from_fields(inputs | {"b": cards_text(any_flop((first, second)))})
    one = PostflopRequest(game, inputs["accuracy"], is_quick="method" in inputs)
    return ReportRequest(one, inputs["flops"])


def _run(asked: ReportRequest, earlier: FlopReport | None = None) -> Iterator[Progress[FlopReport]]:
    one = asked.solve
    solver = solve_quickly if one.is_quick else partial(solve, accuracy=one.accuracy)
    already = iter(earlier.flops if earlier else ())
    shared = sharing.SharedFlops(key_of(KIND, _inputs(asked)))
    for owner in sharing.owners_with_work():
        tend(SHARED_FLOP, owner)
    at_once = report_cost(asked).at_once
    return solve_report(one.game, asked.count, solver, at_once, lambda: chain(already, shared()))


def _flops_to_share(_: int) -> Iterator[Json]:
    for key, inputs in sharing.running_reports().order_by("created").values_list("key", "inputs"):
        yield from sharing.flops_to_share(key, len(_request_of(inputs).flops))


def _run_shared_flop(inputs: Json) -> Iterator[Progress[None]]:
    key, from_last = inputs["report"], inputs["from_last"]
    if report := sharing.running_reports().filter(key=key).values_list("inputs", flat=True).first():
        asked = _request_of(report)
        for step in solve_flop(asked.solve.game, asked.flops[-1 - from_last]):
            if step.best:
                sharing.leave(key, from_last, step.best)
            yield Progress(step.fraction, None)


def furthest_run(key: str) -> FlopReport | None:
    """Return the flops of whichever job got furthest with this report. Every job solves them alike."""
    jobs = Job.objects.filter(key=key, version=MODEL_VERSION, result__isnull=False)
    job = jobs.order_by("progress").last()
    return job.best if job else None


@cache
def _shipped_by_key() -> dict[str, bytes]:
    return {
        key_of(KIND, _inputs(shipped_request(each.spot))): pack(each.report)
        for each in shipped_reports()
    }


FLOP_REPORT = Kind(
    KIND,
    MODEL_VERSION,
    FlopReport,
    lambda inputs: _run(_request_of(inputs), furthest_run(key_of(KIND, inputs))),
    report_reply,
    estimate_template="",  # since the page fetches the whole report as it grows
    shipped=lambda key: _shipped_by_key().get(key),
    title=lambda inputs: f"A flop report of {inputs['flops']:,}, pot {inputs['pot']}",
)
SHARED_FLOP: Kind[None] = Kind(
    "shared-flop",
    MODEL_VERSION,
    type(None),
    _run_shared_flop,
    reply=lambda _: {},
    estimate_template="",
    backlog=Backlog(sharing.owners_with_work, _flops_to_share),
)


def report_work(asked: ReportRequest) -> Work[FlopReport]:
    cost, options = report_cost(asked), {"node": asked.shown.path}
    return Work(
        FLOP_REPORT, _inputs(asked), cost.seconds, partial(_run, asked), cost.memory, options
    )
