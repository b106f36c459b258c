import logging

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.models import Campaign, Letter, User
from campaign.site.audit import audit
from tests.factories import UserFactory
from tests.play import HOME_ON_DAY_21, advance, client_of, fresh, sail, url, words


@pytest.mark.parametrize(
    "path", ["join", "sign-in/1", "unsubscribe", "accounts/password/reset/key"]
)
def test_no_link_reaches_the_log(path):
    formatter = import_string(settings.LOGGING["formatters"]["plain"]["class"])()
    record = logging.makeLogRecord({"msg": "Error: %s", "args": (f"/{path}/s3cret/",)})
    assert "s3cret" not in formatter.format(record)


def test_a_player_deletes_his_account_and_his_character_stays(campaign, merchant, ship, as_player):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    page, player = reverse("delete_account"), merchant.player
    assert "nothing was deleted" in words(as_player.post(page, {"name": "yes"}))

    as_player.post(page, {"name": player.email.upper()})

    assert (User.objects.count(), Letter.objects.count(), fresh(merchant).player) == (1, 0, None)
    assert (fresh(merchant).purse, audit()["faults"]) == (95_425, [])


def test_the_only_gm_must_first_delete_his_campaign(campaign, gm, ship, as_gm):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    leave = reverse("delete_account"), {"name": gm.email}
    assert "only GM of Western Sea" in words(as_gm.post(*leave))
    as_gm.post(url("delete_campaign", campaign), {"name": "western sea"})
    as_gm.post(*leave)
    assert (Campaign.objects.count(), User.objects.filter(pk=gm.pk).count()) == (0, 0)


def test_the_host_stays_while_others_depend_on_him(gm):
    host = UserFactory(is_host=True)
    assert "host" in words(client_of(host).post(reverse("delete_account"), {"name": host.email}))
    assert fresh(host).is_host
