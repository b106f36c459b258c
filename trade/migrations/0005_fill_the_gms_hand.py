"""What the history, the chart of fortunes and diverted fleets need of older campaigns."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def index_history(apps: Any, schema_editor: Any) -> None:
    its_orders = apps.get_model("trade", "Orders").objects.filter(pk=OuterRef("orders"))
    versions = apps.get_model("trade", "OrdersVersion").objects
    versions.update(campaign=Subquery(its_orders.values("campaign")))
    acts = apps.get_model("campaign", "Act").objects
    dice = apps.get_model("trade", "Override").objects
    acts.filter(pk__in=dice.values("act"), kind="").update(kind="roll")


def date_lost_and_sold_ships(apps: Any, schema_editor: Any) -> None:
    ships = apps.get_model("ships", "Ship").objects
    entries = apps.get_model("campaign", "PurseEntry").objects
    sale = entries.filter(character=OuterRef("owner"), kind="sale", subject=OuterRef("pk"))
    ships.filter(status="sold").update(gone_on=Subquery(sale.values("day")[:1]))
    stakes = apps.get_model("trade", "Stake").objects.exclude(settled_on=None)
    hers = stakes.filter(character=OuterRef("owner"), orders__commissions__ship=OuterRef("pk"))
    last = hers.order_by("-settled_on").values("settled_on")[:1]
    ships.filter(status="lost").update(gone_on=Subquery(last))


def name_fleets_goods(apps: Any, schema_editor: Any) -> None:
    ventures = apps.get_model("trade", "Venture").objects
    fleets = list(ventures.filter(campaign__system="imperium").select_related("orders"))
    for fleet in fleets:
        fleet.state["goods"] = fleet.orders.body["goods"]
    ventures.bulk_update(fleets, ["state"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_drop_letter_report"), ("trade", "0004_the_gms_hand")]

    operations = [
        migrations.RunPython(each)
        for each in (index_history, date_lost_and_sold_ships, name_fleets_goods)
    ]
