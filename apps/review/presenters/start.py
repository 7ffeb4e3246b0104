"""The review's first page: a player's tournaments, and a hand's seats."""

from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum

from apps.hands.models import StoredHand, Tournament, TournamentQuerySet
from apps.preflop.real_hands import landing_link
from apps.review.links import pasted_hand_link
from pokermath.analysis.verdicts import decisions_in
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.histories.hand import Hand
from pokermath.histories.played import PlayedHand


def with_totals(tournaments: TournamentQuerySet) -> TournamentQuerySet:
    hands = StoredHand.objects.filter(tournament=OuterRef("pk"))
    return tournaments.annotate(
        hand_count=Subquery(
            hands.order_by().values("tournament").annotate(count=Count("pk")).values("count")
        ),
        net=Subquery(hands.order_by().values("tournament").annotate(net=Sum("net")).values("net")),
        graded=Count("decisions__cost", filter=Q(decisions__is_routine=False)),
        mistakes=Count("decisions", Q(decisions__cost__gt=0)),
        lost=Sum("decisions__cost", default=0),
    ).newest_first()


def kinds_in(tournaments: QuerySet[Tournament]) -> str:
    """Name what a player has stored, for the heading of their list."""
    kinds = set(tournaments.values_list("is_cash", flat=True).distinct())
    return " and ".join("cash sessions" if is_cash else "tournaments" for is_cash in sorted(kinds))


def seat_choices(hand: Hand) -> list[dict[str, Any]]:
    rows = []
    for seat, (label, player) in enumerate(zip(hand.positions, hand.players, strict=True)):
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
