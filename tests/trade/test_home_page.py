from campaign.ledger import grant
from tests.factories import ShipFactory
from tests.play import HOME_ON_DAY_21, advance, sail, send, url, words


def test_a_sunken_ship_is_at_sea_and_then_overdue_by_her_orders(
    campaign, merchant, ship, as_player
):
    sail(ship, dice={"arrival": [95], "news": [6]})
    advance(campaign, days=42)
    assert "Gull At sea" in words(as_player.get(merchant.get_absolute_url()))
    advance(campaign, days=1)
    assert "Gull Overdue" in words(as_player.get(merchant.get_absolute_url()))


def test_news_is_new_until_he_has_looked_whatever_the_gm_has(
    campaign, merchant, ship, as_gm, as_player
):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    as_gm.get(merchant.get_absolute_url())

    first = words(as_player.get(merchant.get_absolute_url()))
    as_player.get(merchant.reports.get().get_absolute_url())
    second = words(as_player.get(merchant.get_absolute_url()))

    assert "New since you last looked Gull is home" in first
    assert "New since" not in second
    assert "Latest letters Gull is home" in second


def test_the_letter_shows_each_roll_tax_and_fee_and_has_a_plain_copy(
    campaign, merchant, ship, as_player
):
    sail(ship, ["Tal Qesh"], {"arrival": [62, 50], "delay": [2]})
    advance(campaign, weeks=6)

    response = as_player.get(merchant.reports.get().get_absolute_url())

    plain = " ".join(response.context["text"].split())
    assert "15 Thaw 412. We made Tal Qesh (rolled 62, 1 port bypassed)." in plain
    assert "Sale at 125%: +12,500 Import tax: −625 Pilot's fee: −500" in plain
    assert plain.endswith("Profit: +1,375")
    assert "Import tax −625" in words(response)


def test_what_people_type_stays_text(campaign, merchant, as_gm, as_player):
    ship = ShipFactory(owner=merchant, name='<script>"{{ 7 }}')
    send(merchant, ship, note="<script>")
    orders = sail(ship, dice=HOME_ON_DAY_21)
    tick = advance(campaign, weeks=2)
    pages = [
        *(
            as_player.get(each.get_absolute_url())
            for each in (merchant, orders, merchant.reports.first())
        ),
        *(as_gm.get(each.get_absolute_url()) for each in (campaign, tick, orders.venture)),
        as_player.get(url("ledger", merchant)),
    ]
    for page in pages:
        assert "<script>" not in page.text
        assert "&lt;script&gt;&#34;{{ 7 }}" in page.text


def test_a_long_ledger_comes_in_pages(gm, merchant, as_player):
    for number in range(55):
        grant(merchant, gm, 1, f"coin {number}.")
    first, second = (words(as_player.get(url("ledger", merchant), {"page": n})) for n in (1, 2))
    assert ("coin 5." in first, "coin 4." in first, "coin 4." in second) == (True, False, True)
    assert as_player.get(url("ledger", merchant), {"page": "-1"}).status_code == 404


def test_a_letter_stays_new_until_it_is_opened_or_marked(campaign, merchant, ship, as_player):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    as_player.get(merchant.get_absolute_url())
    assert "New since" in words(as_player.get(merchant.get_absolute_url()))
    assert "New since" not in words(as_player.post(url("mark_read", merchant), follow=True))
