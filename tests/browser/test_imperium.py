"""A month of Imperium, against `argosy serve`."""

from tests.browser.test_sea_trade import text_of, wait_for_mail


def test_a_month_from_the_first_ship_to_the_report(installation, visitor, post_office):
    gm, player = visitor(width=1280), visitor()
    mail = {"EMAIL_URL": f"smtp://127.0.0.1:{post_office.port}", "ARGOSY_MAIL_GRACE": "0"}
    with installation.serving(**mail) as (_, first_link):
        gm.sign_up(first_link, "Umpire")
        gm.follow("Make a campaign")
        gm.page.get_by_label("Imperium").check()
        gm.fill({"Name of the campaign": "Res Publica"})
        gm.press("Begin")
        gm.sees("1 April 712 AUC")
        link = gm.page.get_by_label("Invitation link").input_value()
        player.sign_up(link, "Investor", **{"Your character's name": "Aulus", "Class": "Patrician"})

        player.follow("Buy ships")
        player.fill({"Her name": "Isis", "How many": "3"})
        player.press("Buy")
        player.sees("As a patrician, Aulus will lose half")
        player.inspect()
        player.page.get_by_label("Yes, I mean it").check()
        player.press("Buy")
        player.follow("Send a venture")
        player.press("Fill every ship")
        player.sees("For your load")
        player.page.locator(".port", has_text="Sicilia").locator("circle").click()
        player.sees("Profit if all arrives")
        player.page.locator("thead label", has_text="Area").click()
        player.page.wait_for_selector(".destinations tbody tr:first-child:has-text('Achaea')")
        player.inspect()
        player.press("Give the orders")
        player.sees("4,000 denarii")

        gm.follow("Areas")
        gm.fill({"Sicilia: State": "Rebellion"})
        gm.press("Save the changes")
        gm.sees("Sicilia is in rebellion, and takes no trade")
        gm.inspect()
        assert "rule I6" in text_of(wait_for_mail(post_office, 1))
        player.follow("Home")
        player.sees("Held on 1 April")
        player.inspect()
        player.follow("Change")
        player.page.get_by_role("radio", name="Africa").check()
        player.sees("Profit if all arrives2,100")
        player.press("Change the orders")
        player.sees("Ready to sail")

        gm.follow("Dashboard")
        gm.inspect()
        gm.press("Advance a month")
        gm.sees("1 May 712 AUC")
        assert "The fleet rolled" in text_of(wait_for_mail(post_office, 2), "html")
        player.follow("Letters")
        player.page.get_by_role("link", name="Standard goods for Africa").click()
        player.sees("Storms and shoals, at 10%")
        for page in "Ships", "Gazette", "Rules", "Ledger":
            player.inspect()
            player.follow(page)
        player.sees("Upkeep of 3 ships for April")
    assert installation.run("audit").returncode == 0
