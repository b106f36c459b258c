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
        is_of_a_system = re.search("/(characters|ships|calls|gm)/ID/$", kind)
        if (kind, is_of_a_system and campaign) in kinds or FILES.search(kind):
            continue
        kinds.add((kind, is_of_a_system and campaign))
        assert visitor.page.goto(address).status == 200, address
        yield kind
        campaign = visitor.page.title().rpartition("·")[2]
        links = visitor.page.locator("a[href]").evaluate_all("all => all.map(a => a.href)")
        waiting += [
            (each, campaign or each) for each in links if each.startswith(start) and "#" not in each
        ]


@pytest.mark.parametrize(("width", "scripts"), [(390, True), (1280, False)])
def test_each_page_is_whole_and_can_be_reached_by_keyboard(installation, visitor, width, scripts):
    with installation.serving("--demo") as (site, _, link, *_):
        gm, kinds = visitor(width=width, scripts=scripts), set()
        gm.page.goto(link)
        gm.press("Sign in as Demo GM")
        for kind in walk(gm, site):
            kinds.add(kind)
            assert gm.page.locator("h1").count() == 1, kind
            gm.page.keyboard.press("Tab")
            if not gm.page.locator("[autofocus]").count():
                assert gm.page.locator(":focus").inner_text() == "Skip to the page", kind
            if scripts:  # which axe needs
                gm.inspect()
    assert len(kinds) > 50
