"""Every depth for every preset ante, in one file. docs/pushfold.md has its schema."""

import json
from functools import cache

from apps.preflop.links import PRESET_ANTES
from apps.pushfold.replies import heads_up_json
from pokermath.preflop.charts.nash_table import nash_table

FORMAT_VERSION = 1


@cache
def download_contents() -> bytes:
    tables = [
        {
            "ante": ante,
            "bb_ante": bb_ante,
            "depths": [
                {"stack": solution.game.stack, **heads_up_json(solution)}
                for solution in nash_table(ante, bb_ante).solutions
            ],
        }
        for ante, bb_ante in PRESET_ANTES.values()
    ]
    return json.dumps({"version": FORMAT_VERSION, "tables": tables}, separators=(",", ":")).encode()
