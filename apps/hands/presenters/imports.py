"""What an import did, in a few sentences."""

from collections import Counter

from apps.hands.importing import Imported
from apps.web.figures import count
from pokermath.text import quote

_MOST_NAMED, _MOST_REASONS = 3, 8


def events_text(tournaments: int, sessions: int) -> str:
    """Count both kinds, like `2 tournaments and 1 cash session`."""
    counts = {"tournament": tournaments, "cash session": sessions}
    return " and ".join(_counted(number, noun) for noun, number in counts.items() if number)


def import_report(imported: Imported) -> str:
    said = []
    if imported.added:
        sessions = sum(imported.tournaments.values())
        events = events_text(len(imported.tournaments) - sessions, sessions)
        where = f" from {events}" * (len(imported.tournaments) > 1)
        said.append(f"Added {_counted(imported.added)}{where}.")
    if imported.completed:
        said.append(f"Completed {_counted(imported.completed)} that had been stored in part.")
    if imported.repeated:
        said.append(f"You already had {_counted(imported.repeated)}.")
    reasons = Counter(imported.skipped).most_common(_MOST_REASONS)
    said += [f"Skipped {_counted(times)}: {reason}" for reason, times in reasons]
    if imported.unmatched_summaries:
        said.append("A summary was for a tournament whose hands aren't here. Add the hands first.")
    if unread := imported.unread:
        more = f" and {len(unread) - _MOST_NAMED} more" * (len(unread) > _MOST_NAMED)
        said.append(f"No hands were found in {', '.join(map(quote, unread[:_MOST_NAMED]))}{more}.")
    said += filter(None, [imported.refusal])
    return " ".join(said) or "The summary was read." * bool(imported.tournaments)


def is_clean(imported: Imported) -> bool:
    return not (
        imported.skipped or imported.unread or imported.unmatched_summaries or imported.refusal
    )


def _counted(number: int, noun: str = "hand") -> str:
    return f"{count(number)} {noun}{'s' * (number != 1)}"
