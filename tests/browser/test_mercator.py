"""Both ways to play Mercator, against `argosy serve --demo`."""


def test_an_owner_aboard_an_owner_ashore_and_the_gm_between(installation, visitor):
    gm, aboard, ashore = visitor(width=1280), visitor(), visitor()
    with installation.serving("--demo") as (_, _, *links):
        for person, link, page in zip(
            (gm, aboard, ashore),
            links,
            ("Navicularii", "Livia Secunda", "Hanno the Younger"),
            strict=True,
        ):
            person.page.goto(link)
            person.page.locator("main button").click()
            person.follow(page)
            person.inspect()

        # She decides in port.
        aboard.follow("Load her")
        aboard.page.locator("[name=buy]").first.check()
        aboard.page.get_by_role("radio", name="End the voyage here").check()
        aboard.sees("To load or repair her, name the next port")
        aboard.page.locator("[name=buy]").first.uncheck()
        aboard.page.get_by_role("radio", name="Ostia").check()
        aboard.sees("likely takings")
        aboard.inspect()
        aboard.press("Give the orders")
        aboard.sees("Your orders are given")

        # His ship is held, and he cannot tell.
        ashore.sees("On a voyage")
        ashore.does_not_see("pirates")
        gm.follow("Europa meets pirates")
        gm.sees("Round 1:")
        gm.fill({"What happened": "The mercator talked them round", "Into her chest": "-200"})
        gm.inspect()
        gm.press("Decide so")
        gm.press("Advance a week")
        gm.sees("What happened")

        # He charters another, hires her crew, and sends her out with a partner's money in her.
        ashore.follow("Ships")
        ashore.follow("Buy ships")
        ashore.page.get_by_label("Chartered coastal trader").check()
        ashore.fill({"Her name": "Swift"})
        ashore.press("Buy")
        ashore.follow("Hire a crew")
        ashore.fill({"Captain's navigation skill": "3"})
        ashore.sees("4: yours")
        ashore.inspect()
        ashore.press("Hire them")
        ashore.follow("Write orders")
        ashore.fill({"Stop 1": "Carthago"})
        ashore.sees("These odds are an estimate")
        ashore.inspect()
        ashore.press("Keep as a draft, and seek partners")
        ashore.fill({"Partner": "Livia Secunda", "Stake": "40"})
        ashore.press("Offer it")
        ashore.sees("Livia Secunda is offered 40 (50%)")
        ashore.inspect()
        aboard.follow("Home")
        aboard.press("Accept and pay")
        aboard.sees("Your stake is 40 denarii")
        ashore.follow("Home")
        ashore.press("Give these orders")
        ashore.sees("Ready to sail")
        for page in "Harbour", "Rules":
            ashore.follow(page)
            ashore.inspect()

        gm.follow("World")
        gm.follow("House rules")
        gm.follow("Encounters")
        gm.fill({"Pirates (M4)": "House rule"})
        gm.press("Save")
        gm.follow("Dashboard")
        gm.fill({"How many": "5"})
        gm.press("Advance")
        ashore.follow("Letters")
        ashore.follow("Europa: paid off at Ostia")
        ashore.sees("The mercator talked them round.")
        ashore.sees("The captain's share")
    assert installation.run("audit").returncode == 0
