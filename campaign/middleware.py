from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

View = Callable[[HttpRequest], HttpResponse]


def no_store(get_response: View) -> View:
    """A shared browser must not show one person's page to the next."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.has_header("ETag"):  # which has the browser ask again each time
            add_never_cache_headers(response)
        return response

    return middleware
