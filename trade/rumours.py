"""The GM tells an owner of his voyage before its time, truly or not."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked, record
from campaign.models import Act, Report, User
from campaign.reports import tell
from trade.models import Venture
from trade.resolver import Resolver
from trade.standing import conclude


def plant_rumour(venture: Venture, by: User, text: str, once: int) -> None:
    """It reaches her owner on his own date, and changes nothing that is true."""
    campaign, orders = venture.campaign, venture.orders
    with locked(campaign):
        if not Act.objects.filter(pk=once).exists():
            owner, batch = campaign.characters.get(pk=orders.character_id), Batch(once)
            log = [{"day": owner.today, "text": text, "money": []}]
            tell(batch, owner, owner.today, Report.Kind.RUMOUR, f"A rumour of {orders}", log=log)
            record(campaign, by, f"Gave {owner} a rumour of {orders}: {text}", batch)


def tell_owner_now(venture: Venture, by: User, once: int) -> None:
    """Her result if she has one, wherever he is; and otherwise her log up to his own date."""
    campaign = venture.campaign
    with locked(campaign):
        if Act.objects.filter(pk=once).exists():
            return
        owner = campaign.characters.get(pk=venture.orders.character_id)
        if not venture.orders.stakes.filter(character=owner, settled_on=None).exists():
            raise ValidationError(f"{owner} knows already.")
        resolver = Resolver(campaign, named=[venture.pk], batch=Batch(once))
        resolver.disclosure.tell_so_far(resolver.ventures[0])
        conclude(resolver, by, f"Told {owner} of {venture.orders}")
