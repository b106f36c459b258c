import pytest
from django.core.exceptions import ValidationError

from campaign.mail.worker import send_due
from tests.factories import CharacterFactory
from tests.hand.play import ready_ship, results, seen, tick, voyage
from tests.play import Bot, answers, every_sunday, fresh, rolled_back, send, url, words
from trade.orders import cancel_orders
from trade.partners import accept_stake, propose
from trade.standing import set_standing
from trade.undoing import forget_what_stands


def undo(as_gm, campaign):
    return as_gm.post(url("undo", campaign), seen(campaign), follow=True)


def test_unsent_mail_is_recalled(campaign, merchant, ship, as_gm, mail_on, mailoutbox):
    start, orders = campaign.day, voyage(ship, "lost")
    tick(campaign)
    assert "Not seen" in words(as_gm.get(url("undo", campaign)))

    undo(as_gm, campaign)
    send_due()

    assert (fresh(campaign).day, results(merchant), mailoutbox) == (start, [], [])
    cancel_orders(fresh(orders), merchant.player)
    assert fresh(orders).status == "cancelled"


@pytest.mark.parametrize("how", ["Has looked", "Was emailed"])
def test_what_was_seen_is_shown_and_cannot_be_dodged(
    campaign, merchant, ship, as_gm, as_player, mail_on, how
):
    orders = voyage(ship, "lost")
    tick(campaign)
    as_player.get(merchant.get_absolute_url()) if how == "Has looked" else send_due()
    assert how in words(as_gm.get(url("undo", campaign)))

    assert "Maren had seen" in words(undo(as_gm, campaign))
    assert "Locked by an undo" in as_player.get(merchant.get_absolute_url()).text

    assert campaign.letters.filter(subject__contains="turned back").exists() == (
        how != "Has looked"
    )
    with pytest.raises(ValidationError):
        cancel_orders(fresh(orders), merchant.player)
    as_gm.post(url("free_orders", campaign, orders))
    cancel_orders(fresh(orders), merchant.player)
    assert all(as_gm.get(url("letter", each)).status_code == 200 for each in campaign.letters.all())


def test_a_loss_that_was_seen_cannot_be_dodged_after_two_undos(
    campaign, merchant, ship, as_gm, as_player
):
    start, orders = campaign.day, voyage(ship, "lost")
    tick(campaign, 1)
    tick(campaign)
    as_player.get(merchant.get_absolute_url())
    for _ in range(2):
        undo(as_gm, campaign)
    assert fresh(campaign).day == start
    with pytest.raises(ValidationError, match="was seen"):
        cancel_orders(fresh(orders), merchant.player)


@pytest.mark.sea_trade
def test_what_is_seen_from_on_board_locks_that_ship_alone(
    campaign, merchant, ship, as_gm, as_player
):
    his, other = voyage(ship), voyage(ready_ship(merchant, "Tern"))
    send(merchant, ship)
    tick(campaign, 1)
    tick(campaign, 7)
    as_player.get(merchant.get_absolute_url())
    undo(as_gm, campaign)
    assert (fresh(his).is_locked, fresh(other).is_locked) == (True, False)


@pytest.mark.sea_trade
def test_no_stake_is_offered_in_a_loss_that_was_seen(campaign, merchant, ship, as_gm, as_player):
    orders, partner = voyage(ship, "lost"), CharacterFactory(campaign=campaign)
    propose(orders, merchant.player, partner, 10)
    tick(campaign)
    as_player.get(merchant.get_absolute_url())
    undo(as_gm, campaign)
    assert not partner.stake_offers.exists()
    with pytest.raises(ValidationError, match="was seen"):
        propose(fresh(orders), merchant.player, partner, 10)


def test_once_someone_has_acted_the_gm_corrects_by_an_entry(campaign, merchant, ship, as_gm):
    voyage(ship)
    day = tick(campaign).to_day
    ready_ship(merchant, "Bought with the proceeds")
    response = undo(as_gm, campaign)
    assert url("grant", merchant) in response.text
    assert fresh(campaign).day == day


def test_a_double_click_undoes_one_tick(campaign, as_gm):
    day = tick(campaign, 7).to_day
    tick(campaign, 7)
    typed = seen(campaign)
    for _ in range(2):
        as_gm.post(url("undo", campaign), typed)
    assert fresh(campaign).day == day


@pytest.mark.sea_trade
def test_orders_from_before_an_undo_are_refused_and_kept(campaign, ship, as_gm, as_player):
    tick(campaign, 7)
    typed = answers(ship, cargo="4321", undos=0)
    undo(as_gm, campaign)
    tick(campaign, 7)
    response = as_player.post(url("give_orders", ship), typed)
    assert response.context["form"].non_field_errors()
    assert 'value="4321"' in response.text
    assert not campaign.orders.exists()


@pytest.mark.sea_trade
@pytest.mark.parametrize("witness", ["owner aboard", "owner's bot", "partner"])
def test_only_what_the_owner_saw_locks_his_orders(campaign, gm, merchant, ship, as_gm, witness):
    orders, partner = voyage(ship), CharacterFactory(campaign=campaign)
    propose(orders, gm, partner, 10)
    accept_stake(partner.stake_offers.get(), orders.version)
    send(merchant, {"owner aboard": ship, "owner's bot": merchant.home, "partner": None}[witness])
    tick(campaign, 8 if witness == "owner aboard" else 30)
    Bot(campaign, partner if witness == "partner" else merchant).get("characters")
    undo(as_gm, campaign)
    assert (fresh(campaign).day, fresh(orders).is_locked) == (0, witness != "partner")


@pytest.mark.sea_trade
def test_a_second_undo_cannot_unlock_a_repeat(campaign, gm, merchant, ship, as_gm, as_player):
    set_standing(voyage(ship), gm, 1, 0)
    tick(campaign, 21)
    tick(campaign)
    as_player.get(merchant.get_absolute_url())
    for _ in range(2):
        undo(as_gm, campaign)
    assert fresh(campaign).day == 21
    assert "Free them on the dashboard first" in words(as_gm.get(url("undo", campaign)))


def test_the_letters_round_an_undo_are_the_same_in_two_worlds(
    campaign, merchant, ship, as_gm, mail_on, mailoutbox
):
    every_sunday(campaign)
    worlds = []
    for fate in "home", "lost":
        with rolled_back():
            voyage(ship, fate)
            send(merchant, None)
            tick(campaign)
            send_due()
            undo(as_gm, campaign)
            send_due()
        worlds.append([(each.to, each.subject, each.body) for each in mailoutbox])
        mailoutbox.clear()
    assert "turned back" in worlds[0][-1][1]
    assert worlds[0] == worlds[1]


def test_what_a_tick_overwrote_is_kept_only_while_it_can_be_undone(campaign, merchant, ship, as_gm):
    voyage(ship)
    stands = tick(campaign)
    orders = voyage(ready_ship(merchant, "Tern"))
    undoable = [tick(campaign, 1), tick(campaign)]
    assert stands.overwritten.exists()

    forget_what_stands()

    assert not stands.overwritten.exists()
    for _ in undoable:
        undo(as_gm, campaign)
    assert fresh(orders).status == "waiting"
