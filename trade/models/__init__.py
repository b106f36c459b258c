from trade.models.told import Call, Commission, Orders, OrdersVersion, ShipOffer, Stake, StakeOffer
from trade.models.truth import Cargo, Edition, Encounter, LogPage, Override, Venture

__all__ = [
    "Call",
    "Cargo",
    "Commission",
    "Edition",
    "Encounter",
    "LogPage",
    "Orders",
    "OrdersVersion",
    "Override",
    "ShipOffer",
    "Stake",
    "StakeOffer",
    "Venture",
]
