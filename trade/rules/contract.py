"""All that passes between the engine and a rule system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    NotRequired,
    Protocol,
    TypedDict,
    TypeVar,
)

from pydantic import Field, TypeAdapter

from campaign.calendars.ready import CALENDARS
from campaign.calendars.reckoning import Reckoning
from campaign.maps.plan import MOST_PLACES
from campaign.maps.ways import Travels
from trade.rules.chart import Chart
from trade.rules.dice import Dice, Label, numbered
from trade.rules.harbours import Harbours
from trade.rules.quote import Quote
from trade.rules.tables import Coins, Name, Strict

WEEK = 7


TermsT = TypeVar("TermsT", bound=Strict)
OrdersT = TypeVar("OrdersT", bound=Strict)
StateT = TypeVar("StateT")


def copier(state: type[Any]) -> Callable[[Any], Any]:
    """For a dataclass. `copy.copy` takes several times as long, and a day's rules begin with it."""
    values_of = attrgetter(*(each.name for each in fields(state)))
    return lambda original: state(*values_of(original))


class RuleError(Exception):
    """Orders break a rule. `field` names the part of them at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class HullType(Strict):
    name: Name
    price: Coins
    upkeep: Coins = 0  # for each month
    # What owning one costs, by social class.
    stigma: dict[Name, Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]] = {}
    traits: dict[str, int] = {}
    travels: Travels = "water"
    is_for_sale: bool = True


@dataclass(frozen=True)
class Setting:
    """How a new campaign of a rule system begins."""

    note: str
    world: str
    calendar: str
    starting_purse: int
    turn: Literal["week", "month"] = "week"
    effects: Sequence[str] = ()  # the fields of a Ruling that it heeds, beyond money and delay
    live_terms: Sequence[str] = ()  # those that only say what the GM wants to be asked
    most_ports: int = MOST_PLACES
    published_figures: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by type of ship
    fateful: frozenset[str] = frozenset()  # the purposes of the dice that can lose a ship
    die_label: Label = numbered
    has_ice: bool = False
    has_one_home: bool = False
    travels: Sequence[Travels] = ("water",)  # the ways that its types of ship may go
    classes: Sequence[str] = ()
    conditions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by port's name


@dataclass(frozen=True)
class Preset(Generic[TermsT]):
    """Tables and ship types for a campaign to copy."""

    name: str
    note: str
    terms: TermsT
    hulls: Mapping[str, HullType]
    ours: Sequence[str] = ()  # terms that are published, but that this has replaced


@dataclass(frozen=True)
class World(Generic[TermsT]):
    """A venture's terms and chart are frozen when it sails. The rest is as it stands today."""

    terms: TermsT
    chart: Chart
    harbours: Harbours = field(default_factory=Harbours)
    reckoning: Reckoning = CALENDARS["julian"].reckoning
    conditions: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)  # public, by port
    hull_types: Mapping[int, HullType] = field(default_factory=dict)


class Hull(NamedTuple):
    id: int
    name: str
    price: int
    traits: Mapping[str, int]
    cargo: int  # the value of what she has kept aboard
    details: Mapping[str, Any] = {}  # her crew and state, in the system's own shape
    travels: str = "water"


class Owner(NamedTuple):
    home: int = 0
    details: Mapping[str, Any] = {}  # in the system's own shape
    aboard: int | None = None


@dataclass(frozen=True)
class Plan(Generic[OrdersT]):
    """Orders, with the ships that are to follow them, from where and when."""

    orders: OrdersT
    hulls: Sequence[Hull]
    home: int
    day: int
    # These two are for `check` alone.
    owner: Owner = field(default_factory=Owner)
    is_shared: bool = False


class Entry(TypedDict):
    """A line of the log, with each sum that it moves into or out of the chest."""

    day: int
    text: str
    money: list[tuple[str, int]]
    lines: NotRequired[list[str]]  # details, such as each ship's roll


class Lot(NamedTuple):
    """A cargo that has left the venture's hands."""

    ship: int | None  # None if she was hired
    cost: int
    fate: Literal["sold", "lost", "kept", "ruled"]
    price: int = 0


class Fate(TypedDict):
    ship: int
    afloat: bool
    cargo: int
    details: NotRequired[dict[str, Any]]


class Ending(TypedDict):
    day: int
    port: int | None  # None if nothing comes home
    news_day: int  # the first day on which anyone ashore can know
    headline: str
    tells_log: bool
    fates: list[Fate]


class Hold(TypedDict):
    """The venture stops on `day` until the GM decides, which he must before `deadline`."""

    key: str
    day: int
    deadline: int
    title: str
    text: str
    facts: list[str]


class Prompt(NamedTuple):
    """An owner aboard is shown this, and may answer up to `last_day`."""

    port: int
    last_day: int
    shown: Strict
    unattended: Mapping[str, Any]  # the answer, if he is not aboard to give one


class Step(NamedTuple, Generic[StateT]):
    """What a venture did on one day."""

    state: StateT
    entries: Sequence[Entry]
    due: int  # the day on which it next acts, or on which news of its ending is due
    lots: Sequence[Lot] = ()
    ending: Ending | None = None
    hold: Hold | None = None
    prompt: Prompt | None = None


class Sighting(NamedTuple):
    """Where a venture is: lying in `port`, or some way `along` from there."""

    port: int
    bound_for: int | None
    along: float
    cargo: int
    is_waiting: bool = False  # for a port to open
    via: int | None = None
    travels: str = "water"


class Ruling(NamedTuple):
    """A result that the GM enters by hand."""

    text: str
    money: int = 0
    cargo: int | None = None
    delay: int = 0
    outcome: Literal["sails on", "returned", "lost", "captured"] = "sails on"
    tons_lost: int = 0
    damage: int = 0
    ransom: int = 0
    divert: int | None = None  # the port that she makes for next

    @property
    def booked(self) -> list[tuple[str, int]]:
        label = "Gained on the way" if self.money > 0 else "Paid on the way"
        return [line for line in [(label, self.money), ("Ransom", -self.ransom)] if line[1]]


class NewPort(NamedTuple):
    name: str
    region: str
    days: float | None  # by water from the usual home port, which is itself at 0


class Summary(NamedTuple):
    title: str
    text: str


class Quoter(Protocol[TermsT, OrdersT]):
    def __call__(self, world: World[TermsT], plan: Plan[OrdersT], *, hurry: bool = True) -> Quote:
        """In a hurry, odds that would take long to work out exactly may be estimated."""


@dataclass(frozen=True)
class RuleSystem(Generic[TermsT, OrdersT, StateT]):
    """A rule system is its data's shapes and a few pure functions."""

    name: str
    setting: Setting
    terms: type[TermsT]
    orders: type[OrdersT]
    state: TypeAdapter[StateT]
    presets: Mapping[str, Preset[TermsT]]

    # Refuse orders with a RuleError, or give what they take from the purse.
    check: Callable[[World[TermsT], Plan[OrdersT]], int]
    describe: Callable[[World[TermsT], Plan[OrdersT]], Summary]
    quote: Quoter[TermsT, OrdersT]
    begin: Callable[[World[TermsT], Plan[OrdersT], Dice], Step[StateT]]
    # Play the day that the last step named as due.
    advance: Callable[[World[TermsT], StateT, int, Dice], Step[StateT]]
    # Apply a ruling on a day, given the day that was due.
    overrule: Callable[[World[TermsT], StateT, Ruling, int, int, Dice], Step[StateT]]
    sight: Callable[[StateT, int], Sighting]
    # The key and sides of the next roll that decides the venture's fortune.
    next_roll: Callable[[StateT], tuple[str, int]]
    # The figures of a type of ship, and a sentence on them for the shipyard.
    traits: type[Strict]
    hull_note: Callable[[HullType], str]
    # A few likely orders for a ship from a port, by which a GM can judge a change of the rules.
    samples: Callable[[World[TermsT], Hull, int, int], Iterable[tuple[str, Plan[OrdersT]]]]
    # The ports that stored orders name, by which voyages are grouped into routes.
    calls: Callable[[Mapping[str, Any]], Sequence[int]]
    # Orders as they must be to be given again.
    again: Callable[[Plan[OrdersT]], OrdersT] | None = None
    # The public facts of a port that the GM adds, and those of them that he picks from lists.
    first_facts: Callable[[TermsT, NewPort], Mapping[str, Any]] | None = None
    fact_choices: Callable[[TermsT], Mapping[str, Sequence[str]]] | None = None
    # Those from a file, less what is dated; the flag is for the home port. Raises a ValueError.
    checked_facts: Callable[[TermsT, Mapping[str, Any], bool], dict[str, Any]] | None = None
    # What the yard gives for a ship on a day, given the last day on which she traded.
    sale_price: Callable[[World[TermsT], Hull, int, int | None], int] | None = None
    # Carry out an owner's answer to a prompt.
    choose: Callable[[World[TermsT], StateT, Mapping[str, Any], int, Dice], Step[StateT]] | None = (
        None
    )
    # Go on from a hold, by the GM's ruling or, with none, by the house rule.
    resume: Callable[[World[TermsT], StateT, Ruling | None, int, Dice], Step[StateT]] | None = None


AnySystem = RuleSystem[Any, Any, Any]
