"""The map's editor."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, run_by
from campaign.chart import WITH_SECRETS, Drawing
from campaign.maps.ways import KINDS
from campaign.models import Campaign, Port
from campaign.paging import page_from
from campaign.prepared import prepared
from campaign.refusals import flashing_refusals
from trade import mapping
from trade.forms.map import NewPortForm, PlacingForm, PortForm, RouteForm, WayForm
from trade.rules.chart import Chart
from trade.worlds import chart_known_on, system_of


@prepared
def _listed(campaign: Campaign, sought: str) -> QuerySet[Port]:
    ports = Port.objects.filter(campaign=campaign, name__icontains=sought)
    return ports.order_by("is_retired", "name")


def map(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    names = dict(campaign.ports.charted_on(WITH_SECRETS).values_list("pk", "name"))
    new_port = NewPortForm(campaign, request.POST if "name" in request.POST else None)
    route = RouteForm(
        names, request.POST if "days" in request.POST else None, initial=request.GET.dict()
    )
    if new_port.is_valid():
        with new_port.showing_refusals():
            added = mapping.add_port(campaign, request.user, new_port.place)
            messages.success(request, f"{added} is on the map. Join it to another port.")
            return redirect("map", campaign.pk)
    if route.is_valid():
        with route.showing_refusals():
            given = route.cleaned_data
            ends = [campaign.ports.get(pk=given[end]) for end in ("origin", "destination")]
            mapping.set_route(request.user, ends[0], ends[1], given["kind"], *route.both_ways)
            messages.success(request, f"{ends[0]} and {ends[1]} are joined by {given['kind']}.")
            return redirect("map", campaign.pk)
    chart, sought = chart_known_on(campaign, campaign.day), request.GET.get("find", "")[:60]
    way = WayForm(chart, request.GET)
    listed = _listed.sliced(campaign, sought.strip().replace("\0", ""))
    context = {
        "campaign": campaign,
        "new_port": new_port,
        "route": route,
        "way": way,
        "names": names.items(),
        "cut_off": _cut_off(campaign, chart),
        "sought": sought,
        "page": page_from(request, listed),
        "drawing": _drawing(campaign, [way.passage.ports] if way.is_valid() else []),
    }
    return render(request, "trade/world/map.html", context)


def _drawing(campaign: Campaign, legs: list[list[int]]) -> Drawing:
    return Drawing(campaign, WITH_SECRETS, home=campaign.home_port_id, legs=legs, returns=False)


def _cut_off(campaign: Campaign, chart: Chart) -> list[str]:
    """The ports that nothing in these rules can reach from the usual home."""
    setting = system_of(campaign).setting
    kinds = frozenset().union(*(KINDS[travels] for travels in setting.travels))
    reached = chart.by(kinds).days_from(campaign.home_port_id or 0)
    return (
        [] if setting.has_one_home else [chart.names[pk] for pk in chart.names if pk not in reached]
    )


def port(request: Request, port_id: int) -> HttpResponse:
    port = run_by(request.user, Port, port_id)
    campaign, form = port.campaign, PortForm(port, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            mapping.change_port(port, request.user, *form.changes)
            messages.success(request, "The port is saved.")
            return redirect("map", campaign.pk)
    routes: dict[tuple[Port, str], dict[str, float]] = {}
    touching = campaign.routes.filter(Q(origin=port) | Q(destination=port))
    for route in touching.select_related("origin", "destination"):
        other, way = (route.destination, "out") if route.origin == port else (route.origin, "back")
        routes.setdefault((other, route.kind), {})[way] = route.days
    context = {"campaign": campaign, "port": port, "form": form, "routes": routes.items()}
    return render(request, "trade/world/port.html", context)


@require_POST
def place_port(request: Request, port_id: int) -> HttpResponse:
    """Where a port was dragged to. The answer is the chart, drawn again."""
    port = run_by(request.user, Port, port_id)
    form = PlacingForm(port.campaign, request.POST)
    if form.is_valid():
        mapping.place_port(port, **form.cleaned_data)
    return render(request, "campaign/chart.html", {"drawing": _drawing(port.campaign, [])})


@require_POST
def port_standing(request: Request, port_id: int) -> HttpResponse:
    port, asked = run_by(request.user, Port, port_id), request.POST.get("make")
    with flashing_refusals(request):
        if asked == "deleted":
            mapping.delete_port(port, request.user)
            messages.success(request, f"{port} is deleted.")
            return redirect("map", port.campaign_id)
        if asked in ("secret", "known"):
            mapping.set_secret(port, request.user, asked == "secret")
        elif asked in ("retired", "open"):
            mapping.set_retired(port, request.user, asked == "retired")
        if asked in ("secret", "known", "retired", "open"):
            messages.success(request, f"{port} is now {asked}.")
    return redirect(port)


@require_POST
def drop_route(request: Request, port_id: int, other_id: int) -> HttpResponse:
    port = run_by(request.user, Port, port_id)
    other = get_object_or_404(port.campaign.ports, pk=other_id)
    if (kind := request.POST.get("kind", "")) in KINDS:
        mapping.drop_route(request.user, port, other, kind)
    return redirect(port)
