"""The site, with the two empty pages that the others are measured against."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Request, campaign_run_by
from campaign.site import urls


def page(request: Request, campaign_id: int) -> HttpResponse:
    """The masthead and the tabs, with nothing under them."""
    return render(request, "gm.html", {"campaign": campaign_run_by(request.user, campaign_id)})


urlpatterns = [
    path("empty/<id:campaign_id>/", page),
    path("empty/", lambda request: HttpResponse()),
    *urls.urlpatterns,
]
