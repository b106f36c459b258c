"""When the GM changes the world, orders that have not sailed are looked at again."""

from pydantic_core import to_jsonable_python

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.models import Campaign, Report, User
from campaign.reports import tell
from trade.models import Orders
from trade.orders import appraise, keep_version
from trade.worlds import system_of


def review_waiting_orders(campaign: Campaign, by: User) -> Batch:
    """Owners whose odds have changed are told. The campaign must be locked."""
    batch, characters = Batch(random_id()), campaign.characters.in_bulk()
    for orders in campaign.orders.filter(status=Orders.Status.WAITING):
        ship = orders.ships.select_related("type").get()
        ship.owner = characters[orders.character_id]
        quote = appraise(ship, system_of(campaign).orders.model_validate(orders.body)).quote
        if to_jsonable_python(quote) != orders.versions.latest("id").quote:
            orders.earliest, orders.latest = quote.earliest, quote.latest
            keep_version(orders, by, quote, "The odds changed with the world")
            headline = f"The odds have changed for {orders}, which has not yet sailed"
            tell(batch, ship.owner, campaign.day, Report.Kind.NOTE, headline)
    return batch
