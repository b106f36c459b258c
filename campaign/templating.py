"""What every template can use. They are Jinja, which renders a long list several times as fast."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template import defaultfilters, defaulttags
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.utils.functional import SimpleLazyObject
from django_htmx.jinja import htmx_script
from jinja2 import Environment, pass_context, select_autoescape
from jinja2.runtime import Context
from markupsafe import Markup, escape

from campaign import filters
from campaign.addresses import url
from campaign.models import Invitation
from campaign.timetable import zone_names

FROM_DJANGO = "capfirst", "floatformat", "linebreaksbr", "pluralize", "urlencode"


def environment(**options: Any) -> Environment:
    options["autoescape"] = select_autoescape(disabled_extensions=["txt"], default=True)
    made = Environment(keep_trailing_newline=True, **options)
    made.filters |= {name: getattr(defaultfilters, name) for name in FROM_DJANGO} | filters.ALL
    made.globals |= {"url": url, "static": cache(static), "htmx_script": htmx_script}
    made.globals |= {each.__name__: each for each in (tab, link_to, querystring, port_list)}
    made.globals["zone_list"] = zone_list
    return made


def of_the_request(request: HttpRequest) -> dict[str, Any]:
    return {
        "csrf_input": SimpleLazyObject(lambda: csrf_input(request)),  # made once for all its forms
        "seeing_as": getattr(getattr(request, "user", None), "seeing_as", None),
        "mail_is_on": settings.MAIL_IS_ON,
    }


@pass_context
def tab(context: Context, label: str, view: str, pk: int) -> Markup:
    address = url(view, pk)
    current = ' aria-current="page"' * (address == context["request"].path)
    return Markup(f'<a href="{escape(address)}"{current}>{escape(label)}</a>')


@pass_context
def link_to(context: Context, invitation: Invitation) -> str:
    """An address to pass on, under the name by which the GM reached this server."""
    request: HttpRequest = context["request"]
    return request.build_absolute_uri(invitation.get_absolute_url())


@pass_context
def querystring(context: Context, **changes: Any) -> str:
    tag: Any = defaulttags.querystring
    return str(tag(None, context["request"].GET, **changes))


def port_list(ports: Iterable[tuple[object, str]]) -> Markup:
    """Suggestions for the page's fields that take a port's name."""
    options = (f'<option data-port="{escape(pk)}" value="{escape(name)}">' for pk, name in ports)
    return Markup(f'<datalist id="ports">{"".join(options)}</datalist>')


@cache
def zone_list() -> Markup:
    options = (f'<option value="{escape(name)}">' for name in zone_names())
    return Markup(f'<datalist id="zones">{"".join(options)}</datalist>')
