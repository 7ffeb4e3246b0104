"""What a hand, or a tournament's name, tells about the tournament."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from operator import or_

from pokermath.errors import InputError
from pokermath.histories.facts import KNOCKOUTS, Fact, Facts, TournamentKind, estimated, printed
from pokermath.histories.hand import Event, Hand
from pokermath.histories.printed import CURRENCIES, read_money

# The first that matches a name gives its kind. None is a format that has no usual payouts.
_NAMES = {
    TournamentKind.SATELLITE: (
        r"satell|\b(?:super|mega)? ?sats?\b|qualif|\bsteps?\b|\bseats?\b|ticket|tremplin|"
        r"hit ?& ?run|\bstade\b|\broad to\b|\bwsop express"
    ),
    TournamentKind.DOUBLE_OR_NOTHING: r"double or nothing|double up|quitte ou double|\bdon\b",
    TournamentKind.SPIN: r"\bspins?\b|expresso|twister|\bblast\b|sng jackpot",
    None: r"\bday ?1|phase|flight|shootout|fifty ?50|flip ?& ?go|battle royale|triple up",
    TournamentKind.MYSTERY: r"mystery",
    TournamentKind.PROGRESSIVE: r"bounty|\bp?ko\b|knock ?out|progressive",
}
# These rooms' names always mark an unusual format. Elsewhere, a plain name tells nothing.
_MARKING_ROOMS = "ggpoker", "winamax"
_PRICE = re.compile(rf"[{CURRENCIES}]\d[\d,]*(?:\.\d+)?(?![\d,.]*(?:[kKM]\b| ?GTD| Guaranteed))")
_BOUNTY_SHARE = 0.46  # of a progressive knockout's price, which leaves as much for the prizes
# Where these rooms print a tournament's whole price. An amount in its name may be the guarantee.
_WHOLE_PRICES = {
    "888": r"^Tournament #\d+ (.{1,30}\+.{1,30}?) - Table",
    "ignition": r"^Table Info: .*Buyin: (.{1,40}?), ",
    "ipoker": rf"<(?:total)?buyin>([^<]{{0,40}}[{CURRENCIES}][^<]{{0,40}})<",
    "partypoker": r"\(Buyin (.{1,40}?)\)|Hold'em (.{1,40}?) Buy-in",
    "winamax": r" buyIn: (.{1,40}?) level",
}
_FEE = re.compile(r'"fee_amount" *: *([0-9]{1,9}(?:\.[0-9]+)?)')  # in an Open Hand History


def facts_in_all(hands: Iterable[Hand]) -> Facts:
    """Some rooms show a bounty only in the hands in which one is won."""
    one_of_each = {hand.event: hand for hand in hands}.values()
    return reduce(or_, map(facts_in, one_of_each), Facts())


def facts_in(hand: Hand) -> Facts:
    if (event := hand.event).is_cash:
        return Facts()
    buy_in, bounty, currency = event.buy_in, event.bounty, event.currency
    if event.room == "pokerstars" and "+" in event.name:  # its name is its buy-in
        parts, symbol = read_money(event.name.partition(" ")[0])
        buy_in, bounty = (parts[0], parts[1] * (len(parts) == 3)) if parts[1:] else (0, 0)
        currency = currency or symbol
    kind = kind_from_name(event.room, event.name)
    if not kind or kind.value in (TournamentKind.REGULAR, TournamentKind.PROGRESSIVE):
        if any(player.bounty for player in hand.players):
            kind = printed(TournamentKind.PROGRESSIVE)
        elif bounty and event.room == "pokerstars":  # which prints progressive ones on the seats
            kind = printed(TournamentKind.KNOCKOUT)
        elif bounty and not (kind and kind.value in KNOCKOUTS):
            kind = estimated(TournamentKind.KNOCKOUT)
    stated = Facts(
        kind,
        buy_in=printed(buy_in, currency),
        starting_stack=printed(event.starting_stack),
        starting_bounty=estimated(bounty, currency),
    )
    is_progressive = kind and kind.value == TournamentKind.PROGRESSIVE
    return (_from_the_price(event.name) if is_progressive else Facts()) | stated


def kind_from_name(room: str, name: str) -> Fact[TournamentKind] | None:
    for kind, pattern in _NAMES.items():
        if re.search(pattern, name, re.IGNORECASE):
            return estimated(kind) if kind else None
    return estimated(TournamentKind.REGULAR) if room in _MARKING_ROOMS else None


def _from_the_price(name: str) -> Facts:
    """Split the price in a name such as `Bounty Hunters $5.40`. Any larger amount is a guarantee."""
    prices = [read_money(each) for each in _PRICE.findall(name)]
    if not prices or "+" in name:
        return Facts()
    (price, *_), currency = min(prices)
    half = estimated(round(_BOUNTY_SHARE * price, 2), currency)
    return Facts(buy_in=half, starting_bounty=half)


def stakes_of(event: Event, text: str = "") -> str:
    """Return a session's blinds or a tournament's price, or nothing if its hand's text gives none.

    >>> stakes_of(Event("pokerstars", "1", "$4.90+$4.90+$1.20 USD 9-max"))
    '$11'
    >>> stakes_of(Event("ggpoker", "1", "Bounty Hunters $5.40, $10,000 GTD"))
    '$5.40'
    """
    if event.is_cash:
        return event.name
    with suppress(InputError):
        parts, currency = _price_of(event, text)
        return f"{currency}{sum(parts):,.2f}".removesuffix(".00") * any(parts)
    return ""


def _price_of(event: Event, text: str) -> tuple[list[float], str]:
    pattern = _WHOLE_PRICES.get(event.room)
    if pattern and (found := re.search(pattern, text, re.MULTILINE)):
        return read_money("".join(found.groups("")))
    if event.room == "pokerstars" and "+" in event.name:
        return read_money(event.name.partition(" ")[0])
    if event.buy_in:
        return [event.buy_in, event.bounty, *map(float, _FEE.findall(text))], event.currency
    return min(map(read_money, _PRICE.findall(event.name)), default=([], ""))
