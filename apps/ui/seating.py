"""A table drawn from above, as SVG. Every amount on it is in big blinds."""

from collections.abc import Sequence
from math import copysign, cos, pi, sin
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from apps.ui.cards import card_label, face, suit
from apps.web.figures import amount
from apps.web.links import Preset
from pokermath.cards.deck import Cards
from pokermath.table.actions import ActionKind
from pokermath.table.preflop_betting import PreflopBetting

_CENTRE, _SEATS, _BETS = (220, 146), (182, 113), (118, 62)
_CARD_WIDTH = 28
_CARD_BACKS = '<path class="backs" d="M-19-29l15-2 3 18-15 2zM4-31l15 2-3 18-15-2z"/>'
_BUTTON = (
    '<circle class="dealer" cx="29" cy="-18" r="9"/><text class="dealer" x="29" y="-14">D</text>'
)


class Scene(NamedTuple):
    """What a real hand adds to the table."""

    hero: int
    cards: Cards
    board: Cards
    acting: int | None  # the seat whose move is shown


def draw_seating(
    betting: PreflopBetting, opens: Sequence[Preset | None] = (), scene: Scene | None = None
) -> SafeString:
    """The action runs clockwise. The hero is nearest, or else the seat to act. `opens` is by seat."""
    count = len(betting.put_in)
    scene = scene or Scene(
        count - 1 if betting.actor is None else betting.actor, (), (), betting.actor
    )
    drawn = []
    # At a full table the hero's cards reach the next seat, so they are drawn last, on top of it.
    for seat in sorted(range(count), key=lambda each: each == scene.hero and bool(scene.cards)):
        angle = pi / 2 + 2 * pi * (seat - scene.hero) / count
        place = _draw_place(betting, seat, angle, scene)
        # The strip has the same links for a keyboard, and for a browser without scripts.
        link = opens[seat] if opens else None
        drawn.append(f'<a {link.as_shortcut} tabindex="-1">{place}</a>' if link else place)
        drawn.append(_draw_bet(betting, seat, angle))
    return mark_safe(
        '<svg class="seating" viewBox="0 0 440 284" role="group" aria-label="The table">'
        '<rect class="cloth" x="38" y="33" width="364" height="226" rx="104"/>'
        f"{_draw_middle(betting, scene)}{''.join(drawn)}</svg>"
    )


def _draw_middle(betting: PreflopBetting, scene: Scene) -> str:
    is_deciding = betting.actor == scene.hero == scene.acting
    pot = _blinds(betting, betting.pot_for(scene.hero) if is_deciding else betting.pot)
    owed = betting.call.amount + betting.floor - betting.put_in[scene.hero] if is_deciding else 0
    to_call = f"{_blinds(betting, owed)} to call" if owed and betting.raises else ""
    if scene.board:
        board = _draw_cards(scene.board, _CENTRE[0] - _CARD_WIDTH * len(scene.board) // 2, 104)
        return (
            f'{board}<text class="pot" x="220" y="166">{pot} bb</text>'
            f'<text class="pot-label" x="220" y="184">{to_call}</text>'
        )
    return (
        '<text class="pot-label" x="220" y="135">Pot</text>'
        f'<text class="pot" x="220" y="157">{pot} bb</text>'
        f'<text class="pot-label" x="220" y="175">{to_call}</text>'
    )


def _draw_cards(cards: Cards, left: int, top: int) -> str:
    return "".join(
        f'<g class="face suit-{suit(card)}" role="img" aria-label="{card_label(card)}" '
        f'transform="translate({left + _CARD_WIDTH * place} {top})">'
        '<rect width="26" height="38" rx="4"/>'
        f'<text x="13" y="17">{face(card)[0]}</text><text x="13" y="33">{face(card)[1:]}</text></g>'
        for place, card in enumerate(cards)
    )


def _draw_place(betting: PreflopBetting, seat: int, angle: float, scene: Scene) -> str:
    table, is_live = betting.table, seat in betting.live
    stack = "all-in" if betting.is_all_in(seat) else f"{_blinds(betting, betting.behind(seat))} bb"
    state = "acting" if seat == scene.acting else "in" if is_live else "folded"
    is_face_up = seat == scene.hero and scene.cards
    cards = _draw_cards(scene.cards, -92, -18) if is_face_up else _CARD_BACKS * is_live
    has_button = seat == betting.opener - 1
    return (
        f'<g class="place {state}" {_on_the_rail(angle, _SEATS)}>'
        f"{cards}{'<title>Folded</title>' * (not is_live)}"
        '<rect x="-35" y="-19" width="70" height="40" rx="9"/>'
        f'<text class="position" y="-2">{table.positions[seat]}</text><text y="13">{stack}</text>'
        f"{_BUTTON * has_button}{_draw_bounty(betting, seat)}</g>"
    )


def _draw_bounty(betting: PreflopBetting, seat: int) -> str:
    table = betting.table
    if not (table.bounty_pool and (paid := table.bounty_pool.paid_now(seat))):
        return ""
    worth = _blinds(betting, paid * table.chips_per_unit)
    return (
        f'<g class="bounty"><title>This bounty is worth {worth} bb</title>'
        f'<rect x="-50" y="-31" width="36" height="16" rx="8"/><text x="-32" y="-19">+{worth}</text></g>'
    )


def _draw_bet(betting: PreflopBetting, seat: int, angle: float) -> str:
    """Antes and the bets of earlier streets are in the pot already."""
    if (bet := betting.put_in[seat] - betting.floor) <= 0:
        return ""
    own = [action.kind for actor, action in betting.history if actor == seat]
    has_raised = own[-1:] in ([ActionKind.BET], [ActionKind.RAISE])
    look = "shove" if betting.is_all_in(seat) else "raise1" if has_raised else "call"
    return (
        f'<g class="bet {look}" {_on_the_rail(angle, _BETS)}>'
        f'<circle cx="-12" r="6"/><text x="-2" y="5">{_blinds(betting, bet)}</text></g>'
    )


def _blinds(betting: PreflopBetting, chips: float) -> str:
    blinds = chips / betting.table.big_blind
    return amount(blinds, 2 if blinds < 3 else 1)


def _on_the_rail(angle: float, radii: tuple[int, int]) -> str:
    """Squarer than an ellipse, so that ten seats don't touch."""
    across, down = (copysign(abs(part) ** 0.82, part) for part in (cos(angle), sin(angle)))
    x, y = _CENTRE[0] + radii[0] * across, _CENTRE[1] + radii[1] * down
    return f'transform="translate({x:.0f} {y:.0f})"'
