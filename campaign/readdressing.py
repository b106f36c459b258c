"""Changing an account's email address. Like the first, the new one is not verified."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q

from campaign.mail.outbox import UNDELIVERED, post_words
from campaign.models import Letter, User


@transaction.atomic
def readdress(user: User, email: str) -> None:
    """Letters that have not gone follow him, and the old address is told."""
    old, email = user.email, email.lower()
    if email == old:
        return
    try:
        User.objects.filter(pk=user.pk).update(email=email)
    except IntegrityError as error:
        raise ValidationError({"email": "Another account has that address."}) from error
    # allauth would let him sign in by any of these.
    EmailAddress.objects.filter(Q(user=user) | Q(email=email)).delete()
    Letter.objects.filter(member__user=user, status__in=UNDELIVERED).update(to=email)
    if settings.MAIL_IS_ON:
        text = (
            f"Your account at {settings.PUBLIC_URL} now has the address {email}. "
            "If you did not change it, tell whoever hosts that server."
        )
        post_words(old, "Argosy: your address has changed", text)
