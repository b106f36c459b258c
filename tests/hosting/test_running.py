import logging

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.deleting import delete_account
from campaign.mail.worker import send_due
from campaign.models import Campaign, Letter, User
from campaign.readdressing import readdress
from campaign.site.audit import audit
from tests.factories import UserFactory
from tests.play import HOME_ON_DAY_21, advance, client_of, fresh, sail, url, words
from tests.site.addresses import PARAMETERS, address
from trade.undoing import undo


@pytest.mark.parametrize(
    "name", [name for name, its in PARAMETERS.items() if {"token", "key"} & {*its}]
)
def test_no_link_reaches_the_log(name):
    formatter = import_string(settings.LOGGING["formatters"]["plain"]["class"])()
    path = address(name, {"token": "s3cret", "key": "s3cret", "uidb36": "1", "user_id": 1})
    assert "s3cret" not in formatter.format(logging.makeLogRecord({"msg": "%s", "args": (path,)}))


def test_a_player_deletes_his_account_and_his_character_stays(campaign, merchant, ship, as_player):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    page, player = reverse("delete_account"), merchant.player
    assert "nothing was deleted" in words(as_player.post(page, {"name": "yes"}))

    as_player.post(page, {"name": player.email.upper()})

    assert (User.objects.count(), Letter.objects.count(), fresh(merchant).player) == (1, 0, None)
    assert (fresh(merchant).purse, audit()["faults"]) == (95_425, [])


def test_no_letter_to_an_earlier_address_outlasts_the_account(
    campaign, gm, merchant, ship, mail_on, mailoutbox
):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()
    readdress(merchant.player, "new@example.org")
    undo(campaign, gm, campaign.revision)
    send_due()
    assert [each.to for each in mailoutbox if "turned back" in each.subject] == [
        ["new@example.org"]
    ]

    delete_account(fresh(merchant.player))

    assert not Letter.objects.exists()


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
    as_host = client_of(host)
    as_host.post(url("choose_host", host), {"host": "no"})
    assert fresh(host).is_host

    as_host.post(url("choose_host", gm), {"host": "yes"})
    as_host.post(reverse("delete_account"), {"name": host.email})
    assert list(User.objects.filter(is_host=True)) == [gm]


def test_health_fails_with_the_database(db):
    def away(*_):
        raise OperationalError

    with connection.execute_wrapper(away):
        assert Client(raise_request_exception=False).get("/health").status_code == 503
