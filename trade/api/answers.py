"""What the API gives. All of it is Told."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, BeforeValidator, Field

from campaign.models import Campaign, PurseEntry, Report
from campaign.paging import page_of
from ships.models import Ship
from trade.models import Orders
from trade.orders import Appraisal

T = TypeVar("T")
Id = Annotated[str, BeforeValidator(str), Field(description="Too long for JavaScript's numbers.")]


class Paged(BaseModel, Generic[T]):
    items: list[T]
    next_page: int | None


def paged(
    request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], item: Callable[[Any], T]
) -> dict[str, Any]:
    page = page_of(request, rows)
    return {
        "items": [item(row) for row in page.rows],
        "next_page": page.number + 1 if page.has_more else None,
    }


class Refusal(BaseModel):
    detail: Any


class Day(BaseModel):
    day: int
    date: str

    @classmethod
    def of(cls, campaign: Campaign, day: int) -> "Day":
        return cls(day=day, date=campaign.date(day))


class CampaignOut(BaseModel):
    name: str
    system: str
    coin: str
    today: Day = Field(description="For a character's token, his own date.")
    deadline: datetime | None
    is_over: bool
    character: Id | None = Field(description="Null for a GM's token.")
    revision: int | None = Field(description="For a GM's token: a tick must name it.")


class Named(BaseModel):
    id: Id
    name: str


class CharacterOut(Named):
    home: Id
    purse: int
    today: Day


class ShipTypeOut(Named):
    price: int
    traits: dict[str, int]


class ShipOut(Named):
    type: Id
    status: str = Field(description="port, sea, lost or sold, as far as her owner knows.")
    port: Id
    cargo: int

    @classmethod
    def of(cls, ship: Ship) -> "ShipOut":
        return cls.model_validate(vars(ship) | {"type": ship.type_id, "port": ship.port_id})


class EntryOut(Day):
    kind: str
    amount: int
    balance: int
    memo: str

    @classmethod
    def of_entry(cls, campaign: Campaign, entry: PurseEntry) -> "EntryOut":
        return cls.model_validate(vars(entry) | {"date": campaign.date(entry.day)})


class LogLine(Day):
    text: str
    money: list[tuple[str, int]]
    lines: list[str] = []


class ReportOut(Day):
    id: Id
    kind: str
    headline: str
    log: list[LogLine]
    accounts: list[tuple[str, int]]
    proceeds: int
    orders: Id | None

    @classmethod
    def of_report(cls, campaign: Campaign, report: Report) -> "ReportOut":
        log = [entry | {"date": campaign.date(entry["day"])} for entry in report.log]
        more = {"date": campaign.date(report.day), "log": log, "orders": report.subject}
        return cls.model_validate(vars(report) | more)


class QuoteOut(BaseModel):
    summary: str
    outlay: int
    p_lost: float
    p_gain: float
    mean_profit: float
    mean_profit_with_hulls: float
    earliest: Day
    latest: Day
    exact: bool

    @classmethod
    def of(cls, campaign: Campaign, appraisal: Appraisal) -> "QuoteOut":
        quote = appraisal.quote
        days = {name: Day.of(campaign, getattr(quote, name)) for name in ("earliest", "latest")}
        return cls.model_validate(vars(quote) | appraisal._asdict() | days)


class OrdersOut(Day):
    id: Id
    title: str
    summary: str
    status: str = Field(description="draft, waiting, held, sailed or cancelled.")
    outlay: int
    repeats: int
    stamp: str = Field(description="Give this as `replacing`, to change them.")

    @classmethod
    def of_orders(cls, campaign: Campaign, orders: Orders) -> "OrdersOut":
        return cls.model_validate(
            vars(orders) | {"date": campaign.date(orders.day), "stamp": orders.stamp}
        )


class TickOut(BaseModel):
    start: Day
    today: Day
    revision: int
    reports: int
