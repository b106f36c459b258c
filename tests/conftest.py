import os

import pytest
from django.db import connection
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered
from hypothesis import HealthCheck, Phase
from hypothesis import settings as hypothesis_settings

from tests.factories import CampaignFactory, CharacterFactory, ShipFactory
from tests.play import client_of, gm_of
from tests.post_office import PostOffice
from tests.server import Installation, empty_database

hypothesis_settings.register_profile(
    "argosy",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # to shrink a whole campaign takes many minutes
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
hypothesis_settings.load_profile("argosy")


def pytest_terminal_summary(terminalreporter):
    note = "" if connection.vendor == "postgresql" else "; set DATABASE_URL to run on PostgreSQL"
    terminalreporter.write_line(f"These tests ran on {connection.display_name}{note}.")


def pytest_sessionfinish(session):
    """With ARGOSY_SKIP_NOTHING set, only a test of a file that we cannot ship may be skipped."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    if os.environ.get("ARGOSY_SKIP_NOTHING") and any(
        "outside_file" not in each.keywords for each in skipped
    ):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def responses_have_their_context(monkeypatch):
    """Django's test client hears only of its own templates."""
    render = Template.render

    def announced(template, context=None, request=None):
        shadowed = {"user", "perms", "messages", "request", "seeing_as", "mail_is_on"}
        assert not request or shadowed.isdisjoint(context or ()), "a context processor would win"
        template_rendered.send(sender=template, template=template.template, context=context or {})
        return render(template, context, request)

    monkeypatch.setattr(Template, "render", announced)


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def gm(campaign):
    return gm_of(campaign)


@pytest.fixture
def merchant(campaign):
    """At home in Barduk, in the middle of the coast, with 100,000."""
    return CharacterFactory(campaign=campaign, name="Maren")


@pytest.fixture
def ship(merchant):
    return ShipFactory(owner=merchant, name="Gull")


@pytest.fixture
def as_gm(gm):
    return client_of(gm)


@pytest.fixture
def as_player(merchant):
    return client_of(merchant.player)


@pytest.fixture
def mail_on(settings):
    settings.MAIL_IS_ON, settings.MAIL_GRACE = True, 0


@pytest.fixture
def post_office():
    with PostOffice() as office:
        yield office


@pytest.fixture
def inbox(settings, mail_on, post_office):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", post_office.port
    return post_office.received


@pytest.fixture
def installation(tmp_path):
    with empty_database() as database:
        yield Installation(tmp_path, database)
