from trade.models.told import Commission, Orders, OrdersVersion, Stake
from trade.models.truth import Cargo, Edition, LogPage, Override, Venture

__all__ = [
    "Cargo",
    "Commission",
    "Edition",
    "LogPage",
    "Orders",
    "OrdersVersion",
    "Override",
    "Stake",
    "Venture",
]
