"""When the GM changes the world, orders that have not sailed are looked at again."""

from django.core.exceptions import ValidationError
from django.db.models import OuterRef, Q, Subquery

from campaign.bulk import Batch
from campaign.encoding import from_json, to_json
from campaign.ids import random_id
from campaign.models import Campaign, Report, User
from campaign.models.characters import characters_in
from campaign.reports import tell
from trade.models import Orders, OrdersVersion
from trade.orders import appraise, keep_version, proposal_of
from trade.stakes import release_partners
from trade.worlds import world_known_on

WORDS = {"workings": None}  # the part of a quote that can change while its figures do not


def review_waiting_orders(
    campaign: Campaign, by: User, which: Q | None = None, batch: Batch | None = None
) -> Batch:
    """Unlawful orders are held, and owners whose odds have changed are told. Lock the campaign."""
    batch, characters = batch or Batch(random_id()), characters_in(campaign)
    world = world_known_on(campaign, campaign.day)
    quotes = OrdersVersion.objects.filter(orders=OuterRef("pk")).order_by("-id").values("quote")
    waiting = campaign.orders.filter(which or Q(), status=Orders.Status.WAITING).prefetch_related(
        "ships__type"
    )
    for orders in waiting.annotate(quoted=Subquery(quotes[:1])):
        owner = orders.character = characters[orders.character_id]
        try:
            quote = appraise(proposal_of(orders), world).quote
        except ValidationError as refusal:
            orders.status, why = Orders.Status.HELD, refusal.messages[0]
            keep_version(orders, by, None, why)
            release_partners(orders, by, "the orders are held")
            text = f"{why} The orders and your money wait until you change, give or cancel them."
            log = [{"day": campaign.day, "text": text, "money": []}]
            tell(batch, owner, campaign.day, Report.Kind.HELD, f"{orders}: held", log=log)
        else:
            if from_json(to_json(quote)) | WORDS != orders.quoted | WORDS:
                keep_version(orders, by, quote, "The odds changed with the world.")
                headline = f"The odds have changed for {orders}, which has not yet sailed"
                tell(batch, owner, campaign.day, Report.Kind.NOTE, headline)
    return batch
