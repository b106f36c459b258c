"""Our part in allauth's accounts, and the sign-in links that the demo prints."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest
from django.urls import reverse

from campaign.mail.outbox import post_words
from campaign.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Links in mail name the server's own address, whatever Host the request claimed."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.MAIL_IS_ON:
            message = self.render_mail(template_prefix, email, context)
            post_words(email, message.subject, message.body)

    def get_reset_password_from_key_url(self, key: str) -> str:
        user, _, token = key.partition("-")
        path = reverse("account_reset_password_from_key", kwargs={"uidb36": user, "key": token})
        return settings.PUBLIC_URL + path


class SignInTokens(PasswordResetTokenGenerator):
    """A token lapses after three days, or as soon as its user signs in."""

    key_salt = "argosy.signin"


def sign_in_link(user: User) -> str:
    return settings.PUBLIC_URL + reverse("sign_in", args=[user.pk, SignInTokens().make_token(user)])


def reset_link(user: User) -> str:
    """For a server that sends no mail."""
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return AccountAdapter().get_reset_password_from_key_url(key)
