"""What campaigns made before maps and rules could be edited took for granted."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

SIZES = {"coast": [360, 530], "mediterranean": [760, 380]}
CARAVANS = [
    ("mules", "Mule train", 1_500, 4_000, 150),
    ("wagons", "Wagon train", 6_000, 20_000, 700),
]
GOODS_BY_PRICE = {
    20: "grain, salt, timber",
    25: "pottery, marble",
    40: "wool, olive oil, dates, figs, lead",
    50: "wine, fish sauce, iron, hides, cedar",
    100: "copper, honey, linen, papyrus, sponges",
    200: "glassware, bronzeware, horses, silver, ivory, purple dye, incense, spices, amber, balsam",
}
PRICES = {name: price for price, names in GOODS_BY_PRICE.items() for name in names.split(", ")}


def size_charts(apps: Any, schema_editor: Any) -> None:
    for drawing, size in SIZES.items():
        campaigns = apps.get_model("campaign", "Campaign").objects
        campaigns.filter(drawing=drawing).update(drawing_size=size)


def fill_ships(apps: Any, schema_editor: Any) -> None:
    types = apps.get_model("ships", "ShipType").objects
    its_type = types.filter(pk=OuterRef("type"))
    apps.get_model("ships", "Ship").objects.update(
        paid=Subquery(its_type.values("price")), upkeep=Subquery(its_type.values("upkeep"))
    )
    for kind in types.select_related("campaign"):
        kind.key = kind.name if kind.campaign.system == "mercator" else kind.name.split()[0].lower()
        kind.save(update_fields=["key"])
    for campaign in apps.get_model("campaign", "Campaign").objects.filter(system="dragon"):
        for key, name, price, capacity, toll in CARAVANS:
            types.create(
                campaign=campaign,
                key=key,
                name=name,
                price=price,
                travels="road",
                traits={"capacity": capacity, "pilot_fee": toll},
                note=f"Goes by road with {capacity:,} in cargo, "
                f"and pays a toll of {toll:,} at each stop.",
            )


def price_wares(apps: Any, schema_editor: Any) -> None:
    """Each lot of Mercator's goods now carries its base price."""
    for model, field in ("Venture", "state"), ("Call", "shown"):
        rows = apps.get_model("trade", model).objects.filter(campaign__system="mercator")
        for row in rows.iterator():
            stored = getattr(row, field)
            for wares in stored["hold"] + (stored["offers"][4] if stored["offers"] else []):
                wares.append(PRICES[wares[0]])
            row.save(update_fields=[field])


def freeze_more(apps: Any, schema_editor: Any) -> None:
    """Ice, and the classes and provinces of Mercator's ports, could not change before."""
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        ice = list(campaign.ports.filter(ice_chance__gt=0).values_list("pk", "ice_chance"))
        facts = (
            dict(campaign.conditions.values_list("port", "facts"))
            if campaign.system == "mercator"
            else {}
        )
        editions = apps.get_model("trade", "Edition").objects.filter(campaign=campaign)
        editions.update(ice=ice, facts=list(facts.items()))
        for call in campaign.calls.all():
            call.shown["beyond"] = [facts[port] for port in call.shown["neighbours"]]
            call.save(update_fields=["shown"])


def mark_upkeep_on_sales(apps: Any, schema_editor: Any) -> None:
    """Only a month's upkeep is now without a subject."""
    entries = apps.get_model("campaign", "PurseEntry").objects
    entries.filter(kind="upkeep", subject=None, act=None).update(subject=0)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_own_worlds"),
        ("ships", "0002_own_worlds"),
        ("trade", "0002_own_worlds"),
    ]

    operations = [
        migrations.RunPython(each)
        for each in (size_charts, fill_ships, price_wares, freeze_more, mark_upkeep_on_sales)
    ]
