"""An example's text: Markdown with no raw HTML, and placeholders for figures that are computed."""

import re
from collections.abc import Callable
from html import escape

from django.utils.safestring import SafeString, mark_safe

from apps.icm.presenters.report import IcmReport, SeatRow
from apps.web.figures import amount, fixed, percent
from apps.web.markdown import from_markdown
from pokermath.errors import InputError
from pokermath.text import TypedText
from pokermath.value.call import CallingHand, range_of

_PLACEHOLDER = re.compile(r"\{\s{0,9}([A-Za-z][\w\s-]{0,40})(?::([^{}<]{0,20}))?\}")


def _percent(fraction: float | None) -> str:
    return "nothing" if fraction is None else percent(fraction, 1)


def _hands(hands: list[CallingHand]) -> str:
    return range_of(hands).text.replace(",", ", ") or "no hand"


def _call_figures(report: IcmReport) -> dict[str, Callable[[], str]]:
    call = report.call
    assert call
    return {
        "needs": lambda: _percent(call.price.needs),
        "needs_in_chips": lambda: _percent(call.price_in_chips.needs),
        "needs_without_bounties": lambda: _percent(call.without_bounties.price.needs),
        "risk_premium": lambda: fixed((call.risk_premium or 0) * 100, 1),
        "bubble_factor": lambda: (
            "none" if call.bubble_factor is None else fixed(call.bubble_factor)
        ),
        "cost": lambda: fixed(call.cost),
        "fold": lambda: fixed(call.price.fold),
        "win": lambda: fixed(call.price.win),
        "lose": lambda: fixed(call.price.lose),
        "split": lambda: fixed(call.price.split),
        "risk": lambda: fixed(call.price.risk),
        "reward": lambda: fixed(call.price.reward),
        "at_risk": lambda: amount(call.at_risk),
        "pot": lambda: amount(call.pot),
        "hands": lambda: _hands(report.hands.under_icm),
        "hands_in_chips": lambda: _hands(report.hands.in_chips),
        "share": lambda: _percent(range_of(report.hands.under_icm).share),
        "share_in_chips": lambda: _percent(range_of(report.hands.in_chips).share),
    }


def _seat_figures(row: SeatRow) -> dict[str, str]:
    return {
        "chips": amount(row.seat.chips),
        "value": fixed(row.value),
        "chip_value": fixed(row.chip_value),
    }


def _bare(text: str) -> str:
    """So that `Risk premium` is `risk_premium`, and `aks` is `AKs`."""
    return re.sub(r"[\s_-]", "", TypedText(text).plain)


def _figure(report: IcmReport, name: str, of: str | None) -> str:
    wanted = _bare(name if of is None else f"{name}:{of}")
    figures = _call_figures(report)
    for known, figure in figures.items():
        if _bare(known) == wanted:
            return figure()
    for row in report.rows:
        if wanted.endswith(f":{row.seat.number}"):
            for known, text in _seat_figures(row).items():
                if _bare(known) == _bare(name):
                    return text
    for hand in report.hands.hands:
        if wanted == f"equity:{hand.hand.lower()}":
            return _percent(hand.in_chips.equity)
    examples = ", ".join(
        f"{{{each}}}" for each in [*figures, "chips:1", "value:1", "chip_value:1", "equity:AKs"]
    )
    typed = name if of is None else f"{name}:{of}"
    raise InputError(
        f"{{{typed}}} isn't a figure of this spot. The placeholders are like {examples}."
    )


def filled_in(text: str, report: IcmReport) -> str:
    """Plain text with its figures, or InputError for a placeholder that isn't one."""
    return _PLACEHOLDER.sub(lambda found: _figure(report, found[1], found[2]), text)


def rendered(markdown: str, report: IcmReport) -> SafeString:
    html = from_markdown(markdown)
    return mark_safe(_PLACEHOLDER.sub(lambda found: escape(filled_in(found[0], report)), html))
