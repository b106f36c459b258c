"""Bringing in a map: its picture, a blank sheet, or files of places and routes."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from pydantic import TypeAdapter

from campaign.access import Request, campaign_run_by
from campaign.backdrops import change_backdrop
from campaign.chart import WITH_SECRETS
from campaign.collector import collector_paused
from campaign.maps.plan import MapPlan, Place
from campaign.maps.sites import HEIGHT, WIDTH, Site
from campaign.readers.maps import MapTables
from campaign.sketch import Sketch
from trade.forms.importing import ImportForm, MapFilesForm, first_answers
from trade.forms.map import BlankForm, PictureForm
from trade.importing import add_to_map, keep_upload, replace_map
from trade.views.writing import is_giving

STORED_TABLES = TypeAdapter(MapTables)
ROUTES_SHOWN = 12


@collector_paused()
def bring_map(request: Request, campaign_id: int) -> HttpResponse:
    campaign, asked = campaign_run_by(request.user, campaign_id), request.POST.get("bring")
    sent = request.POST, request.FILES
    files = MapFilesForm(*sent if asked == "files" else ())
    picture = PictureForm(*sent if asked == "picture" else ())
    blank = BlankForm(request.POST if asked == "blank" else None)
    if files.is_valid():
        return redirect("import_map", campaign.pk, keep_upload(campaign, files.tables).pk)
    if picture.is_valid() or asked == "no picture":
        change_backdrop(campaign, request.user, getattr(picture, "cleaned_data", {}).get("picture"))
        messages.success(request, "The chart is changed. Drag each port to its place.")
        return redirect("map", campaign.pk)
    if blank.is_valid() and blank.confirms("Every port and route on the map will go."):
        with blank.showing_refusals():
            size = campaign.drawing_size if campaign.drawing == "picture" else (WIDTH, HEIGHT)
            home = Place(name=blank.cleaned_data["home"], x=size[0] / 2, y=size[1] / 2)
            replace_map(campaign, request.user, MapPlan(places=[home], routes=[]), home.name, size)
            return redirect("map", campaign.pk)
    context = {"campaign": campaign, "files": files, "picture": picture, "blank": blank}
    return render(request, "trade/world/bring_map.html", context)


@collector_paused()
def import_map(request: Request, campaign_id: int, upload_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    upload = get_object_or_404(campaign.uploads, pk=upload_id)
    tables = STORED_TABLES.validate_python(upload.tables)
    answers = request.POST.copy() if request.POST else first_answers(campaign, tables)
    if (ticks := answers.get("preview")) in ("all", "none"):
        answers["picked"] = ticks
    form = ImportForm(campaign, tables, answers)
    if form.is_valid() and form.plan and is_giving(request):
        with form.showing_refusals(), transaction.atomic():
            if form.is_new_map:
                replace_map(campaign, request.user, form.plan, form.home_name, form.size)
            else:
                add_to_map(campaign, request.user, form.plan)
            messages.success(request, f"{campaign.acts.latest('at')}.")
            return redirect("map", campaign.pk)
    context = {"campaign": campaign, "form": form, **_preview(form)}
    return render(request, f"trade/world/import{'_update' if request.htmx else ''}.html", context)


def _preview(form: ImportForm) -> dict[str, Any]:
    picks = [(site, _whereabouts(site)) for site in form.sites]
    if (plan := form.plan) is None:
        return {"picks": picks}
    old = {site.name.casefold(): site for site in form.on_the_map}
    dots = [(site.name, site.x or 0, site.y or 0) for site in old.values()]
    dots += [(each.name, each.x, each.y) for each in plan.places if each.name.casefold() not in old]
    ended = {end for route in plan.routes for end in (route.origin, route.destination)}
    is_blank = form.is_new_map and form.campaign.drawing != "picture"
    return {
        "picks": picks,
        "plan": plan,
        "names": list(enumerate(place.name for place in plan.places)),
        "known": len(plan.places) + len(old) - len(dots),
        "kinds": sorted(Counter(route.kind for route in plan.routes).items()),
        "routes": plan.routes[:ROUTES_SHOWN],
        "unjoined": [place.name for place in plan.places if place.name not in ended],
        "drawing": Sketch(
            form.campaign, WITH_SECRETS, dots=dots, plan=plan, blank=form.size if is_blank else None
        ),
    }


def _whereabouts(site: Site) -> str:
    position = site.globe[::-1] if site.globe else site.flat or ()
    parts = [site.region, *(f"{each:g}" for each in position), "secret" * site.is_secret]
    return ", ".join(filter(None, parts))
