"""Whether the site works, and what a visitor is told when it does not."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.defaults import page_not_found

from campaign.models import User

UNSTORED = (
    "Argosy cannot use its database just now: it may be restarting or busy, or its disk may be "
    "full. Nothing is half done. Try again in a minute; what is sent twice is done once."
)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    User.objects.exists()
    return JsonResponse({"ok": True})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(
            {"detail": "Not found. /api/openapi.json lists the routes."}, status=404
        )
    return page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """It reads no database, since that may be what failed."""
    is_storage = isinstance(sys.exception(), OperationalError | InterfaceError)
    status, headers = (503, {"Retry-After": "60"}) if is_storage else (500, {})
    if request.path.startswith(("/api/", "/health")):
        detail = UNSTORED if is_storage else "Something went wrong. It is in the server's log."
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    page = render_to_string("503.html" if is_storage else "500.html", {"why": UNSTORED})
    return HttpResponse(page, status=status, headers=headers)
