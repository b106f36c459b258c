"""The GM closes and opens ports."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, run_by
from campaign.closures import closures_standing_on
from campaign.forms.campaign import ClosureForm
from campaign.models import Closure
from trade.closures import close_port, lift


def closures(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = ClosureForm(campaign, request.POST or None, initial={"first_day": campaign.day})
    if form.is_valid():
        with form.showing_refusals():
            close_port(campaign, request.user, **form.cleaned_data)
            return redirect("closures", campaign.pk)
    standing = closures_standing_on(campaign, campaign.day)
    context = {"campaign": campaign, "form": form, "closures": standing}
    return render(request, "trade/closures.html", context)


@require_POST
def lift_closure(request: Request, closure_id: int) -> HttpResponse:
    closure = run_by(request.user, Closure, closure_id)
    lift(closure, request.user)
    return redirect("closures", closure.campaign_id)
