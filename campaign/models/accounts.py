from typing import TYPE_CHECKING

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import models

from campaign.models.base import Public

if TYPE_CHECKING:
    from campaign.models.characters import Character

FORMER = "@former.invalid"  # the address of an author in a campaign that was loaded from a file
IS_FORMER = models.Q(email__endswith=FORMER, password__startswith=UNUSABLE_PASSWORD_PREFIX)


class Accounts(BaseUserManager["User"]):
    def create_superuser(self, email: str, name: str, password: str | None = None) -> "User":
        """For `manage.py createsuperuser`, which makes a host."""
        hashed = make_password(password)
        return self.create(
            email=email.lower(), name=name, password=hashed, is_host=True, may_found=True
        )


class User(Public, AbstractBaseUser):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=60)
    is_host = models.BooleanField(
        default=False, help_text="Says who may make campaigns. A host is not thereby a GM."
    )
    may_found = models.BooleanField(default=False, help_text="May make campaigns.")
    time_zone = models.CharField(max_length=60, blank=True)

    seeing_as: "Character | None" = None  # for this request, a GM sees only what that one does

    objects = Accounts()

    USERNAME_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name
