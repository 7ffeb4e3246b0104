"""The shortest text for a range.

It keeps to the forms that other tools read too: no `20%` or `Ax`, and a weight of 0 only to take
single combos out of a class. Later entries override earlier ones, like coats of paint, so each line
of the grid is a small search for the cheapest strokes.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, groupby, pairwise

import numpy as np

from pokermath.cards.combos import CLASS_COMBOS, CLASS_NAMES, CLASS_SIZES, COMBO_NAMES, class_of
from pokermath.cards.deck import ACE, RANKS
from pokermath.kernels.arrays import Floats

Entries = tuple[str, ...]
Weights = tuple[float, ...]

_BY_CLASS = np.concatenate(CLASS_COMBOS)
_CLASS_SPANS = list(pairwise([0, *CLASS_SIZES.cumsum().tolist()]))


def shortest_text(weights: Floats) -> str:
    ordered = tuple(weights[_BY_CLASS].tolist())
    splits = [
        _split_class(index, ordered[start:end]) for index, (start, end) in enumerate(_CLASS_SPANS)
    ]
    classes = [weight for weight, _ in splits]
    exceptions = tuple(chain.from_iterable(entries for _, entries in splits))
    candidates = [_class_entries(classes, 0.0)]
    if all(classes):
        usual = Counter(classes).most_common(1)[0][0]
        candidates.append((_entry("random", usual), *_class_entries(classes, usual)))
    return ",".join(_shortest(candidates) + exceptions)


@lru_cache(maxsize=4096)
def _suffix(weight: float) -> str:
    return "" if weight == 1 else ":" + np.format_float_positional(weight, trim="-")


def _entry(name: str, weight: float) -> str:
    return name + _suffix(weight)


def _shortest(candidates: Iterable[Entries]) -> Entries:
    return min(candidates, key=lambda entries: sum(map(len, entries)) + len(entries))


@lru_cache(maxsize=4096)
def _split_class(index: int, weights: Weights) -> tuple[float, Entries]:
    """A weight for the whole class, and entries for the combos that differ from it."""
    if len(set(weights)) == 1:
        return weights[0], ()
    names = [COMBO_NAMES[combo] for combo in CLASS_COMBOS[index]]
    options = {}
    for base in dict.fromkeys([0.0, *weights]):
        others = tuple(_entry(n, w) for n, w in zip(names, weights, strict=True) if w != base)
        options[(_entry(CLASS_NAMES[index], base),) * bool(base) + others] = base, others
    return options[_shortest(options)]


def _class_entries(classes: list[float], background: float) -> Entries:
    pairs = tuple(classes[class_of(rank, rank, False)] for rank in range(ACE, -1, -1))
    names = tuple(rank * 2 for rank in reversed(RANKS))
    entries = _paint_line(names, pairs, (background,) * len(pairs))
    for high in range(ACE, 0, -1):
        suited, offsuit = (
            tuple(classes[class_of(high, low, kind)] for low in range(high - 1, -1, -1))
            for kind in (True, False)
        )
        entries += _paint_kickers(high, suited, offsuit, background)
    return _join_diagonals(entries)


def _run_name(names: Sequence[str], first: int, last: int) -> str:
    if first == last:
        return names[first]
    return f"{names[last]}+" if first == 0 else f"{names[first]}-{names[last]}"


@lru_cache(maxsize=4096)
def _paint_line(names: tuple[str, ...], wanted: Weights, beneath: Weights) -> Entries:
    """The cheapest strokes that turn a line of the grid from `beneath` into `wanted`."""

    @cache
    def paint(first: int, end: int, coat: float | None) -> Entries:
        if first == end:
            return ()
        options = []
        if wanted[first] == (beneath[first] if coat is None else coat):
            options.append(paint(first + 1, end, coat))
        for last in range(first, end):
            if not (weight := wanted[last]):
                break
            # A stroke from the top of the line is a short `+`, so it may pay to overshoot.
            if weight != coat and (weight == wanted[first] or first == 0):
                stroke = _entry(_run_name(names, first, last), weight)
                options.append((stroke, *paint(first, last, weight), *paint(last + 1, end, coat)))
        return _shortest(options)

    return paint(0, len(names), None)


@lru_cache(maxsize=4096)
def _paint_kickers(high: int, suited: Weights, offsuit: Weights, background: float) -> Entries:
    """All hands under one high card. `AJ+` paints both lines at once, where that is shorter."""
    names = [RANKS[high] + RANKS[low] for low in range(high - 1, -1, -1)]

    def with_strokes(strokes: list[tuple[int, int, float]]) -> Entries:
        beneath = [background] * len(names)
        entries: Entries = ()
        for first, last, weight in strokes:
            beneath[first : last + 1] = [weight] * (last + 1 - first)
            entries += (_entry(_run_name(names, first, last), weight),)
        for suffix, wanted in (("s", suited), ("o", offsuit)):
            entries += _paint_line(tuple(name + suffix for name in names), wanted, tuple(beneath))
        return entries

    strokes = []
    for (weight, other), run in groupby(range(len(names)), lambda at: (suited[at], offsuit[at])):
        if weight == other != background:
            places = list(run)
            strokes.append((places[0], places[-1], weight))
    for stroke in strokes[::-1]:
        fewer = [other for other in strokes if other != stroke]
        if _shortest([without := with_strokes(fewer), with_strokes(strokes)]) is without:
            strokes = fewer
    return _shortest([with_strokes([]), with_strokes(strokes)])


def _join_diagonals(entries: Entries) -> Entries:
    """`T9s,98s,87s` is `T9s-87s`. The run goes where its last hand was, after all that it covers."""

    def step_down(entry: str) -> str:
        high, low, rest = RANKS.index(entry[0]), RANKS.index(entry[1]), entry[2:]
        is_single = high > low > 0 and rest.partition(":")[0] in ("", "s", "o")
        return RANKS[high - 1] + RANKS[low - 1] + rest if is_single else ""

    remaining = list(entries)
    for entry in entries:
        if entry not in remaining:
            continue
        run = [entry]
        while step_down(run[-1]) in remaining:
            run.append(step_down(run[-1]))
        joined = f"{entry.partition(':')[0]}-{run[-1]}"
        if len(joined) < len(",".join(run)):
            remaining[remaining.index(run[-1])] = joined
            remaining = [other for other in remaining if other not in run]
    return tuple(remaining)
