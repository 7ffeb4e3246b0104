"""Names by seats, like `4v1v2`, which a typed link may give and the push/fold replies use.

`3` is seat 3 first in, and `4v1v2` is seat 4 facing the all-ins of seats 1 and 2. Everything else uses
paths, and so do the links that the site writes. Translate here as a name comes in or goes out.
"""

from pokermath.errors import InputError
from pokermath.preflop.tree.nodes import PreflopNode, Tree, tree_of
from pokermath.table.table import Table
from pokermath.text import quote


def seat_name(node: PreflopNode) -> str:
    return "v".join(str(seat + 1) for seat in (node.seat, *node.betting.entered))


def by_seat_name(table: Table) -> dict[str, PreflopNode]:
    """Return the decisions of the table's shove-or-fold tree.

    >>> by_seat_name(Table((10, 5, 10)))["3v1v2"].path
    'a-c'
    """
    return {seat_name(node): node for node in tree_of(table).decisions.values()}


def all_in_path(tree: Tree, name: str) -> str:
    """Return the path of the all-in that a lock names by seats, or raise InputError."""
    paths = {each: node.path_of(-1) for each, node in by_seat_name(tree.table).items()}
    paths = {each: path for each, path in paths.items() if path in tree.lockable}
    if name not in paths:
        some = f" They are named like {', '.join([*paths][-1:-5:-1])}." if paths else ""
        message = f"This table has no decision {quote(name)} to lock.{some}"
        raise InputError(message, f"lock{name}", code="no_such_decision")
    return paths[name]
