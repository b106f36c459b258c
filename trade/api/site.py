"""Who may call the API, how often, and how it refuses."""

from django.core.cache import caches
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError
from ninja.security import HttpBearer
from ninja.throttling import AuthRateThrottle

from campaign.access import looked_at
from campaign.models import Campaign, Character, Token
from campaign.tokens import token_for
from trade.clock import ClockMovedError
from trade.holds import UndecidedError

RATE = "600/min"


class Call(HttpRequest):
    auth: Token


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return token_for(token)


class TokenThrottle(AuthRateThrottle):
    cache = caches["api"]


api = NinjaAPI(
    title="Argosy",
    version="1",
    description="Ids are strings. A day is a count from the campaign's start, beside its date.",
    urls_namespace="api",
    docs_url=None,
    auth=Bearer(),
    throttle=[TokenThrottle(RATE)],
)


@api.exception_handler(ValidationError)
def refused(request: HttpRequest, refusal: ValidationError) -> HttpResponse:
    status = 409 if isinstance(refusal, ClockMovedError | UndecidedError) else 422
    return api.create_response(request, {"detail": " ".join(refusal.messages)}, status=status)


def campaign_of(request: Call) -> Campaign:
    return request.auth.member.campaign


def characters_of(request: Call) -> QuerySet[Character]:
    everyone, own = campaign_of(request).characters.all(), request.auth.character_id
    return everyone if own is None else everyone.filter(pk=own)


def character_of(request: Call, character_id: int) -> Character:
    if (character := characters_of(request).filter(pk=character_id).first()) is None:
        raise Http404
    return looked_at(character, request.auth.member.user)


def gm_only(request: Call) -> None:
    if request.auth.character_id is not None:
        raise HttpError(403, "That needs a GM's token.")
