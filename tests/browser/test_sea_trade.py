"""From the first account to the letter that says the ship is lost, against `argosy serve`."""

import re
import time

from tests.server import Installation


def wait_for_mail(post_office, count):
    deadline = time.monotonic() + 40
    while len(post_office.received) < count and time.monotonic() < deadline:
        time.sleep(0.1)
    assert len(post_office.received) == count
    return post_office.received[-1]


def text_of(message, kind="plain"):
    return message.get_body([kind]).get_content()


def advance(gm, count, unit):
    gm.follow("Dashboard")
    gm.fill({"How many": str(count), "Days or weeks": unit})
    gm.press("Advance")
    gm.sees("What happened")


def set_roll(gm, value):
    gm.follow("Voyages")
    gm.follow("Grey Gull")
    gm.fill({"Her next roll on the table": str(value)})
    gm.press("Set the roll")
    gm.sees(f"Her next roll will be {value}")


def move(gm, place):
    gm.follow("Dashboard")
    gm.follow("Move")
    gm.fill({"Where": place})
    gm.inspect()
    gm.press("Move")


def found_campaign(gm, first_link):
    gm.sign_up(first_link, "Umpire")
    gm.follow("Make a campaign")
    gm.fill({"Name of the campaign": "Salt Roads", "Starting purse": "30 000"})
    gm.inspect()
    gm.press("Begin")
    gm.sees("1 Thaw 412")
    gm.inspect()


def buy_and_order(player):
    player.follow("Buy a ship")
    player.fill({"Her name": "Grey Gull"})
    player.inspect()
    player.press("Buy")
    player.follow("Write orders")
    player.page.locator(".port", has_text="Tal Qesh").click()
    player.sees("Ship lost19%")
    player.fill({"Cargo to buy": "10,001"})
    player.sees("Grey Gull carries at most 10,000 in cargo.")
    player.press("Give the orders")
    player.inspect()
    player.fill({"Cargo to buy": "10,000"})
    player.sees("Mean profit−1,257")
    player.inspect()
    player.page.get_by_role("button", name="Give the orders").dblclick()
    player.sees("15,000 gp")
    player.inspect()


def test_a_campaign_from_first_link_to_lost_ship(installation, visitor, post_office):
    gm, player = visitor(width=1280), visitor()
    mail = {"EMAIL_URL": f"smtp://127.0.0.1:{post_office.port}", "ARGOSY_MAIL_GRACE": "0"}
    with installation.serving(**mail) as (_, first_link):
        found_campaign(gm, first_link)
        gm.follow("People")
        gm.fill({"Email": "trader@example.org"})
        gm.press("Invite")
        link = re.search(r"http\S+", text_of(wait_for_mail(post_office, 1)))[0]
        player.sign_up(link, "Trader", **{"Your character's name": "Maren"})
        buy_and_order(player)

        # She comes home while her owner is away.
        move(gm, "Away: in no port")
        advance(gm, 1, "days")
        set_roll(gm, 62)
        advance(gm, 2, "weeks")
        gm.inspect()
        set_roll(gm, 50)
        gm.inspect()
        advance(gm, 7, "weeks")
        gm.follow("Dashboard")
        gm.sees("What came home waits at Barduk, and Maren is away.")
        gm.inspect()
        player.follow("Home")
        player.sees("Overdue")
        player.sees("15,000 gp")

        move(gm, "Barduk")
        good_news = wait_for_mail(post_office, 2)
        player.follow("Home")
        player.sees("26,375 gp")
        player.follow("Grey Gull is home")
        player.press("Copy as text")
        player.sees("Copied")
        assert "Import tax" in player.page.evaluate("navigator.clipboard.readText()")
        player.inspect()

        # She sails again and is lost, while the mail server is down.
        player.follow("Home")
        player.press("Same again")
        player.sees("Ready to sail")
        advance(gm, 1, "days")
        set_roll(gm, 100)
        advance(gm, 4, "weeks")
        gm.sees("She was lost")
        player.follow("Home")
        player.sees("At sea")
        assert len(post_office.received) == 2
        post_office.close()
        gm.press("Until the next news")
        gm.sees("Grey Gull is lost")
        player.follow("Home")
        player.sees("Grey Gull is lost")
        time.sleep(2)
        post_office.open()

        bad_news = wait_for_mail(post_office, 3)
        assert bad_news["Subject"] == good_news["Subject"] == "Salt Roads: news for Maren"
        assert "Grey Gull is lost" in text_of(bad_news)
        assert "Grey Gull is lost" in text_of(bad_news, "html")
        player.follow("Account")
        player.press("Turn mail off")
        player.sees("mail is off")
    assert installation.run("audit").returncode == 0


def test_a_campaign_moves_to_another_server_with_a_ship_at_sea(installation, visitor, tmp_path):
    gm, player = visitor(width=1280), visitor()
    (folder := tmp_path / "old").mkdir()
    with Installation(folder, database="").serving() as (_, first_link):
        found_campaign(gm, first_link)
        link = gm.page.get_by_label("Invitation link").input_value()
        player.sign_up(link, "Trader", **{"Your character's name": "Maren"})
        buy_and_order(player)
        advance(gm, 1, "days")
        set_roll(gm, 100)
        gm.follow("Settings")
        with gm.page.expect_download() as download:
            gm.follow("Download the campaign")

    with installation.serving() as (_, first_link):
        gm.sign_up(first_link, "Umpire")
        gm.follow("Load a campaign from a file")
        gm.page.get_by_label("The campaign's file").set_input_files(download.value.path())
        gm.page.get_by_label("The campaign itself").check()
        gm.press("Load it")
        invitation = gm.page.locator("li", has_text="trader@example.org: to play Maren")
        player.sign_up(invitation.get_by_label("Invitation link").input_value(), "Trader")
        player.sees("15,000 gp")

        advance(gm, 4, "weeks")
        gm.sees("She was lost")
        player.follow("Home")
        player.sees("At sea")
        gm.press("Until the next news")
        gm.sees("Grey Gull is lost")
        player.follow("Home")
        player.sees("Grey Gull is lost")
    assert installation.run("audit").returncode == 0


def test_the_other_pages_of_the_demo_on_a_phone(installation, visitor):
    gm = visitor()
    with installation.serving("--demo") as (_, _, link, *_):
        gm.page.goto(link)
        gm.press("Sign in as Demo GM")
        for name in [
            *(
                "The Western Sea",
                "Date",
                "Dashboard",
                "Money",
                "Voyages",
                "People",
                "Add a character",
            ),
            *(
                "World",
                "Closures",
                "History",
                "Settings",
                "Mail",
                "The Western Sea: news for Idris Kael",
            ),
            *("Dashboard", "Act for", "Orders", "Letters", "Ledger", "Calendar", "Chart", "Rules"),
            *("Account", "Change your password", "Account"),
        ]:
            gm.follow(name)
            gm.inspect()
        gm.press("Sign out")
        gm.sees("Sign in")
        gm.inspect()


def test_orders_without_scripts(installation, visitor):
    player = visitor(scripts=False)
    with installation.serving("--demo") as (_, _, _, link, _):
        player.page.goto(link)
        player.press("Sign in as Demo player one")
        player.follow("Maren Voss")
        player.follow("Change")
        player.page.get_by_label("Stop 3").select_option(label="Aldermouth")
        player.press("Show the odds")
        player.sees("These odds are exact")
        player.press("Change the orders")
        player.sees("To Skarn, Dromhavn, Aldermouth and home")
