"""Tokens for the API. Only a digest is kept, so a token is shown once."""

import secrets
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db.models import F, Q

from campaign.models import Character, Member, Token

MOST_TOKENS = 50


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def make_token(member: Member, name: str, character: Character | None) -> str:
    if member.tokens.count() >= MOST_TOKENS:
        raise ValidationError(f"You can have {MOST_TOKENS} tokens in a campaign. Revoke one.")
    secret = f"argosy_{secrets.token_urlsafe(32)}"
    member.tokens.create(name=name, character=character, digest=_digest(secret))
    return secret


def token_for(secret: str) -> Token | None:
    """It works only while its maker still has its role."""
    entitled = Q(member__is_gm=True) | Q(character__player=F("member__user"))
    tokens = Token.objects.filter(entitled, digest=_digest(secret))
    return tokens.select_related("member__user", "member__campaign__calendar").first()
