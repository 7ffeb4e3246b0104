"""The betting rules on every street, against pokerkit's."""

import random

import pytest
from pokerkit import Automation, NoLimitTexasHoldem

from pokermath.table.actions import FOLD
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table

AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.CARD_BURNING,
    Automation.HOLE_DEALING,
    Automation.BOARD_DEALING,
    Automation.RUNOUT_COUNT_SELECTION,
)


@pytest.mark.parametrize("seats", [2, 3, 6, 9])
def test_random_hands_have_the_turns_and_the_legal_actions_that_pokerkit_gives(seats):
    chance, streets, closed = random.Random(seats), set(), 0
    for _ in range(300):
        stacks = [
            chance.choice([chance.randint(24, 90), chance.randint(90, 900)]) for _ in range(seats)
        ]
        ante = chance.choice([0, 3])
        # pokerkit's seats start at the small blind, or heads-up at the big blind.
        ours = [1, 0] if seats == 2 else [seats - 2, seats - 1, *range(seats - 2)]
        theirs = NoLimitTexasHoldem.create_state(
            AUTOMATIC, True, ante, (10, 20), 20, [stacks[seat] for seat in ours], seats
        )
        betting, street = PreflopBetting.start(Table(tuple(stacks), 10, 20, ante)), 0
        while len(betting.live) > 1 and street < 4:
            if betting.actor is None:
                betting, street = betting.next_street(), street + 1
                continue
            streets.add(street)
            assert (ours[theirs.actor_index], theirs.street_index) == (betting.actor, street)
            owed = betting.call.amount + betting.floor - betting.put_in[betting.actor]
            assert theirs.checking_or_calling_amount == owed
            # pokerkit takes a street's first wager for a full one, however short. The TDA doesn't.
            wagers = [action for _, action in betting.history if action.is_aggressive]
            if not (betting.is_raising_closed and wagers[0].kind == "allin"):
                assert theirs.can_complete_bet_or_raise_to() == bool(betting.all_in)
            closed += betting.is_raising_closed
            choice = chance.random()
            if betting.all_in and choice < 0.35:
                most = betting.all_in.amount
                least = min(betting.least_raise, most)
                assert theirs.max_completion_betting_or_raising_to_amount == most
                assert theirs.min_completion_betting_or_raising_to_amount == least
                amount = chance.choice([least, least, min(2 * least, most), most])
                theirs.complete_bet_or_raise_to(amount)
                betting = betting.after(betting.action_to(amount))
            elif owed and choice > 0.75:
                theirs.fold()
                betting = betting.after(FOLD)
            else:
                theirs.check_or_call()
                betting = betting.after(betting.call)
        assert theirs.actor_index is None
    assert streets == {0, 1, 2, 3}
    assert closed or seats == 2
