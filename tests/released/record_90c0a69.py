"""Records release 90c0a69, with reviews, saved spots and a postflop drill. It is never run again.

python -m tests.released.record_90c0a69 CHECKOUT FOLDER
"""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.engine.hands import CHECKED_DOWN, RAISE_THEN_FOLD, bust_hand, stars_hand, stars_summary
from tests.live.visitor import Visitor
from tests.programs import wait_for
from tests.released.record import ACCOUNT, main, play, what_is_kept

RIVER = "oop=AA,33,KQs&ip=QQ,JJ&b=Ks9d7c4h2s&pot=100&stack=100&bets=50"
TURN = "oop=99%2B,AJs%2B&ip=QQ-22,ATs%2B&b=QhTh7s2c&pot=100&stack=200&bets=50&raises=allin"
DRILLS = {
    "postflop": TURN,
    "raises": "stacks=15,2.8,26,12&tree=full",
    "shoves": "stacks=9,5,14&prizes=50,30,20&lock1=22%2B,A2s%2B",
}
SPOTS = {
    "Preflop": "/preflop/?stacks=20,18,25&bb_ante=1&node=r2-f",
    "Short all-in": "/preflop/?stacks=15,2.8,26,12&node=r2",
    "By seats": "/pushfold/solver/?stacks=9,5,14,7&decision=4v1v2&lock1=TT%2B",
    "Locked river": f"/postflop/?{RIVER}&lock-x-50-c=QQ",
    "Turn": f"/postflop/?{TURN}&node=x",
    "Equity": "/equity/?p=AhKh&p=QQ",
    "ICM": "/icm/?stacks=6000,3500,2500&prizes=50,30,20",
}


def three(tournament):
    cards = ("Ah Jd", "7h 2d", "Kh Kd")
    return "".join(stars_hand(at + 1, each, tournament, at) for at, each in enumerate(cards))


def with_a_summary():
    hands = re.sub(r"PokerStars Hand #", "Poker Hand #TM", three(14) + bust_hand(tournament=14))
    summary = "Tournament #14, Daily $11, Hold'em No Limit\nBuy-in: $10+$1\n90 Players\n"
    return hands.replace("$10+$1 USD", "Daily $11") + summary + "You finished in 20th place.\n"


# By name: what is uploaded, and the payouts that are then typed. They are uploaded in this order.
TOURNAMENTS = {
    "chips": (
        RAISE_THEN_FOLD + RAISE_THEN_FOLD.replace("#50", "#51").replace("Ah Kh", "7c 2d"),
        {},
    ),
    "flop": (CHECKED_DOWN + CHECKED_DOWN.replace("#60", "#61"), {}),
    "dropped": (three(10), {}),
    "printed": (three(11) + stars_summary(11, 2, 2, prizes=["$20.00 (100%)"]), {}),
    "typed": (three(12), {"prizes": "$140;60"}),
    "remembered": (three(13), {}),
    "typical": (with_a_summary(), {}),
}


def review(visitor):
    paths = {}
    for name, (text, payouts) in TOURNAMENTS.items():
        visitor.open("/review/")
        visitor.open("/review/", {"text": text})
        paths[name] = path = visitor.path
        if payouts:
            visitor.open(f"{path}payouts/", payouts)
        wait_for(lambda path=path: 'id="grading"' not in visitor.open(path), 200)
    for name in ("chips", "typed"):
        visitor.open(f"{paths[name]}act/", {"action": "drill"})
    return paths


def save(visitor):
    for title, link in SPOTS.items():
        wait_for(
            lambda link=link: (
                'id="job"' not in visitor.open(link) and "<progress" not in visitor.page
            )
        )
        visitor.open("/saved/spot/", {"title": title, "note": f"A note on {title}.", "link": link})
    visitor.open("/saved/range/", {"title": "Opens", "text": "22+,A2s+"})
    visitor.open("/saved/payouts/", {"title": "Home game", "text": "$50;30;20"})
    links = re.findall(r'href="(/s/[^"]+)"[^>]*>(?:<b>)?([^<]+)', visitor.open("/saved/"))
    return {title: link for link, title in links}


def use(site):
    visitor = Visitor(site.url)
    rounds = {
        "finished": {
            name: play(visitor, f"{drill}&length=10", 10) for name, drill in DRILLS.items()
        },
        "open": {name: play(visitor, drill, 3) for name, drill in DRILLS.items()},
    }
    kept = {"tournaments": review(visitor), "saved": save(visitor)}
    passwords = dict.fromkeys(("password1", "password2"), ACCOUNT["password"])
    visitor.open("/accounts/sign-up/", {"username": ACCOUNT["username"], **passwords})
    kept["hands"] = visitor.open("/review/hands.csv")
    # As that release left a decision whose solve had failed three times.
    with (
        closing(sqlite3.connect(f"{site.env['POKERWEB_DATA_DIR']}/db.sqlite3")) as database,
        database,
    ):
        database.execute(
            "UPDATE review_decision SET cost = NULL, tries = 4, reason = 'Its solve was cut off 3 times'"
            " WHERE tournament_id = ?",
            [kept["tournaments"]["dropped"].split("/")[2].replace("-", "")],
        )
    return {"visitors": {"member": rounds | kept | what_is_kept(visitor)}}


if __name__ == "__main__":
    checkout, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    main(checkout, folder, use, edits="pass")
