"""Pages of a long list, without counting it: a count costs more as a campaign ages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

T = TypeVar("T")
PAGE_SIZE = 50


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: list[T]
    number: int
    has_more: bool


def page_of(request: HttpRequest, rows: QuerySet[Any, T] | Sequence[T]) -> Page[T]:
    return page_from(request, lambda first, count: list(rows[first : first + count]))


def page_from(request: HttpRequest, fetch: Callable[[int, int], list[T]]) -> Page[T]:
    """`fetch` takes the place of the first row, and how many are wanted."""
    asked = request.GET.get("page", "1")
    if not (asked.isdecimal() and len(asked) < 8 and int(asked) > 0):
        raise Http404
    found = fetch((int(asked) - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return Page(found[:PAGE_SIZE], int(asked), len(found) > PAGE_SIZE)
