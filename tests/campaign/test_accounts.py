import re
from importlib import import_module

from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from campaign.mail.outbox import post_words
from campaign.mail.worker import send_due
from campaign.models import Letter, User
from campaign.signin import reset_link, sign_in_link
from tests.factories import PASSWORD, UserFactory
from tests.play import client_of, fresh, url, words


def choose_password(link):
    client = Client()
    return client.post(
        client.get(link).url, dict.fromkeys(["password1", "password2"], "new-tide-99")
    )


def test_signing_in_ignores_the_case_of_the_address(gm, client):
    response = client.post("/accounts/login/", {"login": gm.email.upper(), "password": PASSWORD})
    assert response.url == "/"


def test_guessing_passwords_is_rate_limited(gm, client):
    for _ in range(5):
        client.post("/accounts/login/", {"login": gm.email, "password": "wrong"})
    response = client.post("/accounts/login/", {"login": gm.email, "password": PASSWORD})
    assert "Too many failed login attempts" in words(response)


def test_a_reset_goes_by_the_outbox_and_no_gm_sees_it(
    campaign, merchant, as_gm, mail_on, mailoutbox
):
    Client().post("/accounts/password/reset/", {"email": merchant.player.email})
    assert as_gm.get(url("letter", Letter.objects.get())).status_code == 404
    assert merchant.player.email not in words(as_gm.get(url("outbox", campaign)))

    send_due()

    choose_password(re.search(r"http://127.0.0.1:8000(\S+)", mailoutbox[0].body)[1])
    assert fresh(merchant.player).check_password("new-tide-99")
    assert not Letter.objects.exists()


def test_with_mail_off_the_host_can_print_a_reset_link(gm, client):
    assert "argosy reset" in words(client.get("/accounts/password/reset/"))
    choose_password(reset_link(gm))
    assert fresh(gm).check_password("new-tide-99")


def test_a_sign_in_link_works_once_and_only_on_a_post(gm, client):
    link = sign_in_link(gm)
    assert client.get(link).status_code == client.head(link).status_code == 200
    assert client.post(link).url == "/"
    assert Client().post(link).status_code == 404


def test_the_host_says_who_may_make_campaigns(merchant, as_player):
    assert as_player.get(url("found")).status_code == 404
    client_of(UserFactory(is_host=True)).post(
        url("allow_founding", merchant.player), {"allow": "yes"}
    )
    assert as_player.get(url("found")).status_code == 200


def test_createsuperuser_makes_a_host_who_can_sign_in(db, client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", email="Host@Example.org", name="Host")
    client.post("/accounts/login/", {"login": "host@example.org", "password": PASSWORD})
    assert client.get(url("host")).status_code == 200


def signs_in(email):
    return (
        Client().post(url("account_login"), {"login": email, "password": PASSWORD}).status_code
        == 302
    )


def test_a_new_address_takes_the_place_of_the_old_at_once(
    campaign, merchant, as_player, mail_on, mailoutbox
):
    old = merchant.player.email
    EmailAddress.objects.create(user=merchant.player, email=old, primary=True)  # as joining does
    post_words(old, "News", "Not yet sent.", campaign, member=merchant.player.memberships.get())

    as_player.post(url("change_email"), {"email": " New@Example.org", "password": PASSWORD})
    send_due()

    assert fresh(merchant.player).email == "new@example.org"
    assert (signs_in("new@example.org"), signs_in(old)) == (True, False)
    assert {each.subject: each.to for each in mailoutbox} == {
        "News": ["new@example.org"],
        "Argosy: your address has changed": [old],
    }


def test_a_change_of_address_is_refused_with_its_reason(gm, merchant, as_player):
    def change(email, password=PASSWORD):
        return as_player.post(url("change_email"), {"email": email, "password": password})

    assert "Another account has that address" in words(change(gm.email.upper()))
    refused = change("new@example.org", "wrong")
    assert ("not your password" in words(refused), "new@example.org" in refused.text) == (
        True,
        True,
    )
    assert [change("new@example.org", "guess").status_code for _ in range(10)][-1] == 429
    assert fresh(merchant.player).email == merchant.player.email


def test_an_account_that_lost_its_address_has_it_back(gm):
    User.objects.filter(pk=gm.pk).update(email="")
    EmailAddress.objects.create(user=gm, email="new@example.org")
    import_module("campaign.migrations.0010_lost_addresses").restore(apps, None)
    assert fresh(gm).email == "new@example.org"
