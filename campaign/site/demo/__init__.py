"""Lived-in campaigns, played by the same deeds that the pages call."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from campaign.mail.outbox import recall
from campaign.models import User
from campaign.site.demo.dragon import WesternSea
from campaign.site.demo.imperium import MareNostrum
from campaign.site.demo.mercator import Navicularii

# The .invalid domain is reserved, so no letter can reach a stranger.
ACCOUNTS = {
    "gm@demo.invalid": "Demo GM",
    "one@demo.invalid": "Demo player one",
    "two@demo.invalid": "Demo player two",
}


@transaction.atomic
def demo_accounts() -> list[User]:
    """The demo's GM and players. Each campaign is played the first time that it is asked for."""
    gm, one, two = (
        User.objects.get_or_create(
            email=email,
            defaults={"name": name, "password": make_password(None), "may_found": not number},
        )[0]
        for number, (email, name) in enumerate(ACCOUNTS.items())
    )
    for story in WesternSea, MareNostrum, Navicularii:
        if not gm.memberships.filter(campaign__system=story.system).exists():
            table = story(gm)
            table.play(one, two)
            recall(table.campaign.letters.all())
    return [gm, one, two]
