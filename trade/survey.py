"""The truth at a glance, for the GM: where every ship and character is, and what is untold."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.addresses import url
from campaign.chart import Marker
from campaign.maps.ways import KINDS
from campaign.models import Campaign, Character
from campaign.models.characters import with_players
from campaign.models.map import FOR_GOOD, port_names
from campaign.prepared import prepared
from campaign.whereabouts import WRECKED, Whereabouts, whereabouts_in
from ships.models import Ship
from trade.meeting import why_untold
from trade.models import Encounter, Stake, Venture
from trade.places import describe_spot, names_of_ships
from trade.rules.contract import Ending, Hold
from trade.worlds import frozen_worlds, harbours_known_on, system_of


class Open(NamedTuple):
    """A venture that has sailed and is not yet told, wrecks included."""

    pk: int
    campaign: int
    title: str
    owner: str
    edition: int
    chest: int
    ending: Ending | None
    held: Hold | None
    due: int
    state: str

    def get_absolute_url(self) -> str:
        return url("venture", self.campaign, self.pk)


class Abroad(NamedTuple):
    venture: Open
    doing: str
    cargo: int
    marker: Marker


class Untold(NamedTuple):
    venture: Open
    character: Character
    why: str


class Placed(NamedTuple):
    character: Character
    place: str
    plan: str
    wrecked: bool


@prepared
def _open(campaign: Campaign) -> QuerySet[Venture, tuple[Any, ...]]:
    ventures = Venture.objects.filter(campaign=campaign, due__isnull=False)
    about = "pk", "campaign", "orders__title", "orders__character__name", "edition"
    now = "chest", "ending", "held", "due", Cast("state", TextField())
    return ventures.order_by("due", "orders__title").values_list(*about, *now)


@prepared
def _unsettled(ventures: list[int]) -> QuerySet[Stake, tuple[int, int]]:
    stakes = Stake.objects.filter(orders__in=ventures, settled_on=None)
    return stakes.values_list("orders", "character")


@prepared
def _moored(campaign: Campaign) -> QuerySet[Ship, tuple[Any, ...]]:
    ships = Ship.objects.filter(owner__campaign=campaign, status=Ship.Status.IN_PORT)
    return ships.values_list("name", "port", "owner__name")


@prepared
def _undecided(campaign: Campaign) -> QuerySet[Encounter]:
    undecided = Encounter.objects.filter(campaign=campaign, is_played=False, is_decided=False)
    live = undecided.filter(orders__venture__ending__isnull=True)
    return live.exclude(orders__status="cancelled")


@dataclass
class Survey:
    campaign: Campaign

    @cached_property
    def ports(self) -> dict[int, str]:
        return port_names(self.campaign, FOR_GOOD)

    @cached_property
    def characters(self) -> dict[int, Character]:
        return {each.pk: each for each in with_players(self.campaign)}

    @cached_property
    def ventures(self) -> list[Open]:
        return [*map(Open._make, _open(self.campaign))]

    @cached_property
    def whereabouts(self) -> dict[int, Whereabouts]:
        earlier = [(pk, character.today) for pk, character in self.characters.items()]
        for venture in self.ventures:
            if venture.ending:
                earlier += [(pk, venture.ending["news_day"]) for pk in self._owed[venture.pk]]
        return whereabouts_in(self.characters, self.campaign.day, earlier)

    @cached_property
    def _owed(self) -> dict[int, list[int]]:
        """The characters who have yet to hear of each venture that has ended."""
        owed = defaultdict(list)
        for orders, character in _unsettled([each.pk for each in self.ventures if each.ending]):
            owed[orders].append(character)
        return owed

    @cached_property
    def in_port(self) -> list[tuple[Any, ...]]:
        """Each ship's name, port and owner."""
        return _moored(self.campaign)

    def doing(self, venture: int) -> str:
        sighted = self._sighted([each for each in self.ventures if each.pk == venture])
        return sighted[0].doing if sighted else ""

    @cached_property
    def abroad(self) -> list[Abroad]:
        return self._sighted(self.ventures)

    def _sighted(self, ventures: list[Open]) -> list[Abroad]:
        system = system_of(self.campaign)
        worlds = frozen_worlds(self.campaign, {venture.edition for venture in ventures})
        found = []
        for venture in ventures:
            ending, state = venture.ending, system.state.validate_json(venture.state)
            day = stop["day"] if (stop := ending or venture.held) else self.campaign.day
            port, bound_for, along, cargo, is_waiting, via, travels = system.sight(state, day)
            marker = Marker(
                venture.title if len(venture.title) <= 20 else venture.owner,
                [port],
                is_wreck=bool(ending and not ending["port"]),
            )
            doing = f"In {self.ports[port]}"
            if bound_for:
                chart = worlds[venture.edition].chart.by(KINDS[travels])
                is_joined = chart.joins(port, bound_for)  # Imperium's fleets need no route
                way = chart.passage(port, bound_for, via).ports if is_joined else [port, bound_for]
                marker = marker._replace(way=way, along=min(along, 0.93))
                doing = f"From {self.ports[port]} for {self.ports[bound_for]}"
            if venture.held:
                doing += ", and held for your decision"
            elif is_waiting:
                doing = f"Waiting for {self.ports[bound_for or port]} to open"
            else:
                doing += f"; next due on {self.campaign.date(venture.due)}"
            found.append(Abroad(venture, doing, cargo, marker))
        return found

    @property
    def under_way(self) -> list[Abroad]:
        return [each for each in self.abroad if not each.venture.ending]

    @property
    def markers(self) -> list[Marker]:
        moored = [Marker(name, [port]) for name, port, _ in self.in_port]
        return moored + [each.marker for each in self.abroad]

    @cached_property
    def untold(self) -> list[Untold]:
        return [
            Untold(
                venture,
                character,
                why_untold(character, venture.ending, self.whereabouts[character.pk], self.ports),
            )
            for venture in self.ventures
            if venture.ending
            for character in map(self.characters.__getitem__, self._owed[venture.pk])
        ]

    @cached_property
    def placed(self) -> list[Placed]:
        """Each character on his own date, and the next move that is planned for him."""
        stays = {
            pk: [spot for _, spot in self.whereabouts[pk].from_day(character.today)][:2]
            for pk, character in self.characters.items()
        }
        ships = names_of_ships([spot for spots in stays.values() for spot in spots])
        return [
            Placed(
                self.characters[pk],
                describe_spot(now, self.ports, ships),
                "".join(
                    f"{describe_spot(spot, self.ports, ships)} from {self.campaign.date(spot.day)}"
                    for spot in later
                ),
                now.note == WRECKED,
            )
            for pk, (now, *later) in stays.items()
        ]

    @cached_property
    def encounters(self) -> list[Encounter]:
        return sorted(_undecided(self.campaign), key=lambda each: each.hold["deadline"])

    @property
    def shut(self) -> set[int]:
        harbours = harbours_known_on(self.campaign, self.campaign.day)
        secret = bytes.fromhex(self.campaign.secret)
        return {port for port in self.ports if harbours.is_shut(port, self.campaign.day, secret)}
