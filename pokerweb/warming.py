import gc
import sys
import time
from functools import cache, partial

import loky
from django.template.loader import get_template
from django.urls import reverse

from pokermath.preflop.charts.presets import shipped_solutions
from pokermath.warmup import PARTS, compile_parts, is_compiled, warm_up
from pokerweb.files import shipped_folder
from pokerweb.machine import memory_bytes

_BYTES_TO_COMPILE = 2**29


@cache
def warm_engine() -> None:
    """Get the kernels ready before any visitor or job needs them, and explain a long wait."""
    if is_compiled():
        warm_up()
        return
    gc.enable()  # the compiler leaves much behind
    say, start = partial(print, file=sys.stderr, flush=True), time.monotonic()
    say("Compiling the engine for this machine. It can take a minute, the first time only.")
    processes = max(min(loky.cpu_count(), memory_bytes() // _BYTES_TO_COMPILE), 1)
    for done, name in enumerate(compile_parts(processes), 1):
        say(f"  {done} of {len(PARTS)}: {name}")
    warm_up()
    say(f"Compiled in {time.monotonic() - start:.0f} s.")


def warm_pages() -> None:
    """Load what the pages share, so that the first visitors don't each wait for it at once."""
    from apps.home.presenters import tool_pictures
    from apps.preflop.links import PRESET_ANTES
    from apps.pushfold.presenters.guide import guide_context
    from pokermath.postflop.browse.study_spots import STUDY_SPOTS
    from pokermath.preflop.charts.nash_table import nash_table

    reverse("home")  # imports every view
    templates = shipped_folder("templates")
    for path in templates.rglob("*.html"):
        get_template(path.relative_to(templates).as_posix())
    for antes in PRESET_ANTES.values():
        nash_table(*antes)
    for spot in STUDY_SPOTS.values():
        spot.solution  # noqa: B018 (reading it loads it)
    shipped_solutions()
    guide_context()
    tool_pictures()
    # Otherwise the collector would walk all of this now and then, and stall a page by 100 ms.
    gc.freeze()
    gc.enable()
