"""What the end of a venture does to its owner's register. It is part of disclosure."""

from msgspec import Raw

from campaign.bulk import Batch, Row
from campaign.ledger import book
from campaign.models import Character, PurseEntry
from ships.models import Ship
from ships.upkeep import Upkeep
from trade.underway import AT_SEA, IN_PORT, Underway

HULLS_LOST = "Hulls lost, at cost"
LOST = {"status": Ship.Status.LOST.value}


def enter_in_register(
    batch: Batch, upkeep: Upkeep, owner: Character, venture: Underway, day: int
) -> list[tuple[str, int]]:
    """Gives the lines of the accounts that come of the ships themselves."""
    ending = venture.ending
    assert ending is not None
    brought = kept = hulls = refund = 0
    for fate in ending["fates"]:
        ship = venture.register[fate["ship"]]
        brought, kept = brought + ship.cargo, kept + fate["cargo"]
        if not fate["afloat"]:
            batch.update(Ship, ship.id, {**AT_SEA, "gone_on": None}, {**LOST, "gone_on": day})
            hulls += ship.paid
            refund += upkeep.strike_off(owner, ship.upkeep, ending["day"])
            continue
        was: Row = {**AT_SEA, "returned_on": ship.returned_on}
        now: Row = {**IN_PORT, "returned_on": ending["day"]}
        port = ending["port"] or ship.port
        if (port, fate["cargo"]) != (ship.port, ship.cargo):
            was |= {"port_id": ship.port, "cargo": ship.cargo}
            now |= {"port_id": port, "cargo": fate["cargo"]}
        if "details" in fate and fate["details"] != ship.details:
            was["details"], now["details"] = Raw(ship.details_as_text), fate["details"]
        if ship.upkeep != ship.type.upkeep:
            was["upkeep"], now["upkeep"] = ship.upkeep, ship.type.upkeep
            upkeep.change(owner, ship.upkeep, ship.type.upkeep, day)
        batch.update(Ship, ship.id, was, now)
    if refund:
        memo = f"Upkeep refunded for lost ships: {venture.title}"
        day = max(day, upkeep.last_charged(owner))
        book(batch, owner, day, PurseEntry.Kind.UPKEEP, refund, memo, venture.id)
    lines = [
        ("Cargo from the last voyage", -brought),
        ("Cargo still aboard, at cost", kept),
        (HULLS_LOST, -hulls),
    ]
    return [line for line in lines if line[1]]
