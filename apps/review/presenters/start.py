"""The review's first page: a player's tournaments, what an upload held, and a hand's seats."""

from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum

from apps.hands.importing import Imported
from apps.hands.models import StoredHand, Tournament
from apps.preflop.real_hands import landing_link
from apps.review.links import pasted_hand_link
from apps.review.words import events_text
from apps.web.figures import count
from pokermath.analysis.verdicts import decisions_in
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.histories.hand import Hand
from pokermath.histories.played import PlayedHand
from pokermath.table.positions import positions
from pokermath.text import quote

_MOST_NAMED = 3


def with_totals(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    hands = StoredHand.objects.filter(tournament=OuterRef("pk"))
    return tournaments.annotate(
        started=Subquery(hands.values("played")[:1]),
        hand_count=Subquery(
            hands.order_by().values("tournament").annotate(count=Count("pk")).values("count")
        ),
        net=Subquery(hands.order_by().values("tournament").annotate(net=Sum("net")).values("net")),
        graded=Count("decisions__cost", filter=Q(decisions__is_routine=False)),
        mistakes=Count("decisions", Q(decisions__cost__gt=0)),
        lost=Sum("decisions__cost", default=0),
    ).order_by("-created")


def kinds_in(tournaments: QuerySet[Tournament]) -> str:
    """Name what a player has stored, for the heading of their list."""
    kinds = set(tournaments.values_list("is_cash", flat=True).distinct())
    return " and ".join("cash sessions" if is_cash else "tournaments" for is_cash in sorted(kinds))


def import_report(imported: Imported, unread: tuple[str, ...]) -> str:
    said = []
    if imported.added:
        sessions = sum(each.is_cash for each in imported.tournaments)
        events = events_text(len(imported.tournaments) - sessions, sessions)
        where = f" from {events}" * (len(imported.tournaments) > 1)
        said.append(f"Added {_hands(imported.added)}{where}.")
    if imported.completed:
        said.append(f"Completed {_hands(imported.completed)} with the play after the flop.")
    if imported.repeated:
        said.append(f"You already had {_hands(imported.repeated)}.")
    said += [
        f"Skipped {_hands(times)}: {reason}" for reason, times in imported.skipped.most_common(8)
    ]
    if imported.unmatched_summaries:
        said.append("A summary was for a tournament whose hands aren't here. Add the hands first.")
    if unread:
        more = f" and {len(unread) - _MOST_NAMED} more" * (len(unread) > _MOST_NAMED)
        said.append(f"No hands were found in {', '.join(map(quote, unread[:_MOST_NAMED]))}{more}.")
    return " ".join(said) or "The summary was read."


def _hands(number: int) -> str:
    return f"{count(number)} hand{'s' * (number != 1)}"


def seat_choices(hand: Hand) -> list[dict[str, Any]]:
    rows = []
    for seat, (label, player) in enumerate(
        zip(positions(len(hand.players)), hand.players, strict=True)
    ):
        try:
            can_be_graded = player.cards and decisions_in(PlayedHand.of(hand, seat))
            link = pasted_hand_link(hand, seat) if can_be_graded else landing_link(hand, seat)
        except InputError:
            link = ""
        cards = read_cards(player.cards) if player.cards else ()
        blinds = player.stack / hand.big_blind
        rows.append(
            {"position": label, "name": player.name, "blinds": blinds, "cards": cards, "link": link}
        )
    return rows
