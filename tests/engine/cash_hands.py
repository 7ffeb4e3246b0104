"""Made-up cash hands.

`IN_EACH_ROOM` tells one hand in every layout. At 0.10/0.25, Ash has just come back and posts both
blinds. Hero raises the button to 1 and Ash calls. Hero bets 0.40 on the flop and Ash folds. The pot
is 2.45, of which the room takes 0.12.
"""

import json

_STACKS = {"Hero": 25, "Oak": 30.5, "Elm": 9.87, "Ash": 1025.1}  # from seat 1, the button


def _seats(form):
    return "\n".join(
        form.format(seat=seat, name=name, stack=stack)
        for seat, (name, stack) in enumerate(_STACKS.items(), 1)
    )


def _like_stars(header, posts, fees):
    return f"""{header}
Table 'Birch' 6-max Seat #1 is the button
{_seats("Seat {seat}: {name} (${stack:,} in chips)")}
Oak: posts small blind $0.10
Elm: posts big blind $0.25
{posts}
*** HOLE CARDS ***
Dealt to Hero [Ah Jd]
Ash: checks
Hero: raises $0.75 to $1
Oak: folds
Elm: folds
Ash: calls $0.75
*** FLOP *** [3c 8d Jc]
Ash: checks
Hero: bets $0.40
Ash: folds
Uncalled bet ($0.40) returned to Hero
Hero collected $2.33 from pot
*** SUMMARY ***
Total pot $2.45 | {fees}
"""


_WINAMAX = f"""Winamax Poker - Go Fast "Birch" - HandId: #1-2-3 - Holdem no limit (0.10€/0.25€) - \
2026/03/20 13:00:00 UTC
Table: 'Birch' 5-max (real money) Seat #1 is the button
{_seats("Seat {seat}: {name} ({stack}€)")}
*** ANTE/BLINDS ***
Oak posts small blind 0.10€
Elm posts big blind 0.25€
Ash posts small blind 0.10€ out of position
Ash posts big blind 0.25€ out of position
Dealt to Hero [Ah Jd]
*** PRE-FLOP ***
Ash checks
Hero raises 0.75€ to 1€
Oak folds
Elm folds
Ash calls 0.75€
*** FLOP *** [3c 8d Jc]
Ash checks
Hero bets 0.40€
Ash folds
Hero collected 2.73€ from pot
*** SUMMARY ***
Total pot 2.73€ | Rake 0.12€
"""

_WPN = f"""Hand #7 - Holdem(No Limit) - $0.10/$0.25 - 2026/03/20 13:00:00 UTC
Birch 6-max Seat #1 is the button
{_seats("Seat {seat}: {name} (${stack:.2f})")}
Seat 5: Yew ($0.00) is sitting out
Oak posts the small blind $0.10
Elm posts the big blind $0.25
Ash posts dead $0.35
*** HOLE CARDS ***
Dealt to Hero [Ah Jd]
Ash checks
Hero raises $1.00 to $1.00
Oak folds
Elm folds
Ash calls $0.75
*** FLOP *** [3c 8d Jc]
Main pot $2.33 | Rake $0.12
Ash checks
Hero bets $0.40
Ash folds
Uncalled bet ($0.40) returned to Hero
*** SUMMARY ***
Total pot $2.33 | Rake $0.10 | JP Fee $0.02
Seat 1: Hero did not show and won $2.33
"""

_888 = f"""***** 888poker Hand History for Game 7 *****
$0.10/$0.25 Blinds No Limit Holdem - *** 20 03 2026 13:00:00
Table Birch 6 Max (Real Money)
Seat 1 is the button
{_seats("Seat {seat}: {name} ( ${stack:,} )")}
Oak posts small blind [$0.10]
Elm posts big blind [$0.25]
Ash posts dead blind [$0.10 + $0.25]
** Dealing down cards **
Dealt to Hero [ Ah, Jd ]
Ash checks
Hero raises [$1]
Oak folds
Elm folds
Ash calls [$0.75]
** Dealing flop ** [ 3c, 8d, Jc ]
Ash checks
Hero bets [$0.40]
Ash folds
** Summary **
Hero collected [ $2.33 ]
"""

_OLDER_PARTY = f"""***** Hand History for Game 7 *****
$25 USD NL Texas Hold'em - Friday, March 20, 13:00:00 EDT 2026
Table Birch (Real Money)
Seat 1 is the button
{_seats("Seat {seat}: {name} ( ${stack:,} USD )")}
Oak posts small blind [$0.10 USD].
Elm posts big blind [$0.25 USD].
Ash posts big blind + dead [$0.35].
** Dealing down cards **
Dealt to Hero [  Ah Jd ]
Ash checks
Hero raises [$1 USD]
Oak folds
Elm folds
Ash calls [$0.75 USD]
** Dealing Flop ** [ 3c, 8d, Jc ]
Ash checks
Hero bets [$0.40 USD]
Ash folds
Hero wins $2.73 USD
"""

_NEWER_PARTY = f"""***** Hand History For Game 7abc *****
0.10/0.25 Texas Holdem Game Table (NL) - Fri Mar 20 13:00:00 EDT 2026
Table Birch (Real Money) -- Seat 1 is the button
{_seats("Seat {seat}: {name} (${stack})")}
Oak posts small blind (0.10)
Elm posts big blind (0.25)
Ash posts big blind + dead (0.35)
** Dealing down cards **
Dealt to Hero [ Ah, Jd ]
Ash checks
Hero raises 1.0 to 1.0
Oak folds
Elm folds
Ash calls (0.75)
** Dealing Flop ** :  [ 3c, 8d, Jc ]
Ash checks
Hero bets (0.40)
Ash folds
** Summary **
Main Pot: $2.33 Rake: $0.12
Hero balance $26.33, bet $1.40, collected $2.73, net +$1.33
"""

_IGNITION = """Ignition Hand #7  Zone Poker ID#1 HOLDEMZonePoker No Limit - 2026-03-20 13:00:00
Seat 1: Dealer [ME] ($25 in chips)
Seat 2: Small Blind ($30.50 in chips)
Seat 3: Big Blind ($9.87 in chips)
Seat 4: UTG ($1,025.10 in chips)
Small Blind : Small Blind $0.10
Big Blind : Big blind $0.25
UTG : Posts dead chip $0.35
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [Ah Jd]
UTG : Checks
Dealer  [ME] : Raises $1 to $1
Small Blind : Folds
Big Blind : Folds
UTG : Calls $0.75
*** FLOP *** [3c 8d Jc]
UTG : Checks
Dealer  [ME] : Bets $0.40
UTG : Folds
Dealer  [ME] : Return uncalled portion of bet $0.40
Dealer  [ME] : Hand result $2.33
*** SUMMARY ***
"""

# Each is a name, iPoker's type, an amount, and Open Hand History's word.
_PREFLOP = [
    ("Ash", 4, 0, "Check"),
    ("Hero", 23, 1, "Raise"),
    ("Oak", 0, 0, "Fold"),
    ("Elm", 0, 0, "Fold"),
    ("Ash", 3, 0.75, "Call"),
]
_FLOP = [("Ash", 4, 0, "Check"), ("Hero", 5, 0.4, "Bet"), ("Ash", 0, 0, "Fold")]
_BLINDS = [("Oak", 1, 0.1, "Post SB"), ("Elm", 2, 0.25, "Post BB")]


def _ipoker(version, won):
    def actions(listed):
        return "".join(
            f'<action no="{at}" player="{name}" type="{kind}" sum="{chips}€"/>'.replace(".", ",")
            for at, (name, kind, chips, _) in enumerate(listed)
        )

    players = _seats('<player seat="{seat}" name="{name}" chips="€{stack}"/>')
    return f"""<session sessioncode="1"><general><client_version>{version}</client_version>
<gametype>Holdem NL €0.10/€0.25</gametype><tablename>Birch, 123456</tablename>
<nickname>Hero</nickname></general>
<game gamecode="7"><general><startdate>2026-03-20 13:00:00</startdate><players>
{players.replace('name="Hero"', f'name="Hero" dealer="1" win="€{won}"')}</players></general>
<round no="0">{actions([*_BLINDS, ("Ash", 2, 0.35, "")])}</round>
<round no="1"><cards type="Pocket" player="Hero">HA DJ</cards>{actions(_PREFLOP)}</round>
<round no="2"><cards type="Flop" player="">C3 D8 CJ</cards>{actions(_FLOP)}</round>
</game></session>
"""


def _open_hand_history():
    def actions(listed):
        return [{"player_id": name, "action": word, "amount": n} for name, _, n, word in listed]

    posts = [*_BLINDS, ("Ash", 0, 0.1, "Post Dead"), ("Ash", 0, 0.25, "Post Extra Blind")]
    dealt = {"player_id": "Hero", "action": "Dealt Cards", "cards": ["Ah", "Jd"]}
    wins = [{"player_id": "Hero", "win_amount": 2.33}]
    hand = {
        "game_number": "7",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "currency": "USD",
        "start_date_utc": "2026-03-20T13:00:00Z",
        "dealer_seat": 1,
        "small_blind_amount": 0.1,
        "big_blind_amount": 0.25,
        "hero_player_id": "Hero",
        "players": [
            {"id": name, "seat": seat, "name": name, "starting_stack": stack}
            for seat, (name, stack) in enumerate(_STACKS.items(), 1)
        ],
        "rounds": [
            {"street": "Preflop", "actions": [*actions(posts), dealt, *actions(_PREFLOP)]},
            {"street": "Flop", "cards": ["3c", "8d", "Jc"], "actions": actions(_FLOP)},
        ],
        "pots": [{"rake": 0.1, "jackpot": 0.02, "player_wins": wins}],
    }
    return json.dumps({"ohh": hand}) + "\n"


IN_EACH_ROOM = {
    "pokerstars": _like_stars(
        "PokerStars Zoom Hand #7:  Hold'em No Limit ($0.10/$0.25 USD) - 2026/03/20 13:00:00 ET",
        "Ash: posts small & big blinds $0.35",
        "Rake $0.12",
    ),
    "ggpoker": _like_stars(
        "Poker Hand #RC7: Hold'em No Limit ($0.1/$0.25) - 2026/03/20 13:00:00",
        "Ash: posts missed blind $0.1\nAsh: posts big blind $0.25",
        "Rake $0.1 | Jackpot $0.02 | Bingo $0 | Fortune $0 | Tax $0",
    ),
    "coinpoker": _like_stars(
        "CoinPoker Hand #7: NLH ($0.10/$0.25) 2026/03/20 13:00:00 CET",
        "Ash: posts small blind $0.10\nAsh: posts auto big blind $0.25",
        "Rake $0.11 | Splash Fee $0.01",
    ).replace("$", "₮"),
    "winamax": _WINAMAX,
    "wpn": _WPN,
    "888": _888,
    "older partypoker": _OLDER_PARTY,
    "newer partypoker": _NEWER_PARTY,
    "ignition": _IGNITION,
    "older ipoker": _ipoker("19.1.0", 2.73),
    "newer ipoker": _ipoker("24.1.0", 2.33),
    "open hand history": _open_hand_history(),
}

STARS = "PokerStars Hand #{number}:  Hold'em No Limit ({stakes} USD) - 2026/03/{day} 13:00:00 ET"
GG = "Poker Hand #HD{number}: Hold'em No Limit ({stakes}) - 2026/03/{day} 13:00:00"
COIN = "CoinPoker Hand #{number}: NLH ({stakes}) 2026/03/{day} 13:00:00 CET"
BLINDS = "Oak: posts small blind $0.05\nElm: posts big blind $0.10"
RUN_OUT = """*** FLOP *** [3c 8d Jc]
*** TURN *** [3c 8d Jc] [4s]
*** RIVER *** [3c 8d Jc 4s] [2h]
"""
SHOVED = """Hero: raises $0.90 to $1 and is all-in
Oak: folds
Elm: calls $0.90 and is all-in
Hero: shows [Ah Ad]
Elm: shows [Kh Ks]
"""


def cash_hand(play, room=STARS, posts=BLINDS, number=1, day=20, stakes="$0.05/$0.10"):
    """Three players have $1 each, and the hero has aces on the button."""
    return f"""{room.format(number=number, day=day, stakes=stakes)}
Table 'Birch' 6-max Seat #1 is the button
Seat 1: Hero ($1 in chips)
Seat 2: Oak ($1 in chips)
Seat 3: Elm ($1 in chips)
{posts}
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
{play}

"""


def all_in(rake=0.1, **options):
    """The hero wins a pot of $2.05, less the rake."""
    ending = f"Hero collected ${2.05 - rake:.2f} from pot\nTotal pot $2.05 | Rake ${rake}"
    return cash_hand(SHOVED + RUN_OUT + ending, **options)


def straddled(**options):
    play = "Oak: folds\nElm: raises $0.80 to $1 and is all-in\nHero: folds\n"
    ending = "Elm collected $0.45 from pot\nTotal pot $0.45 | Rake $0"
    return cash_hand(play + ending, posts=f"{BLINDS}\nHero: posts straddle $0.20", **options)
