"""Which of a report's flops are left for other workers to solve."""

from django.core.cache import cache

from apps.reports.sharing import SharedFlops, flops_to_share, leave
from pokermath.postflop.reports.shipped import shipped_reports
from pokermath.postflop.solver.iteration import MODEL_VERSION


def left_of(key):
    return [job["from_last"] for job in flops_to_share(key, 5)]


def test_a_report_that_starts_again_asks_for_a_flop_that_has_expired(settings):
    settings.REDIS_URL = "redis://unused"  # the cache stays in memory
    flops = shipped_reports()[0].report.flops[:3]
    for place, flop in enumerate(flops):
        leave("report", place, flop)
    assert (list(SharedFlops("report")()), left_of("report")) == (flops, [3, 4])

    cache.delete("report:0", version=MODEL_VERSION)
    again = SharedFlops("report")
    assert (list(again()), left_of("report")) == ([], [0, 3, 4])
    leave("report", 0, flops[0])
    assert list(again()) == flops
