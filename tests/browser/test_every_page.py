"""Every kind of page that links lead to in the demo, as GM and as player."""

import re
from urllib.parse import urlsplit

import pytest

FILES = re.compile(r"\.(csv|xlsx|json)$|/download/|/logout/")


def walk(visitor, start):
    """Opens one page of each kind in each campaign."""
    waiting, kinds = [(start, "")], set()
    while waiting:
        address, campaign = waiting.pop()
        kind = re.sub(r"\d{6,}", "ID", urlsplit(address).path).removeprefix("/as/ID")
        is_of_a_system = re.search("/(characters|calls|gm)/ID/(rules/)?$", kind)
        if (kind, is_of_a_system and campaign) in kinds or FILES.search(kind):
            continue
        kinds.add((kind, is_of_a_system and campaign))
        assert visitor.page.goto(address).status == 200, address
        yield kind
        campaign = visitor.page.title().rpartition("· ")[2].removeprefix("Argosy")
        links = visitor.page.locator("a[href]").evaluate_all("all => all.map(a => a.href)")
        waiting += [
            (each, campaign or each) for each in links if each.startswith(start) and "#" not in each
        ]


@pytest.mark.parametrize(
    ("who", "width", "scripts", "least"),
    [
        ("GM", 390, True, 50),
        ("GM", 1280, True, 50),
        ("GM", 1280, False, 50),
        ("player one", 390, True, 20),
        ("player one", 390, False, 20),
    ],
)
def test_each_page_is_whole(installation, visitor, who, width, scripts, least):
    """axe needs scripts, so the walks without them are the ones that go by keyboard."""
    with installation.serving("--demo") as (site, _, gm_link, players_link, *_):
        walker, kinds = visitor(width=width, scripts=scripts), set()
        walker.page.goto(gm_link if who == "GM" else players_link)
        walker.press(f"Sign in as Demo {who}")
        for kind in walk(walker, site):
            kinds.add(kind)
            assert walker.page.locator("h1").count() == 1, kind
            if scripts:
                walker.inspect()
            else:
                assert walker.missed_by_keyboard() == [], kind
    assert len(kinds) > least
    assert {"/characters/ID/gazette/", "/characters/ID/harbour/"} <= kinds


def test_an_error_page_is_whole_and_leads_somewhere(installation, visitor):
    with installation.serving() as (site, *_):
        lost = visitor()
        for path in "nowhere/", "join/spent/", "accounts/password/reset/key/1-spent/":
            lost.page.goto(f"{site}/{path}")
            lost.inspect()
            lost.page.locator("main a").first.click()
            assert "/accounts/" in lost.page.url
        lost.complaints = [each for each in lost.complaints if "404" not in each]
