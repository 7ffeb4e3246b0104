"""What single rooms print in their own way. Every hand here is our own."""

import re

import pytest
from msgspec.structs import replace

from pokermath.histories.hand import Hand
from tests.engine.hands import read_one
from tests.engine.rooms import printed


@pytest.mark.parametrize(
    ("layout", "old", "new"),
    [
        ("partypoker", "Table Turbo", "Table Omaha Beach"),
        ("eight_eight_eight", "$4 + $1", "Omaha Beach"),
        ("winamax", "ÉTÉ", "Omaha Beach"),
        ("wpn", "- Tournament", "- Omaha Beach Tournament"),
        ("ipoker", "Turbo", "Omaha Beach"),
        ("pokerstars", "'2 1'", "'Omaha Beach'"),
    ],
)
def test_a_name_doesnt_say_what_the_game_is(layout, old, new):
    text = printed(layout, 1)[1]
    assert old in text
    assert read_one(text.replace(old, new)).players == read_one(text).players


@pytest.mark.parametrize("blind", ["small", "big"])
def test_partypoker_with_only_one_blind_printed(blind):
    for seed in range(100):
        printer, text = printed("partypoker", seed)
        posts = [deed for deed in printer.hand.streets[0] if deed.word == blind]
        said = "".join(f"{printer.bracketed(deed, str)}.\n" for deed in posts)
        assert read_one(text.replace("** Dealing down", said + "** Dealing down")) == read_one(text)


def test_ignition_may_put_an_aside_after_any_amount():
    for seed in range(30):
        text = printed("ignition", seed)[1]
        timed_out = re.sub(r"(: (?:Raises|Call|Bets|All-in).*)", r"\1 (timeout)", text)
        assert read_one(timed_out) == read_one(text)


def test_ipoker_may_give_a_short_post_as_an_all_in():
    changed = 0
    for seed in range(250):
        printer, text = printed("ipoker", seed)
        lines = text.split("\n")
        last = lines.index("</round>")
        for order, deed in enumerate(printer.hand.streets[0], 1):
            if deed.is_all_in:
                lines[last - order] = re.sub(r'type="\d+"', 'type="7"', lines[last - order])
        changed += lines != text.split("\n")
        assert read_one("\n".join(lines)) == read_one(text), text
    assert changed > 50


@pytest.mark.parametrize(("kind", "big_blind"), [(3, 200), (23, None)])
def test_ipokers_level_with_no_full_blind_is_a_limps_or_else_unknown(kind, big_blind):
    hand = read_one(f"""<session><general><gametype>Holdem NL</gametype><buyin>$1</buyin>
<tablename>Turbo, 5</tablename></general><game gamecode="1"><general><players>
<player seat="1" name="Ash" chips="2000" win="270"/><player seat="2" name="Elm" chips="900" dealer="1"/>
<player seat="4" name="Oak" chips="70"/></players></general>
<round no="0"><action no="1" player="Oak" type="2" sum="70"/></round>
<round no="1"><action no="2" player="Ash" type="{kind}" sum="200"/>
<action no="3" player="Elm" type="0"/></round><round no="2"><cards type="Flop">H2 D7 S9</cards></round>
<round no="3"><cards type="Turn">HQ</cards></round><round no="4"><cards type="River">C3</cards></round>
</game>""")
    if big_blind:
        assert (hand.big_blind, hand.preflop[0].action.kind) == (big_blind, "call")
    else:
        assert "level isn't printed" in hand.reason


@pytest.mark.parametrize(
    ("honours", "suits"),
    [
        ("T J Q K A", "p o c e"),
        ("D J Q K A", "t d c p"),
        ("10 J Q K A", "Kreuz Karo Herz Pik"),
        ("T B V H A", "c d h s"),
        ("T Kn D K E", "c d h s"),
        ("T В Д К Т", "c d h s"),
    ],
)
def test_888s_translated_cards_are_read_right_or_not_at_all(honours, suits):
    words = dict(zip("TJQKAcdhs", f"{honours} {suits}".split(), strict=True))
    exact = 0
    for seed in range(100):
        text = printed("eight_eight_eight", seed)[1]
        translated = re.sub(
            r"\b([2-9TJQKA])([cdhs])(?=,| \])", lambda c: words.get(c[1], c[1]) + words[c[2]], text
        )
        hand, english = read_one(translated), read_one(text)
        exact += hand == english
        if isinstance(hand, Hand):  # with few cards, two languages may differ in suits alone
            ours, theirs = (each.board + each.players[each.hero].cards for each in (hand, english))
            assert ours[::2] == theirs[::2]
            assert len(set(zip(ours[1::2], theirs[1::2], strict=True))) == len(set(theirs[1::2]))
    assert exact > 85


def test_888_may_name_a_runout_and_leave_a_name_empty():
    for seed in range(40):
        printer, text = printed("eight_eight_eight", seed)
        name, whole = printer.names[seed % 2], read_one(text)
        if not any(name in other for other in printer.names if other != name):
            text = text.replace(name, "")
        hand = read_one(
            re.sub(r"(?m)^(?=.* collected)", "First runout ", text).replace("runout  ", "runout ")
        )
        assert [replace(each, name="") for each in hand.players] == [
            replace(each, name="") for each in whole.players
        ]
        assert (hand.hero, hand.preflop) == (whole.hero, whole.preflop)


@pytest.mark.parametrize(
    "said",
    [
        "<tablename>Turbo, 5123</tablename><buyin>$1</buyin>",
        "<tablename>Turbo 2</tablename><tournamentcode>5123</tournamentcode>",
        "<tablename>Turbo (500 Chips) (#5123)</tablename><buyin>$1</buyin>",
    ],
)
def test_ipoker_may_have_a_root_a_printed_level_and_its_number_anywhere(said):
    hand = read_one(f"""<root><general><gametype>Holdem NL</gametype>{said}<bigblind>20</bigblind>
</general><game gamecode="1"><general><smallblind>80</smallblind><bigblind>200</bigblind><players>
<player seat="1" name="Ash" chips="2000"/><player seat="2" name="Elm" chips="900" dealer="1"/>
<player seat="4" name="Oak" chips="70" win="70"/></players></general>
<round no="0"><action no="1" player="Oak" type="2" sum="70"/></round>
<round no="1"><action no="2" player="Ash" type="0"/><action no="3" player="Elm" type="0"/></round></game>""")
    assert (hand.event.number, hand.small_blind, hand.big_blind) == ("5123", 80, 200)


def test_ignitions_tournament_number_may_start_with_a_letter():
    text = re.sub(r"Tournament #\d+", "Tournament #M-2021", printed("ignition", 1)[1])
    assert read_one(text).event.number == "M-2021"
