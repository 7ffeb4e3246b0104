"""Random legal hands, printed in each room's layout."""

import json
import random
import re
from xml.sax.saxutils import quoteattr

from pokermath.cards.deck import cards_text
from pokermath.histories.made_up import MadeUpHand, play
from pokermath.histories.sample import pokerstars_lines

NAMES = [
    *("Ash folds 9", "Elm", "Elm 2", "Yew: the 3rd", "[x]Fir (UK)", "Seat 4 oak"),
    *("Çedar & Box", "=Teak", "Лиственница"),
]
_POSTS = {"ante": "ante", "small": "small blind", "big": "big blind"}


def random_hand(seed, seats=None):
    chance = random.Random(seed)
    names = chance.sample(NAMES, seats or chance.randint(2, 9))
    stacks = [
        chance.choice(
            [10, 90, 150, chance.randrange(400, 30_000)] + [chance.randrange(400, 9000)] * 5
        )
        for _ in names
    ]
    stacks[-1] = (
        max(stacks[-1], 400) if min(stacks[-2:]) < 400 and max(stacks[-2:]) < 400 else stacks[-1]
    )

    def at_random(hand, seat, bet, level):
        return chance.choice([0, 0, 0, 0, level, level, level, 2 * level + 200, 10**6])

    return play(MadeUpHand(names, stacks, 200, chance.choice([0, 20])), at_random, chance)


class Printer:
    """One hand, with its seats numbered so that the button wanders and some are empty."""

    def __init__(self, hand, number):
        self.hand, self.number, self.names = hand, number, hand.names
        chance = random.Random(number)
        count, turn = len(hand.names), chance.randrange(len(hand.names))
        numbers = sorted(chance.sample(range(1, 10), count))
        self.seats = numbers[turn:] + numbers[:turn]
        self.hero, self.button = chance.randrange(count), self.seats[max(count - 3, 0)]
        self.board = [cards_text([card]) for card in hand.board]
        self.seated = sorted(zip(self.seats, range(count), strict=True))

    def cards(self, seat, between=" "):
        return between.join(self.hand.cards_text(seat))

    def winners(self, with_unmatched):
        owner, unmatched = self.hand.unmatched
        for seat, won in enumerate(self.hand.won):
            if chips := round(won - unmatched * (seat == owner and not with_unmatched), 2):
                yield seat, chips

    def streets(self, headings, say):
        for heading, deeds in zip(headings, self.hand.streets, strict=False):
            yield from heading
            yield from map(say, deeds)

    def starred(self, between=" "):
        board = self.board
        return [
            [f"*** FLOP *** [{' '.join(board[:3])}]"],
            [f"*** TURN *** [{' '.join(board[:3])}]{between}[{''.join(board[3:4])}]"],
            [f"*** RIVER *** [{' '.join(board[:4])}]{between}[{''.join(board[4:])}]"],
        ]

    def plain_words(self, deed, chips, the=""):
        if deed.word in _POSTS:
            said = f"posts {the * (deed.word != 'ante')}{_POSTS[deed.word]} {chips(deed.added)}"
        elif deed.word == "raise":
            said = f"raises {chips(deed.by)} to {chips(deed.total)}"
        else:
            said = f"{deed.word}s {chips(deed.added) if deed.added else ''}".strip()
        return f"{self.names[deed.seat]} {said}{' and is all-in' * deed.is_all_in}"

    def bracketed(self, deed, chips):
        word = f"posts {_POSTS[deed.word]}" if deed.word in _POSTS else f"{deed.word}s"
        return f"{self.names[deed.seat]} {word}" + f" [{chips(deed.added)}]" * bool(deed.added)

    def dealing(self, words):
        cards = (", ".join(self.board[part]) for part in (slice(3), slice(3, 4), slice(4, 5)))
        hole = f"Dealt to {self.names[self.hero]} [ {self.cards(self.hero, ', ')} ]"
        later = (
            [f"** Dealing {word} ** [ {each} ]"] for word, each in zip(words, cards, strict=True)
        )
        return [[], ["** Dealing down cards **", hole], *later]

    def pokerstars(self):
        yield from pokerstars_lines(self.hand, self.number, self.seats, self.names[self.hero])

    def ggpoker(self):
        yield (
            f"Poker Hand #TM{self.number}: Tournament #5, Omaha Fans, $1 Hold'em No Limit - "
            f"Level3(100/200({self.hand.ante})) - 2026/01/02 03:04:05"
        )
        yield from list(self.pokerstars())[1:]

    def winamax(self):
        yield (
            f'Winamax Poker - Tournament "ÉTÉ" buyIn: 4€ + 1€ level: 3 - HandId: #7-{self.number} - '
            f"Holdem no limit ({self.hand.ante}/100/200) - 2026/01/02 03:04:05 UTC"
        )
        yield f"Table: 'ÉTÉ(55)#001' 9-max (real money) Seat #{self.button} is the button"
        for at, seat in self.seated:
            yield f"Seat {at}: {self.names[seat]} ({self.hand.stacks[seat]}, 2.50€ bounty)"
        hole = [f"Dealt to {self.names[self.hero]} [{self.cards(self.hero)}]", "*** PRE-FLOP *** "]
        headings = [["*** ANTE/BLINDS ***"], hole, *self.starred("")]
        yield from self.streets(headings, lambda deed: self.plain_words(deed, str))
        for seat, chips in self.winners(with_unmatched=True):
            yield f"{self.names[seat]} collected {chips:.10g} from pot"

    def wpn(self):
        yield (
            f"Game Hand #{self.number} - Tournament #5 - Holdem(No Limit) - "
            "Level 3 (100.00/200.00)- 2026/01/02 03:04:05 UTC"
        )
        yield f"Table '1' 9-max Seat #{self.button} is the button"
        for at, seat in self.seated:
            yield f"Seat {at}: {self.names[seat]} ({self.hand.stacks[seat]:.2f})"
        yield "Seat 10: Larch will be allowed to play after the button"
        hole = ["*** HOLE CARDS ***", f"Dealt to {self.names[self.hero]} [{self.cards(self.hero)}]"]
        headings = [[], hole, *self.starred()]
        yield from self.streets(
            headings, lambda deed: self.plain_words(deed, "{:.2f}".format, "the ")
        )
        yield "*** SUMMARY ***"
        for seat, chips in self.winners(with_unmatched=False):
            yield f"Seat {self.seats[seat]}: {self.names[seat]} did not show and won {chips:.2f}"

    def eight_eight_eight(self):
        def chips(amount):
            return f"{amount:,.10g} $".translate(str.maketrans(",.", ".,"))

        yield f"#Game No : {self.number}"
        yield f"***** 888poker Hand History for Game {self.number} *****"
        yield "100 $/200 $ Blinds No Limit Holdem - *** 02 01 2026 03:04:05"
        yield "Tournament #5 $4 + $1 - Table #1 9 Max (Real Money)"
        yield f"Seat {self.button} is the button"
        for at, seat in self.seated:
            yield f"Seat {at}: {self.names[seat]} ( {chips(self.hand.stacks[seat])} )"
        headings = self.dealing(("flop", "turn", "river"))
        yield from self.streets(headings, lambda deed: self.bracketed(deed, chips))
        yield "** Summary **"
        for seat, won in self.winners(with_unmatched=self.number % 2):
            yield f"{self.names[seat]} collected [ {chips(won)} ]"

    def partypoker(self):
        """The older layout, without its blinds."""

        def say(deed):
            if deed.word in ("small", "big"):
                return ""
            if deed.is_all_in and deed.word != "ante":
                return f"{self.names[deed.seat]} is all-In  [{deed.added:,}]"
            return self.bracketed(deed, "{:,}".format)

        yield f"***** Hand History for Game {self.number} *****"
        yield "NL Texas Hold'em $5 USD Buy-in Trny: 5 Level: 2  Blinds(50/100) - Friday, January 02, 03:04:05 CET 2026"
        yield "Table Turbo #9 (Real Money)"
        yield f"Seat {self.button} is the button"
        for at, seat in reversed(self.seated):
            yield f"Seat {at}: {self.names[seat]} ( {self.hand.stacks[seat]:,} )"
        yield f"Blinds-Antes(100/200 -{self.hand.ante})"
        yield from self.streets(self.dealing(("Flop", "Turn", "River")), say)
        for seat, chips in self.winners(with_unmatched=True):
            yield f"{self.names[seat]} wins {chips:,.10g} chips"

    def ignition(self):
        count = len(self.names)
        early = ["UTG", *(f"UTG+{more}" for more in range(1, count))][: max(count - 3, 0)]
        names = [*early, "Dealer", *["Small Blind"] * (count > 2), "Big Blind"]
        names[self.hero] += " [ME]"
        words = {
            "ante": "Ante chip",
            "small": "Small blind",
            "big": "Big blind",
            "call": "Call",
            "bet": "Bets",
        }

        def say(deed):
            if deed.word == "raise":
                said = f"{'All-in(raise)' if deed.is_all_in else 'Raises'} {deed.added} to {deed.total}"
            elif deed.added:
                said = f"{'All-in' if deed.is_all_in else words[deed.word]} {deed.added}"
            else:
                said = "Checks" if deed.word == "check" else "Folds(timeout)"
            return f"{names[deed.seat]} : {said}"

        yield f"Ignition Hand #{self.number}: HOLDEM Tournament #5 TBL#1, Turbo- Level 3 (100/200) - 2026-01-02 03:04:05"
        for at, seat in self.seated:
            yield f"Seat {at * 37 % 100}: {names[seat]} ({self.hand.stacks[seat]:,} in chips)"
        hole = [
            f"{name} : Card dealt to a spot [{self.cards(at)}]" for at, name in enumerate(names)
        ]
        yield from self.streets([[], ["*** HOLE CARDS ***", *hole], *self.starred()], say)
        for seat, chips in self.winners(with_unmatched=False):
            yield f"{names[seat]} : Hand Result {chips:.10g}"

    def ipoker(self):
        def suit_first(cards):
            return " ".join(card[1].upper() + card[0].replace("T", "10") for card in cards)

        kinds = {
            "fold": 0,
            "small": 1,
            "big": 2,
            "call": 3,
            "check": 4,
            "bet": 5,
            "ante": 15,
            "raise": 23,
        }
        yield "<session><general><gametype>Holdem NL</gametype><tablename>Turbo, 5</tablename>"
        yield f"<nickname>{self.names[self.hero].replace('&', '&amp;')}</nickname><buyin>$1</buyin></general>"
        yield f'<game gamecode="{self.number}"><general><startdate>02-Jan-2026 03:04:05</startdate><players>'
        for at, seat in self.seated:
            yield (
                f'<player seat="{at}" name={quoteattr(self.names[seat])} chips="{self.hand.stacks[seat]:,}" '
                f'dealer="{int(at == self.button)}" win="{self.hand.won[seat]:,.2f}"/>'
            )
        yield "</players></general>"
        dealt = [
            (),
            self.hand.cards_text(self.hero),
            self.board[:3],
            self.board[3:4],
            self.board[4:],
        ]
        for street, deeds in enumerate(self.hand.streets):
            kind = ("", "Pocket", "Flop", "Turn", "River")[street]
            yield f'<round no="{street}">'
            if kind:
                yield f'<cards type="{kind}" player={quoteattr(self.names[self.hero])}>{suit_first(dealt[street])}</cards>'
            for order, deed in reversed(list(enumerate(deeds, 1))):
                chips = deed.total if deed.word == "raise" else deed.added
                yield f'<action no="{order}" player={quoteattr(self.names[deed.seat])} type="{kinds[deed.word]}" sum="{chips:,}"/>'
            yield "</round>"
        yield "</game></session>"

    def coinpoker(self):
        _, table, *rest = self.pokerstars()
        if self.number % 2:
            yield f"CoinPoker Hand #{self.number}: Tournament #1, ₮2 Turbo Hold'em No Limit (100/200 ante {self.hand.ante} play) 2026/01/02 03:04:05 GMT"
            yield from (table, *rest)
            return
        yield f"CoinPoker Hand #{self.number}: NLH (100/200/{self.hand.ante}) 2026/01/02 03:04:05 CEST"
        yield f"Tournament '₮2 Elm's Turbo' '1' 9-max Seat #{self.button} is the button"
        for line in rest:
            yield re.sub(r": (?:calls|bets) (\d+) and is all-in", r": ALLIN \1", line)

    def open_hand_history(self):
        hand, words = self.hand, {"ante": "Post Ante", "small": "Post SB", "big": "Post BB"}
        posts, *streets = (
            [
                {
                    "player_id": deed.seat,
                    "action": words.get(deed.word, deed.word.title()),
                    "amount": deed.added,
                }
                for deed in deeds
            ]
            for deeds in hand.streets
        )
        dealt = {
            "player_id": self.hero,
            "action": "Dealt Cards",
            "cards": hand.cards_text(self.hero),
        }
        streets[0][:0] = [*posts, dealt]
        boards = [[], self.board[:3], self.board[3:4], self.board[4:]]
        wins = [{"player_id": seat, "win_amount": chips} for seat, chips in self.winners(False)]
        ohh = {
            "spec_version": "1.4.6",
            "tournament": True,
            "tournament_info": {"tournament_number": "1", "name": "Turbo", "buyin_amount": 9},
            "game_number": str(self.number),
            "start_date_utc": "2026-01-02T03:04:05Z",
            "game_type": "Holdem",
            "bet_limit": {"bet_type": "NL"},
            "dealer_seat": self.button,
            "small_blind_amount": 100,
            "big_blind_amount": 200,
            "hero_player_id": self.hero,
            "players": [
                {
                    "id": seat,
                    "seat": at,
                    "name": self.names[seat],
                    "starting_stack": hand.stacks[seat],
                }
                for at, seat in self.seated
            ],
            "rounds": [
                {"cards": cards, "actions": each}
                for cards, each in zip(boards, streets, strict=False)
            ],
            "pots": [{"player_wins": wins}],
        }
        yield json.dumps({"ohh": ohh})


LAYOUTS = (
    "pokerstars",
    "ggpoker",
    "winamax",
    "wpn",
    "eight_eight_eight",
    "partypoker",
    "ignition",
    "ipoker",
    "coinpoker",
    "open_hand_history",
)


def printed(layout, seed, seats=None):
    printer = Printer(random_hand(seed, seats), seed + 1)
    return printer, "\n".join(getattr(printer, layout)()) + "\n\n"
