"""The pots that the model is fitted to: typical tournament ranges, written out, at typical depths."""

from dataclasses import dataclass
from functools import cached_property

from pokermath.ranges import Range, read_range

_RANGES = {
    "early open": "55+,A7s+,A5s,K9s+,Q9s+,J9s+,T9s,ATo+,KJo+",
    "middle open": "44+,A2s+,K7s+,Q8s+,J8s+,T8s+,98s,A8o+,KTo+,QTo+,JTo",
    "button open": "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,54s,A2o+,K7o+,Q8o+,J8o+,T8o+,98o",
    "short open": "99+,AJs+,A8s-A6s,K9s-K6s,Q8s,J8s,AKo,A9o-A4o,KJo-K9o,QTo+,JTo",
    "blind open": "88+,A9s+,K8s+,Q9s+,J9s+,J4s-J2s,T5s-T3s,95s,85s,74s,"
    "AJo+,KJo+,K7o-K3o,Q8o-Q5o,J8o-J7o,T7o",
    "heads-up open": "55+,A5s+,K5s+,Q7s+,J7s+,T7s+,97s+,86s+,75s+,64s+,A7o+,K8o+,Q8o+,J8o+,T8o+,97o+,"
    "Q4o-Q2o,J5o-J4o,T6o,86o,76o",
    "wide defence": "A9s-A2s,K2s+,Q2s+,J2s+,T2s+,92s+,82s+,72s+,62s+,52s+,42s+,32s,A9o-A2o,K2o+,Q2o+,"
    "J4o+,T5o+,95o+,85o+,74o+,64o+,53o+,43o",
    "usual defence": "77-22,AJs-A2s,K2s+,Q2s+,J3s+,T5s+,95s+,84s+,74s+,63s+,53s+,43s,AJo-A4o,K7o+,Q8o+,"
    "J8o+,T7o+,97o+,87o,76o,65o",
    "trapping defence": "KK+,A8s-A6s,K4s+,Q2s+,J2s+,T4s+,95s+,84s+,74s+,63s+,53s+,43s,K5o+,Q6o+,J7o+,"
    "T7o+,97o+,86o+,76o,65o",
    "tight defence": "TT-22,AQs-A2s,K6s+,Q8s+,J8s+,T8s+,97s+,86s+,76s,65s,54s,AQo-A8o,KTo+,QTo+,JTo",
    "flat call": "AA:0.5,JJ-44,AQs-A7s,A5s,K9s+,Q9s+,J9s+,T9s,98s,87s,AQo-ATo,KJo+,QJo",
    "limp": "QQ+:0.5,77-55,A2s+:0.3,K2s+,Q2s+,J2s+,T2s+,92s+,82s+,73s+,62s+,52s+,42s+,32s,A2o+:0.3,K2o+,"
    "Q2o+,J3o+,T5o+,95o+,85o+,75o+,64o+,54o",
    "check": "A7s-A2s:0.5,KTs-K2s,QTs-Q2s,J9s-J2s,T2s+,92s+,82s+,72s+,62s+,52s+,42s+,32s,"
    "K9o-K2o,Q2o+,J2o+,T2o+,92o+,82o+,72o+,62o+,52o+,42o+,32o",
    "raise of a limp": "77+,A9s+,KTs+,QJs,ATo+,KJo+,J4o-J2o,T5o-T2o,94o-92o,84o-82o,73o",
    "call after a limp": "KK+:0.5,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,"
    "A6o-A2o:0.3,K7o+,Q8o+,J8o+,T8o+,98o,87o",
    "re-raise": "TT+,AJs+,KQs,K7s-K5s,AKo,A7o-A4o:0.5,KTo-K9o:0.5",
    "call of a re-raise": "AA,88-55,AJs-A5s,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,AJo-ATo,KJo+,QJo",
}


@dataclass(frozen=True)
class FlopPot:
    kind: str  # limped, raised or re-raised
    out_of_position: str
    in_position: str
    depth: float  # the stack-to-pot ratio
    blinds: float  # in the pot, to give errors in big blinds

    @cached_property
    def ranges(self) -> tuple[Range, Range]:
        first, second = (_RANGES[name] for name in (self.out_of_position, self.in_position))
        return read_range(first).range, read_range(second).range

    @property
    def name(self) -> str:
        return f"{self.out_of_position} v {self.in_position} {self.depth:g}".replace(" ", "-")


POTS = (
    FlopPot("re-raised", "re-raise", "call of a re-raise", 0.5, 13.5),
    FlopPot("re-raised", "call of a re-raise", "re-raise", 1, 14.5),
    FlopPot("re-raised", "re-raise", "call of a re-raise", 1.6, 13.5),
    FlopPot("re-raised", "call of a re-raise", "re-raise", 2.3, 14.5),
    FlopPot("raised", "wide defence", "middle open", 0.5, 5.5),
    FlopPot("raised", "blind open", "usual defence", 0.7, 7),
    FlopPot("raised", "trapping defence", "short open", 1, 5.5),
    FlopPot("raised", "call after a limp", "raise of a limp", 1.3, 7),
    FlopPot("raised", "wide defence", "button open", 1.5, 5.5),
    FlopPot("raised", "blind open", "trapping defence", 1.8, 7),
    FlopPot("raised", "usual defence", "early open", 2, 5.5),
    FlopPot("raised", "raise of a limp", "call after a limp", 2.4, 7),
    FlopPot("raised", "wide defence", "short open", 2.6, 5.5),
    FlopPot("raised", "trapping defence", "middle open", 3.2, 5.5),
    FlopPot("raised", "wide defence", "heads-up open", 3.8, 5),
    FlopPot("raised", "blind open", "usual defence", 4, 7),
    FlopPot("raised", "middle open", "flat call", 4.5, 6.5),
    FlopPot("raised", "wide defence", "early open", 5, 5.5),
    FlopPot("raised", "usual defence", "button open", 7, 5.5),
    FlopPot("raised", "tight defence", "middle open", 10, 5.5),
    FlopPot("limped", "limp", "check", 2.2, 3),
    FlopPot("limped", "check", "limp", 3.5, 3),
    FlopPot("limped", "limp", "check", 5.5, 3),
    FlopPot("limped", "check", "limp", 9, 2),
)
