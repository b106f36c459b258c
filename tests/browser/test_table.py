"""A GM's evening at the table, in the demo."""


def test_preview_sink_commit_undo_and_look_over_his_shoulder(installation, visitor):
    with installation.serving("--demo") as (_, _, gm_link, player_link, *_):
        gm, player = visitor(width=1280), visitor()
        gm.page.goto(gm_link)
        gm.press("Sign in as Demo GM")
        gm.follow("The Western Sea")
        dashboard = gm.page.url
        player.page.goto(player_link)
        player.press("Sign in as Demo player one")

        gm.follow("Preview it first")
        gm.fill({"How many": "140"})
        gm.press("Preview")
        gull = gm.page.locator("li[id]", has_text="Grey Gull")
        gull.get_by_role("link", name="Her dice").click()
        gm.fill({"Arrival 1, d100": "101"})
        gm.press("Set the dice")
        gm.sees("d100 shows from 1 to 100")
        gm.inspect()
        gm.fill({"Arrival 1, d100": "00"})
        gm.press("Set the dice")
        gm.sees("Grey Gull is lost")
        gm.press("Commit")
        gm.sees("Advanced from")
        player.follow("Maren Voss")
        player.sees("Grey Gull is lost")

        gm.page.goto(dashboard)
        gm.follow("Undo the last advance")
        gm.sees("Has looked")
        gm.inspect()
        gm.press("Undo it")
        gm.sees("Maren Voss had seen")
        player.page.reload()
        player.does_not_see("Grey Gull is lost")

        gm.follow("Preview it first")
        gm.fill({"How many": "140"})
        gm.press("Preview")
        gull.get_by_role("button", name="Spare her").click()
        gm.does_not_see("Grey Gull is lost")

        for link in "Table view", "See as", "Turns", "Money":
            gm.page.goto(dashboard)
            gm.follow(link)
            gm.inspect()
        player.follow("Ledger")
        for link in "Fortune", "Pay or sell":
            player.follow(link)
            player.inspect()
