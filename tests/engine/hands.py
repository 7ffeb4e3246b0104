"""Small hand histories, written out so that a test can be read, and ways to read and zip them."""

import io
import zipfile

from pokermath.histories.reading import read_hands


def stars_hand(number=1, cards="Ah Jd", tournament=7, minute=0):
    """The hero folds 10 bb to a shove, heads-up."""
    return f"""PokerStars Hand #{number}: Tournament #{tournament}, $10+$1 USD Hold'em No Limit - \
Level IV (50/100) - 2026/03/20 13:{minute:02}:00 ET
Table '7 1' 2-max Seat #1 is the button
Seat 1: Elm (1000 in chips)
Seat 2: Hero (1000 in chips)
Elm: posts small blind 50
Hero: posts big blind 100
*** HOLE CARDS ***
Dealt to Hero [{cards}]
Elm: raises 900 to 1000 and is all-in
Hero: folds
Uncalled bet (900) returned to Elm
Elm collected 200 from pot
*** SUMMARY ***

"""


RAISE_THEN_FOLD = """PokerStars Hand #50: Tournament #8, $5+$5+$1 USD Hold'em No Limit - Level IV (50/100) - \
2026/03/20 13:00:00 ET
Table '8 1' 6-max Seat #4 is the button
Seat 1: Ash (2500 in chips, $5 bounty)
Seat 2: Fir (900 in chips, $5 bounty)
Seat 3: Yew (1700 in chips, $7.50 bounty)
Seat 4: =Hero (2000 in chips, $5 bounty)
Seat 5: Oak (2200 in chips, $5 bounty)
Seat 6: Elm (1500 in chips, $10 bounty)
Oak: posts small blind 50
Elm: posts big blind 100
*** HOLE CARDS ***
Dealt to =Hero [Ah Kh]
Ash: folds
Fir: folds
Yew: folds
=Hero: raises 120 to 220
Oak: folds
Elm: raises 1280 to 1500 and is all-in
=Hero: folds
Uncalled bet (1280) returned to Elm
Elm collected 490 from pot

"""

CHECKED_DOWN = """PokerStars Hand #60: Tournament #6, $1+$1 USD Hold'em No Limit - Level IV (50/100) - \
2026/03/20 13:00:00 ET
Table '6 1' 6-max Seat #1 is the button
Seat 1: Hero (1000 in chips)
Seat 2: Oak (3000 in chips)
Seat 3: Elm (3000 in chips)
Oak: posts small blind 50
Elm: posts big blind 100
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Hero: raises 900 to 1000 and is all-in
Oak: calls 950
Elm: calls 900
*** FLOP *** [3c 8d Jc]
Oak: checks
Elm: checks
*** TURN *** [3c 8d Jc] [4s]
Oak: checks
Elm: checks
*** RIVER *** [3c 8d Jc 4s] [Kc]
Oak: checks
Elm: checks
Oak: shows [Kh Ks]
Elm: shows [Qh Qs]
Oak collected 3000 from pot

"""


def bust_hand(number=9, tournament=7, minute=30):
    """The hero calls all-in, heads-up, and loses."""
    start = stars_hand(number, "Ah Ad", tournament, minute).partition("Hero: folds")[0]
    return f"""{start}Hero: calls 900 and is all-in
*** FLOP *** [3c 8d Jc]
*** TURN *** [3c 8d Jc] [4s]
*** RIVER *** [3c 8d Jc 4s] [Kc]
Elm: shows [Kh Ks]
Elm collected 2000 from pot
"""


def stars_summary(tournament=7, entrants=180, place=31, more="", prizes=()):
    listed = "".join(f"  {at}: Elm (Peru), {prize}\n" for at, prize in enumerate(prizes, 1))
    return (
        f"PokerStars Tournament #{tournament}, No Limit Hold'em\nBuy-In: $10.00/$1.00 USD\n"
        f"{entrants} players\n{more}\n{listed}You finished in {place}th place.\n"
    )


def read_one(text):
    (hand,) = read_hands(text)
    return hand


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file


def to_the_river(cards="Js Ts", river="Hero: folds", number=70, is_multiway=False):
    """The hero calls the button's open, and a bet on two streets, and then faces all-in on 8s.

    If it `is_multiway`, the small blind sees the flop too, and folds there.
    """
    pot = 1650 + 150 * is_multiway + 2400 * ("calls" in river)
    return f"""PokerStars Hand #{number}: Tournament #5, $1+$1 USD Hold'em No Limit - Level IV (50/100) - \
2026/03/20 13:{number % 60:02}:00 ET
Table '5 1' 6-max Seat #1 is the button
Seat 1: Elm (2000 in chips)
Seat 2: Oak (3000 in chips)
Seat 3: Hero (2200 in chips)
Oak: posts small blind 50
Hero: posts big blind 100
*** HOLE CARDS ***
Dealt to Hero [{cards}]
Elm: raises 100 to 200
Oak: {"calls 150" if is_multiway else "folds"}
Hero: calls 100
*** FLOP *** [Qs 9s 4s]
{"Oak: checks" * is_multiway}
Hero: checks
Elm: bets 200
{"Oak: folds" * is_multiway}
Hero: calls 200
*** TURN *** [Qs 9s 4s] [2d]
Hero: checks
Elm: bets 400
Hero: calls 400
*** RIVER *** [Qs 9s 4s 2d] [8s]
Hero: checks
Elm: bets 1200 and is all-in
{river}
{"Elm: shows [As Kd]" * ("calls" in river)}
Elm collected {pot} from pot

"""
