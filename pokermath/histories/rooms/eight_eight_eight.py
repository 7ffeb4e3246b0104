"""888, which prints its cards in the language of the player's software."""

import re

from pokermath.errors import InputError
from pokermath.histories.printed import CARDS, CHIPS, Patterns, Room, begin, read_level, read_time
from pokermath.histories.transcript import Transcript, Verb

_CHIPS = rf"\[ ?{CHIPS} ?\]"
_TIME = r"(?P<day>\d\d) (?P<month>\d\d) (?P<year>20\d\d) (?P<clock>\d\d:\d\d:\d\d)"
_PATTERNS = Patterns(
    seat=rf"Seat (\d+): (.+) \( {CHIPS} \)",
    after_name=" ",
    verbs=(
        (Verb.FOLD, "folds()"),
        (Verb.ANTE, rf"posts ante {_CHIPS}"),
        (Verb.SMALL_BLIND, rf"posts small blind {_CHIPS}"),
        (Verb.BIG_BLIND, rf"posts big blind {_CHIPS}"),
        (Verb.DEAD, rf"posts dead (?:small )?blind {_CHIPS}"),
        (Verb.EXTRA_BLIND, rf"posts dead big blind {_CHIPS}"),
        (Verb.STRADDLE, rf"(?:posts straddle|straddles) {_CHIPS}"),
        (Verb.CHECK, "checks()"),
        (Verb.ADD, rf"(?:calls|bets|raises) {_CHIPS}"),
        (Verb.SHOW, rf"(?:shows|mucks) {CARDS}"),
        (Verb.WIN, rf"collected {_CHIPS}"),
    ),
    street=r"\*\* Dealing ((?:flop|turn|river) \*\*.*)",
)
_CARD_LIST = re.compile(
    r"^((?:Dealt to .*|\*\* Dealing \w+ \*\*|.* shows|.* mucks) )\[ ?([^\]\n]+?) ?\]$", re.MULTILINE
)
_BOTH_BLINDS = re.compile(r"^(.*posts dead )blind \[(.{1,20}) \+ (.{1,20})\]$", re.MULTILINE)
_NAMELESS_SEAT = re.compile(r"^(Seat (\d+): ) *(?=\( )", re.MULTILINE)
_NAMELESS_LINE = re.compile(
    r"^(?=(?:folds|checks|(?:posts [a-z ]+|calls|bets|raises|shows|mucks|collected) \[[^\[]*)$)"
    r"|(?<=^Dealt to ) (?=\[)",
    re.MULTILINE,
)


def _deck(honours: str, suits: str) -> dict[str, str]:
    """Map a language's cards to English. Honours go from the ten up, and suits in the order cdhs."""
    ranks = {rank: rank for rank in "23456789TJQKA"} | {"10": "T"}
    ranks |= dict(zip(honours.split(), "TJQKA", strict=True))
    return {
        rank + suit: ranks[rank] + english
        for rank in ranks
        for suit, english in zip(suits.split(), "cdhs", strict=True)
    }


_DECKS = (
    _deck("T J Q K A", "c d h s"),
    _deck("T J Q K A", "p o c e"),  # Portuguese
    _deck("D J Q K A", "t d c p"),  # Spanish
    _deck("T B D K A", "Kreuz Karo Herz Pik"),  # German
    _deck("T B V H A", "c d h s"),  # Dutch
    _deck("T Kn D K E", "c d h s"),  # Swedish
    _deck("T В Д К Т", "c d h s"),  # Russian,
    _deck("T Â Ä Ê Ò", "c d h s"),  # and the same saved as Windows-1251
)


def read(text: str) -> Transcript:
    header = text.partition("\nSeat ")[0][:600]
    tournament = re.search(r"Tournament #(\d+) ?(.*?)(?: - Table|(?: \d+ Max)? \(|$)", header, re.M)
    game = text.split("\n", 2)[1]  # the names on later lines may hold a game's name too
    is_cash = bool(re.search(r"^Table .*\((?:Real Money|Practice Play)\)$", header, re.M))
    transcript = begin("888", tournament, tournament[2] if tournament else "", game, is_cash)
    transcript.played = read_time(_TIME, header)
    read_level(transcript, rf"\n{CHIPS}/{CHIPS} Blinds", header)
    text = _with_a_name(re.sub(r"\n(?:First|Second) runout ", "\n", text))
    text = _BOTH_BLINDS.sub(r"\1small blind [\2]\n\1big blind [\3]", text)
    return _PATTERNS.fill(transcript, _in_english(text))


def _with_a_name(text: str) -> str:
    """A player whose name the room left empty is called by their seat."""
    if not (seat := _NAMELESS_SEAT.search(text)):
        return text
    name = f"Seat #{seat[2]} "
    return _NAMELESS_LINE.sub(name, _NAMELESS_SEAT.sub(rf"\1{name}", text))


def _in_english(text: str) -> str:
    """Translate the cards, by the language that has every one of them."""
    cards = {card for _, listed in _CARD_LIST.findall(text) for card in re.split(", ?", listed)}
    decks = [deck for deck in _DECKS if cards <= deck.keys()]
    if not decks or any(deck[card][0] != decks[0][card][0] for deck in decks for card in cards):
        raise InputError("Its cards are in a language that can't be told.")

    def translated(found: re.Match[str]) -> str:
        return f"{found[1]}[{' '.join(decks[0][card] for card in re.split(', ?', found[2]))}]"

    return _CARD_LIST.sub(translated, text)


# The brand varies. With none, the room is partypoker.
ROOM = Room("888", "888", r"\*\*\*\*\* \S[^*\n]{0,30} Hand History for Game (\d+)", read)
