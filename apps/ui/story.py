"""The action so far, as a sentence."""

from collections.abc import Iterable


def tell(deeds: Iterable[tuple[str, str]], own_name: str) -> str:
    """Turn names and deeds, such as `("BTN", "bet 2 bb")`, into `You check, BTN bets 2 bb`."""
    told: list[str] = []
    for name, deed in deeds:
        verb, space, rest = deed.partition(" ")
        you = "you" if told else "You"
        told.append(f"{you} {deed}" if name == own_name else f"{name} {verb}s{space}{rest}")
    return ", ".join(told)
