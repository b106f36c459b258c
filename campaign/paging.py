"""Pages of a long list, without counting it: a count costs more as a campaign ages."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest

M = TypeVar("M", bound=Model)

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page(Generic[M]):
    rows: list[M]
    number: int
    has_more: bool


def page_of(request: HttpRequest, rows: QuerySet[M]) -> Page[M]:
    asked = request.GET.get("page", "1")
    if not (asked.isdecimal() and len(asked) < 8 and int(asked) > 0):
        raise Http404
    first = (int(asked) - 1) * PAGE_SIZE
    found = list(rows[first : first + PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE], int(asked), len(found) > PAGE_SIZE)
