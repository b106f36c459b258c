"""Tokens for the API. Only a digest is kept, so a token is shown once."""

import secrets
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db.models import F, Q, QuerySet

from campaign.models import Character, Member, Token
from campaign.prepared import prepared

MOST_TOKENS = 50


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def make_token(member: Member, name: str, character: Character | None) -> str:
    if member.tokens.count() >= MOST_TOKENS:
        raise ValidationError(f"You can have {MOST_TOKENS} tokens in a campaign. Revoke one.")
    secret = f"argosy_{secrets.token_urlsafe(32)}"
    member.tokens.create(name=name, character=character, digest=_digest(secret))
    return secret


@prepared
def _tokens(digest: str) -> QuerySet[Token]:
    entitled = Q(member__is_gm=True) | Q(character__player=F("member__user"))
    tokens = Token.objects.filter(entitled, digest=digest)
    return tokens.select_related("member__user", "member__campaign__calendar")


def token_for(secret: str) -> Token | None:
    """It works only while its maker still has its role."""
    return _tokens.first(_digest(secret))
