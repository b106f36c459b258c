"""allauth's own pages are Django templates. This puts them in our frame, which is Jinja."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_block_tag(takes_context=True)
def framed(context: template.RequestContext, content: str) -> str:
    return mark_safe(render_to_string("account/framed.html", {"page": content}, context.request))
