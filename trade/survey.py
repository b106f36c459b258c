"""The truth at a glance, for the GM: where every ship and character is, and what is untold."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.chart import Marker
from campaign.maps.ways import KINDS
from campaign.models import Campaign, Character
from campaign.models.map import port_names
from campaign.whereabouts import WRECKED, Whereabouts, whereabouts_in
from ships.models import Ship
from trade.meeting import why_untold
from trade.models import Encounter, Stake, Venture
from trade.places import describe_spot, names_of_ships
from trade.rules.contract import Ending
from trade.worlds import frozen_worlds, harbours_known_on, system_of


class Abroad(NamedTuple):
    venture: Venture
    doing: str
    cargo: int
    marker: Marker


class Untold(NamedTuple):
    venture: Venture
    character: Character
    why: str


class Placed(NamedTuple):
    character: Character
    place: str
    plan: str
    wrecked: bool


@dataclass
class Survey:
    campaign: Campaign

    @cached_property
    def ports(self) -> dict[int, str]:
        return port_names(self.campaign)

    @cached_property
    def characters(self) -> dict[int, Character]:
        return {each.pk: each for each in self.campaign.characters.select_related("player")}

    @cached_property
    def ventures(self) -> list[Venture]:
        open_ones = self.campaign.ventures.filter(due__isnull=False).select_related("orders")
        return list(open_ones.defer("orders__body").order_by("due", "orders__title"))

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
        ended = self.campaign.ventures.filter(due__isnull=False, ending__isnull=False)
        stakes = Stake.objects.filter(orders__in=ended.values("pk"), settled_on=None)
        for orders, character in stakes.values_list("orders", "character"):
            owed[orders].append(character)
        return owed

    @cached_property
    def in_port(self) -> list[Ship]:
        ships = Ship.objects.filter(owner__in=list(self.characters), status=Ship.Status.IN_PORT)
        return list(ships.select_related("owner", "port"))

    @cached_property
    def abroad(self) -> list[Abroad]:
        """Every venture that has sailed and is not yet told, wrecks included."""
        system = system_of(self.campaign)
        worlds = frozen_worlds(self.campaign, {venture.edition_id for venture in self.ventures})
        found = []
        for venture in self.ventures:
            venture.orders.character = self.characters[venture.orders.character_id]
            ending: Ending | None = venture.ending
            state = system.state.validate_python(venture.state)
            port, bound_for, along, cargo, is_waiting, via, travels = system.sight(
                state, (ending or venture.held or {"day": self.campaign.day})["day"]
            )
            title = venture.orders.title
            marker = Marker(
                title if len(title) <= 20 else venture.orders.character.name,
                [port],
                is_wreck=bool(ending and not ending["port"]),
            )
            doing = f"In {self.ports[port]}"
            if bound_for:
                chart = worlds[venture.edition_id].chart.by(KINDS[travels])
                is_joined = chart.joins(port, bound_for)  # Imperium's fleets need no route
                way = chart.passage(port, bound_for, via).ports if is_joined else [port, bound_for]
                marker = marker._replace(way=way, along=min(along, 0.93))
                doing = f"From {self.ports[port]} for {self.ports[bound_for]}"
            if venture.held:
                doing += ", and held for your decision"
            elif is_waiting:
                doing = f"Waiting for {self.ports[bound_for or port]} to open"
            elif venture.due is not None:
                doing += f"; next due on {self.campaign.date(venture.due)}"
            found.append(Abroad(venture, doing, cargo, marker))
        return found

    @property
    def under_way(self) -> list[Abroad]:
        return [each for each in self.abroad if not each.venture.ending]

    @property
    def markers(self) -> list[Marker]:
        moored = [Marker(ship.name, [ship.port_id]) for ship in self.in_port]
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
        undecided = self.campaign.encounters.filter(is_played=False, is_decided=False)
        live = undecided.filter(orders__venture__ending__isnull=True).exclude(
            orders__status="cancelled"
        )
        return sorted(
            live.select_related("orders__character"), key=lambda each: each.hold["deadline"]
        )

    @property
    def shut(self) -> set[int]:
        harbours = harbours_known_on(self.campaign, self.campaign.day)
        secret = bytes.fromhex(self.campaign.secret)
        return {port for port in self.ports if harbours.is_shut(port, self.campaign.day, secret)}
