"""Every depth for every preset ante, in one file. docs/pushfold.md has its schema."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import etag, require_safe

from apps.pushfold.forms import PRESET_ANTES
from apps.pushfold.heads_up import solution_json
from pokermath.kernels.jit import engine_version
from pokermath.pushfold.nash_table import nash_table

FORMAT_VERSION = 1


@require_safe
@etag(lambda _: f"{FORMAT_VERSION}-{engine_version()}")
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="pushfold.json"'}
    return HttpResponse(_contents(), content_type="application/json", headers=headers)


@cache
def _contents() -> bytes:
    tables = [
        {
            "ante": ante,
            "bb_ante": bb_ante,
            "depths": [
                {"stack": solution.game.stack, **solution_json(solution)}
                for solution in nash_table(ante, bb_ante).solutions
            ],
        }
        for ante, bb_ante in PRESET_ANTES.values()
    ]
    return json.dumps({"version": FORMAT_VERSION, "tables": tables}, separators=(",", ":")).encode()
