import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from campaign import invitations
from campaign.invitations import first_invitation, invite
from campaign.mail.worker import send_due
from campaign.models import User
from tests.factories import PASSWORD, CharacterFactory, UserFactory
from tests.play import client_of, fresh, port, url, words


def sign_up(invitation, email="new@example.org", name="Idris"):
    answers = {"own_name": "Newcomer", "email": email, "password1": PASSWORD, "name": name}
    if invitation.campaign:
        answers["home"] = port(invitation.campaign, "Ombara").pk
    return Client().post(invitation.get_absolute_url(), answers, follow=True)


def test_the_first_link_makes_the_host_once(db):
    invitation = first_invitation()
    assert first_invitation() == invitation

    assert "Make a campaign" in words(sign_up(invitation))
    assert sign_up(invitation, "second@example.org").status_code == 404
    assert User.objects.get().is_host
    assert first_invitation() is None


def test_a_scanner_does_not_use_a_link_up(campaign, gm, client):
    invitation = invite(campaign, gm, email="new@example.org")
    client.head(invitation.get_absolute_url())
    client.get(invitation.get_absolute_url())
    assert "Idris" in words(sign_up(invitation))


def test_the_tables_link_serves_many_until_it_is_revoked(campaign, gm, as_gm):
    link = invite(campaign, gm)
    assert "in Ombara" in words(sign_up(link, "a@example.org", "Ada"))
    assert "100,000 gp" in words(sign_up(link, "b@example.org", "Bram"))

    as_gm.post(url("revoke", link))

    assert sign_up(link, "c@example.org", "Cato").status_code == 404
    assert not User.objects.get(email="a@example.org").may_found


def test_the_tables_link_gives_nobody_a_second_purse(campaign, gm, merchant, as_player):
    answers = {"name": "Twin", "home": merchant.home_id}
    response = as_player.post(invite(campaign, gm).get_absolute_url(), answers)
    assert response.url == merchant.get_absolute_url()
    assert campaign.characters.count() == 1


def test_a_refused_name_keeps_the_form_and_makes_no_account(campaign, gm, merchant):
    response = sign_up(invite(campaign, gm), name="MAREN")
    assert "The name MAREN is taken" in words(response)
    assert 'value="new@example.org"' in response.text
    assert not User.objects.filter(email="new@example.org").exists()


def test_an_address_in_use_is_refused_in_any_case(campaign, gm):
    assert "already registered" in words(sign_up(invite(campaign, gm), gm.email.upper()))


def test_an_invitation_by_email_is_sent_once_and_works_once(campaign, as_gm, mail_on, mailoutbox):
    for _ in range(2):
        as_gm.post(url("people", campaign), {"email": "New@Example.org", "role": "player"})
    send_due()

    (message,), invitation = mailoutbox, campaign.invitations.get(email="new@example.org")
    assert invitation.get_absolute_url() in message.body
    assert sign_up(invitation).status_code == 200
    assert sign_up(invitation, "other@example.org", "Other").status_code == 404


def test_a_co_gm_sees_the_dashboard(campaign, gm):
    assert "Advance a week" in words(sign_up(invite(campaign, gm, "gm")))


def test_a_character_can_be_handed_to_a_player(campaign, gm):
    abbot, user = CharacterFactory(campaign=campaign, player=None), UserFactory()
    client_of(user).post(invite(campaign, gm, character=abbot).get_absolute_url())
    assert fresh(abbot).player == user


def test_invitations_are_rate_limited(campaign, gm, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_AN_HOUR", 2)
    invite(campaign, gm, email="a@example.org")
    with pytest.raises(ValidationError, match="2 invitations an hour"):
        invite(campaign, gm, email="b@example.org")


def test_there_is_no_way_in_without_one(db, client):
    client.post("/accounts/signup/", {"email": "a@example.org", "password1": PASSWORD})
    assert not User.objects.exists()
