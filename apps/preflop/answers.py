"""Getting a table solved for a page or for the API. The solver and the charts both do it here."""

from dataclasses import dataclass, replace

from apps.jobs.answers import Answer, page_answer
from apps.jobs.kinds import Work
from apps.preflop.work import preflop_work
from apps.web.visits import Visit
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import has_fast_path, solve_by_fast_path
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import SHOVE_OR_FOLD


@dataclass(frozen=True)
class Solutions:
    answer: Answer[PreflopSolution]  # of the latest solve, whose progress the page shows
    own: PreflopSolution | None
    compared: PreflopSolution | None = None


def page_solutions(
    visit: Visit,
    game: PreflopGame,
    compared: PreflopGame | None,
    link: str,
    eager: bool = False,
) -> Solutions:
    """Solve a page's game, and once that is done, any game that the page compares it with."""
    first = _answer(visit, game, link, eager)
    if not (first.result and compared) or first.job:
        return Solutions(first, first.result)
    second = _answer(visit, compared, link, eager=True)
    return Solutions(second, first.result, None if second.job else second.result)


def _answer(visit: Visit, game: PreflopGame, link: str, eager: bool) -> Answer[PreflopSolution]:
    if has_fast_path(game):  # it is quicker to solve than to look up
        return Answer(0.0, solve_by_fast_path(game))
    return page_answer(visit, preflop_work(game), link, eager=eager)


def work_showing(game: PreflopGame, shown: PreflopNode | None) -> Work[PreflopSolution]:
    """Return work whose reply has one decision, or every one if none is named."""
    return replace(preflop_work(game), reply_options={"node": shown.path if shown else "all"})


def push_fold_work(game: PreflopGame, shown: PreflopNode | None) -> Work[PreflopSolution]:
    """The push/fold reply has room only for all-ins, so any other tree gets the preflop reply."""
    return preflop_work(game) if game.rules == SHOVE_OR_FOLD else work_showing(game, shown)
