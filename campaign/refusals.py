from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest


@contextmanager
def flashing_refusals(request: HttpRequest) -> Iterator[None]:
    """For a deed that a lone button asks for: the next page says why it was refused."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
