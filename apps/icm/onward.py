"""From an ICM spot to the push/fold solver, which needs blinds and an order of action."""

from apps.core.figures import amount
from apps.core.links import link
from apps.icm.forms import TABLE_SIZE, IcmForm
from pokermath.amounts import amount_text, amounts_text
from pokermath.amounts.single import unmistakable_text

_FULL_TABLE = 9
_USUAL_DEPTH = 10


def solver_links(form: IcmForm) -> dict[str, str] | None:
    seats = [seat for seat in form.seats if seat.chips]
    if len(seats) < 2:
        return None
    size = len(seats) if len(seats) <= TABLE_SIZE else _FULL_TABLE
    if call := form.call:
        # The shover acts first and the caller is the big blind, so that the same call comes up.
        shover, caller = form.seats[call.shover], form.seats[call.caller]
        others = [seat for seat in seats if seat not in (shover, caller)]
        table, field = [shover, *others[: size - 2], caller], others[size - 2 :]
    else:
        table, field = seats[:size], seats[size:]

    average = form.tournament.chips / len(seats)
    blind = float(f"{2 * form.pot_chips / 3 or average / _USUAL_DEPTH:.12g}")
    how = "two thirds of the pot" if form.pot_chips else "a tenth of the average stack"
    assumed = f"Solving sets the big blind to {how}, {amount(blind)}."
    if form.call:
        assumed += " The solver has the shover first to act, and the caller in the big blind."
    if field:
        assumed += f" {size} are seated, and the rest are at other tables."
    prizes = amounts_text(form.tournament.prizes[: len(seats)])
    depth = min(max(average / blind, 1), 100)
    return {
        "assumed": assumed,
        "solver": link(
            "solver",
            stacks="\n".join(f"{seat.name}: {unmistakable_text(seat.chips)}" for seat in table)
            if any(form.cleaned_data["stacks"].names)
            else amounts_text(seat.chips for seat in table),
            sb=amount_text(blind / 2),
            bb=amount_text(blind),
            prizes=prizes,
            field=amounts_text(seat.chips for seat in field),
            decision=f"{size}v1" if form.call and table[0].chips > blind < table[-1].chips else "",
        ),
        # Equal stacks at one table would be another tournament altogether.
        "charts": ""
        if field
        else link("charts", players=size, stack=f"{depth:.3g}", prizes=prizes),
    }
