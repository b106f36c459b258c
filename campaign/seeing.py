"""A GM sees the site as one character does, under /as/ID/. Nothing there can be changed."""

import re

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import get_script_prefix, set_script_prefix

from campaign.access import run_by
from campaign.ids import is_id
from campaign.middleware import View
from campaign.models import Character, User

_PREFIX = re.compile(r"/as/(\d{1,19})(/\w.*|/)")
_IN_THE_GAME = re.compile(r"/(characters|ships|orders|reports|calls|maps|campaigns)/(?!\d+/tokens)")


def seeing_as(get_response: View) -> View:
    """Every link that the page makes keeps the prefix, so that other tabs are not affected."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (found := _PREFIX.fullmatch(request.path_info)):
            return get_response(request)
        if not isinstance(user := request.user, User):
            return redirect_to_login(request.get_full_path())
        if not is_id(found[1]):
            raise Http404
        character = run_by(user, Character, int(found[1]))
        if request.method not in ("GET", "HEAD"):
            return render(request, "campaign/read_only.html", {"seen": character}, status=403)
        if not _IN_THE_GAME.match(found[2]):
            return redirect(found[2])
        user.seeing_as, request.path_info, prefix = character, found[2], get_script_prefix()
        set_script_prefix(f"{prefix}as/{character.pk}/")
        try:
            return get_response(request)
        finally:
            set_script_prefix(prefix)

    return middleware
