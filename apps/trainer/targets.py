"""Which decisions a round deals from, and how often each."""

from django.db.models import Sum

from apps.trainer.forms import DrillForm
from apps.trainer.models import Attempt, Player
from apps.trainer.spots import solved_spot, spot_ids

Target = tuple[int, str, float]

_MOST_LEAK_TARGETS = 40
_NEVER = 1e-6


def drill_targets(form: DrillForm) -> list[Target]:
    """Depths come equally often, as do shoves and calls. Calls come as often as they do at the table."""
    targets = []
    for spot_id, decisions in zip(spot_ids(form.setups), form.decisions, strict=True):
        shoves = [each.name for each in decisions if not each.facing]
        calls = [each.name for each in decisions if each.facing]
        reached = solved_spot(
            spot_id
        ).reached  # which also solves heads-up, ahead of its first hand
        total = sum(reached[name] + _NEVER for name in calls)
        targets += [(spot_id, name, 1 / len(shoves)) for name in shoves]
        targets += [(spot_id, name, (reached[name] + _NEVER) / total) for name in calls]
    return targets


def leak_targets(form: DrillForm, player: Player | None) -> list[Target]:
    """Where the player made this kind of mistake, the costliest most often."""
    missed = Attempt.objects.filter(player=player.pk if player else 0, cost__gt=0)
    # A hand that was never missed is drilled where the other mistakes were.
    leak = form.leak if missed.filter(**form.leak).exists() else {**form.leak, "hand": None}
    missed = missed.filter(**{column: value for column, value in leak.items() if value})
    by_decision = (
        missed.values_list("spot", "decision").annotate(lost=Sum("cost")).order_by("-lost")
    )
    return [
        (spot, decision, lost**0.5) for spot, decision, lost in by_decision[:_MOST_LEAK_TARGETS]
    ]
