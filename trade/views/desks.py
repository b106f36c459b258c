"""Each rule system's own pages. Its templates are in a folder that is named by its key."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponse

from campaign.access import Request
from campaign.models import Character
from trade.models import Orders
from trade.views import dragon, imperium, mercator


class Desk(NamedTuple):
    holdings: Callable[[Character], dict[str, Any]]  # for the character's home page
    change: Callable[[Request, Orders], HttpResponse]


DESKS = {
    "dragon": Desk(dragon.holdings, dragon.change),
    "imperium": Desk(imperium.holdings, imperium.change),
    "mercator": Desk(mercator.holdings, mercator.change),
}
