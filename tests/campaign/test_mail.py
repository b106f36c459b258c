from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.db.models import QuerySet
from django.utils import timezone

from campaign.mail.worker import send_due
from campaign.models import Letter
from tests.factories import CharacterFactory, ShipFactory
from tests.play import HOME_ON_DAY_21, LOST_ON_DAY_7, advance, sail, url, words


def send_in(**later):
    with time_machine.travel(timezone.now() + timedelta(**later)):
        send_due()


def test_word_of_a_loss_is_mailed_on_its_day_and_not_before(campaign, merchant, ship, inbox):
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, days=27)
    send_due()
    assert not inbox

    advance(campaign, days=1)
    send_due()
    send_in(hours=1)

    (message,) = inbox
    assert message["To"] == merchant.player.email
    for kind in "plain", "html":
        body = message.get_body([kind]).get_content()
        assert "Gull is lost" in body
        assert "Saltmarch" not in body


def test_good_and_bad_news_look_alike_from_outside(campaign, merchant, ship, inbox):
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=4)
    sail(ShipFactory(owner=merchant), dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()

    one, other = ((each["Subject"], each.get_body(["plain"]).get_content()[:120]) for each in inbox)
    assert one == other


def test_letters_wait_out_a_grace_period(campaign, ship, inbox, settings):
    settings.MAIL_GRACE = 20
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()
    assert not inbox
    send_in(seconds=21)
    assert len(inbox) == 1


def test_a_dead_server_delays_letters_and_nothing_else(
    campaign, merchant, ship, inbox, post_office, as_gm
):
    post_office.close()
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()
    assert merchant.reports.exists()
    assert "1 letter could not be sent" in words(as_gm.get(campaign.get_absolute_url()))

    post_office.open()
    send_due()
    assert not inbox
    send_in(seconds=6)

    assert len(inbox) == 1
    assert "could not be sent" not in words(as_gm.get(campaign.get_absolute_url()))


@pytest.mark.parametrize(
    ("reply", "status"), [("550 Unknown", "refused"), ("451 Later", "waiting")]
)
def test_one_bad_address_holds_up_no_other(
    campaign, merchant, ship, inbox, post_office, as_gm, reply, status
):
    post_office.refusals[merchant.player.email] = reply
    for each in ship, ShipFactory(owner=CharacterFactory(campaign=campaign)):
        sail(each, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()
    assert len(inbox) == 1
    assert Letter.objects.get(to=merchant.player.email).status == status

    post_office.refusals.clear()
    as_gm.post(url("retry_mail", campaign))
    send_due()
    assert len(inbox) == 2


def test_a_crash_after_sending_sends_again_under_the_same_id(campaign, ship, inbox):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    update = QuerySet.update

    def die_on_marking(rows, **values):
        if values.get("status") == "sent":
            raise SystemExit
        return update(rows, **values)

    with patch.object(QuerySet, "update", die_on_marking), pytest.raises(SystemExit):
        send_due()
    send_due()
    assert len(inbox) == 1

    send_in(minutes=6)
    assert [each["Message-ID"] for each in inbox] == [inbox[0]["Message-ID"]] * 2


def test_a_player_can_turn_mail_off_even_for_a_letter_that_waits(
    campaign, merchant, ship, inbox, as_player
):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    as_player.post(url("choose_mail", merchant.player.memberships.get()), {"mail": "off"})
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()
    assert (merchant.reports.count(), inbox) == (2, [])


def test_with_mail_off_the_gm_sees_letters_and_they_never_go(
    campaign, ship, as_gm, settings, mailoutbox
):
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=4)
    assert "Mail is off" in words(as_gm.get(campaign.get_absolute_url()))
    assert "Gull is lost" in words(as_gm.get(url("letter_html", Letter.objects.get())))

    settings.MAIL_IS_ON = True
    send_in(hours=1)
    assert not mailoutbox


def test_names_stay_text_in_a_letter(campaign, inbox):
    owner = CharacterFactory(campaign=campaign, name="Zoë\nBcc: x@example.org")
    sail(ShipFactory(owner=owner, name="<b>Salt & Co</b>"), dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    send_due()

    (message,) = inbox
    assert message["Subject"] == "Western Sea: news for Zoë Bcc: x@example.org"
    assert "<b>Salt & Co</b> is home" in message.get_body(["plain"]).get_content()
    assert "&lt;b&gt;Salt &amp; Co&lt;/b&gt; is home" in message.get_body(["html"]).get_content()
