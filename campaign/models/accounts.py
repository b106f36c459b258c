from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaign.models.base import Public


class User(Public, AbstractBaseUser):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=60)
    is_host = models.BooleanField(
        default=False, help_text="Says who may make campaigns. A host is not thereby a GM."
    )
    may_found = models.BooleanField(default=False, help_text="May make campaigns.")

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.name
