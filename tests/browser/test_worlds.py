"""A GM brings his own world, and a player trades in it, against `argosy serve`."""

import json

from tests.readers.documents import realms
from tests.worlds.test_importing import PLACES
from tests.worlds.test_map import picture


def choose(visitor, label, name, content):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.get_by_label(label, exact=True).set_input_files(file)


def dot(visitor, name):
    return visitor.page.locator(".port", has_text=name).locator("circle")


def test_from_his_files_to_a_caravan_on_the_road(installation, visitor):
    gm, player = visitor(width=1280), visitor()
    with installation.serving() as (_, first_link):
        gm.sign_up(first_link, "Umpire")
        gm.follow("Make a campaign")
        gm.fill({"Name of the campaign": "The Realms"})
        gm.press("Begin")
        link = gm.page.get_by_label("Invitation link").input_value()

        gm.follow("calendar")
        gm.page.get_by_text("Import one").click()
        choose(gm, "A calendar's file", "realms.json", json.dumps(realms(1492)))
        gm.press("Read the file")
        gm.fill({"Show the year": "1491"})
        gm.sees("1491 DR has 61 days")
        gm.inspect()
        gm.press("Save the calendar")

        gm.follow("Map")
        gm.follow("Bring your own map")
        choose(gm, "A picture of your map", "map.png", picture())
        gm.inspect()
        gm.press("Use the picture")
        gm.follow("Bring your own map")
        choose(gm, "Places", "places.csv", PLACES)
        gm.press("Read the files")
        gm.fill({"Show only those with": "vae"})
        gm.page.get_by_role("checkbox", name="Vael").uncheck()
        gm.sees("3 places and 4 routes")
        gm.inspect()
        gm.press("Import")

        sheet = gm.page.locator(".chart").first
        with gm.page.expect_response("**/place/"):
            dot(gm, "Oum").drag_to(sheet, target_position={"x": 300, "y": 100})
        gm.page.reload()
        assert dot(gm, "Oum").bounding_box()["y"] < dot(gm, "Tarn").bounding_box()["y"] - 100
        sheet.click(position={"x": 500, "y": 450})
        gm.page.wait_for_selector("[name=name]:focus")
        gm.page.keyboard.type("Highmoor\n")
        gm.sees("No route leads from Tarn to Highmoor")
        dot(gm, "Tarn").click()
        dot(gm, "Highmoor").click()
        gm.fill({"Days out": "3"})
        gm.page.locator("#route select").select_option("road")
        gm.inspect()
        gm.press("Save the route")

        gm.follow("House rules")
        gm.inspect()
        gm.follow("Caravans")
        gm.fill({"Tax on a caravan's sale, %": "0"})
        gm.sees("Back to Argosy’s value: 5")
        gm.inspect()
        gm.press("Save")

        player.sign_up(link, "Carter", **{"Your character's name": "Mirt"})
        player.follow("Buy a ship")
        player.page.get_by_label("Mule train").check()
        player.fill({"Her name": "Plodder"})
        player.press("Buy")
        player.follow("Write orders")
        dot(player, "Highmoor").click()
        player.sees("Caravan lost")
        player.inspect()
        player.press("Give the orders")
        for page, text in (
            ("Calendar", "Shieldmeet"),
            ("Chart", "Highmoor"),
            ("Rules", "House rule"),
        ):
            player.follow(page)
            player.sees(text)
            player.inspect()
    assert installation.run("audit").returncode == 0
