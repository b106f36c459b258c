from collections import Counter
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import time_machine
from django.test import Client

from campaign.characters import change_character
from campaign.mail.worker import send_due
from campaign.models import Letter, Schedule
from campaign.site.audit import audit
from tests.factories import CharacterFactory
from tests.hand.play import ready_ship, tick, voyage
from tests.play import every_sunday, fresh, url, words
from trade.standing import set_standing
from trade.turns import keep_schedules


def test_thirty_players_have_twelve_turns_through_an_outage(campaign, inbox, post_office):
    characters = [CharacterFactory(campaign=campaign) for _ in range(30)]
    for each in characters:
        set_standing(voyage(ready_ship(each, "Gull"), None), each.player, 12, 0)
    every_sunday(campaign, unit="month", remind_hours=0)

    for turn in range(12):
        {5: post_office.close, 7: post_office.open}.get(turn, lambda: None)()
        with time_machine.travel(Schedule.objects.get().next_at + timedelta(seconds=1)):
            keep_schedules()
            send_due()
        assert len(inbox) == 30 * (5 if turn in (5, 6) else turn + 1)

    assert Counter(each["To"] for each in inbox) == {each.player.email: 12 for each in characters}
    assert len({each["Message-ID"] for each in inbox}) == 360
    for character in characters:
        his = [each for each in inbox if each["To"] == character.player.email]
        text = "".join(each.get_body(["plain"]).get_content() for each in his)
        assert all(report.headline in text for report in character.reports.exclude(act=None))
    assert campaign.orders.count() > 60
    assert audit()["faults"] == []


@pytest.mark.sea_trade
def test_a_quiet_turn_says_so_in_both_parts(campaign, merchant, inbox):
    every_sunday(campaign)
    tick(campaign, 7)
    send_due()
    for part in "plain", "html":
        assert "There is no news this turn." in inbox[0].get_body([part]).get_content()


def test_one_digest_for_all_his_characters_and_one_click_to_end_them(
    campaign, merchant, ship, inbox
):
    second = CharacterFactory(campaign=campaign, player=merchant.player)
    voyage(ship, "lost")
    voyage(ready_ship(second, "Tern"))
    tick(campaign)
    send_due()
    (message,) = inbox
    text = message.get_body(["plain"]).get_content()
    assert all(each.reports.get(subject__gt=0).headline in text for each in (merchant, second))

    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path, mail_program = urlsplit(message["List-Unsubscribe"].strip("<> ")).path, Client(True)
    member = merchant.player.memberships.get()
    assert mail_program.get(path).status_code == 200
    assert mail_program.post(f"{path[:-2]}/").status_code == 404
    assert fresh(member).wants_mail
    mail_program.post(path, {"List-Unsubscribe": "One-Click"})
    assert not fresh(member).wants_mail


@pytest.mark.sea_trade
def test_a_test_letter_that_fails_is_shown_and_sent_again(campaign, gm, as_gm, inbox, post_office):
    post_office.refusals[gm.email] = "550 No such box"
    as_gm.post(url("test_letter", campaign))
    send_due()
    assert "No such box" in words(as_gm.get(url("outbox", campaign)))
    post_office.refusals.clear()
    as_gm.post(url("retry_mail", campaign), {"letter": Letter.objects.get().pk})
    send_due()
    assert [each["To"] for each in inbox] == [gm.email]


@pytest.mark.sea_trade
@pytest.mark.parametrize(
    "pasted",
    [
        "a@example.org\nb@example.org",
        "Our players\n\nName,Email\nA. Voss,a@example.org\nBo St. John,b@example.org",
        '"Voss, A" <A@Example.org>; B <b@example.org>, a@example.org',
        "Name\tEmail\r\nA\ta@example.org\r\n\r\nB\tmailto:b@example.org\r\n",
    ],
)
def test_a_pasted_list_is_invited(campaign, as_gm, inbox, pasted):
    as_gm.post(url("invite_many", campaign), {"addresses": pasted})
    send_due()
    assert sorted(each["To"] for each in inbox) == ["a@example.org", "b@example.org"]


@pytest.mark.sea_trade
@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ("\nb@example", "Line 2: b@example is not an email address"),
        (", b.example.org", "Line 1: b.example.org has no @"),
        ("; Bo <b.example.org>", "has no @"),
    ],
)
def test_a_list_with_a_fault_invites_nobody(campaign, as_gm, inbox, rest, why):
    response = as_gm.post(url("invite_many", campaign), {"addresses": f"a@example.org{rest}"})
    assert why in words(response)
    assert "a@example.org" in response.text
    assert not Letter.objects.exists()


@pytest.mark.sea_trade
def test_handing_on_one_character_keeps_the_news_of_another(campaign, gm, merchant, ship, inbox):
    voyage(ship)
    voyage(ready_ship(CharacterFactory(campaign=campaign, player=merchant.player), "Tern"))
    tick(campaign)
    change_character(merchant, gm, merchant.name, None)
    send_due()
    text = inbox[0].get_body(["plain"]).get_content()
    assert ("Gull" in text, "Tern" in text) == (False, True)
