"""The loading page of an owner aboard. Only Told and public facts are read."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, played_by
from campaign.chart import Drawing
from trade.forms.calls import CallForm, call_as_typed
from trade.mercator.calls import choose
from trade.models import Call
from trade.rules.mercator.hazards import strike_chance
from trade.rules.mercator.quay import check_choice, stowage
from trade.views.writing import is_giving
from trade.worlds import rules_refusing


def call(request: Request, call_id: int) -> HttpResponse:
    """Its offers were rolled by the tick and stored, so no request can roll them again."""
    call = played_by(request.user, Call, call_id, "port", via="orders__character")
    owner = call.orders.character
    form = CallForm(call, request.POST if request.method == "POST" else call_as_typed(call))
    quay, choice = form.quay, form.choice if form.is_valid() else None
    with form.showing_refusals(), rules_refusing():
        if choice and is_giving(request):
            choose(call, request.user, choice)
            messages.success(request, "Your orders will be carried out when the clock next moves.")
            return redirect(owner)
        if choice:
            check_choice(quay, choice, owner.details)

    conditions, chosen = (
        dict(zip(quay.neighbours, quay.beyond, strict=True)),
        form.cleaned_data.get("next_port"),
    )
    context = {
        "campaign": owner.campaign,
        "character": owner,
        "call": call,
        "form": form,
        "quay": quay,
        "choice": choice,
        "chosen": chosen,
        "is_giving": is_giving(request),
        "stowed": stowage(quay, form.so_far),
        "risk": float(strike_chance(quay.terms, quay.skills)),
        "here": quay.terms.market(quay.province),
        "neighbours": [
            (port.pk, port.name, facts["class"], quay.terms.market(facts["province"]).demands)
            for port in owner.campaign.ports.filter(pk__in=quay.neighbours)
            for facts in [conditions[port.pk]]
        ],
        "drawing": Drawing(
            owner.campaign,
            owner.today,
            home=call.port_id,
            legs=[(call.port_id, chosen)] if chosen else [],
            returns=False,
        ),
    }
    return render(request, f"trade/mercator/call{'_update' if request.htmx else ''}.html", context)
