"""Importing places and routes: the files, and then what to make of them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaign.forms.base import DeedForm
from campaign.forms.fields import FractionField, LineField, read_port, reading
from campaign.forms.files import UploadField
from campaign.maps.choosing import distinct_names, plan_of
from campaign.maps.plan import MapPlan
from campaign.maps.proposing import propose
from campaign.maps.sites import Site, positions, size_for
from campaign.maps.ways import Way
from campaign.models import Campaign
from campaign.models.map import FOR_GOOD
from campaign.readers import places, routes
from campaign.readers.columns import Matches
from campaign.readers.maps import MapTables, finder, sort_tables
from campaign.readers.tables import Table
from trade.forms.map import KIND_CHOICES
from trade.worlds import system_of

TABLES = ".csv,.tsv,.txt,.xlsx"


class MapFilesForm(DeedForm):
    places = UploadField(
        accept=TABLES,
        required=False,
        help_text="A row for each, with a name, and latitude and longitude or X and Y if you have "
        "them. Azgaar's burgs and ORBIS's nodes load as they are.",
    )
    routes = UploadField(
        accept=TABLES,
        required=False,
        help_text="From, to and days; perhaps days back, and sea, river or road. A workbook can "
        "hold both tables.",
    )

    def clean(self) -> None:
        files = self.cleaned_data.get("places"), self.cleaned_data.get("routes")
        if not self.errors and not any(files):
            raise ValidationError("Choose a file.")
        if not self.errors:
            self.tables = reading(sort_tables, *files)


class ImportForm(DeedForm):
    mode = forms.ChoiceField(
        choices=[("replace", "Replace the map"), ("add", "Add to the map")],
        widget=forms.RadioSelect,
        label="What to do with them",
    )
    home = LineField(
        max_length=60,
        required=False,
        widget=forms.TextInput(attrs={"list": "ports", "autocomplete": "off"}),
        label="The home port of a new map",
        help_text="Everyone moves there. Blank: the first that is ticked.",
    )
    propose = forms.BooleanField(required=False, label="Propose routes between near places")
    kind = forms.ChoiceField(choices=KIND_CHOICES, label="Proposed routes go by")
    speed = FractionField(
        min_value=Decimal("0.01"),
        max_value=10**6,
        label="Speed",
        help_text="Kilometres a day; or the units of X and Y, or of the distances.",
    )
    span = FractionField(
        min_value=1,
        max_value=10**9,
        required=False,
        label="Your picture's width, in the units of X",
        help_text="Give it, and the places fall where they are in the picture.",
    )

    def __init__(self, campaign: Campaign, tables: MapTables, data: QueryDict) -> None:
        super().__init__(data)
        self.campaign, self.tables, self.ticked = campaign, tables, set(data.getlist("picked"))
        self.place_columns = self._add_columns(
            "place", tables.places, places.SYNONYMS, places.LABELS
        )
        self.route_columns = self._add_columns(
            "route", tables.routes, routes.SYNONYMS, routes.LABELS
        )
        self.sites: list[Site] = []
        self.plan: MapPlan | None = None

    def _add_columns(
        self,
        prefix: str,
        table: Table | None,
        meanings: Mapping[str, Any],
        labels: Mapping[str, str],
    ) -> list[forms.BoundField]:
        if table is None:
            return []
        choices = [(n, header or f"Column {n + 1}") for n, header in enumerate(table.headers)]
        for meaning in meanings:
            self.fields[f"{prefix}_{meaning}"] = forms.TypedChoiceField(
                choices=[("", "None"), *choices],
                coerce=int,
                empty_value=None,
                required=False,
                label=labels.get(meaning, meaning.capitalize()),
            )
        return [self[f"{prefix}_{meaning}"] for meaning in meanings]

    def _matches(self, columns: Sequence[forms.BoundField]) -> Matches:
        given = {each.name.partition("_")[2]: self.cleaned_data.get(each.name) for each in columns}
        return {meaning: place for meaning, place in given.items() if place is not None}

    def clean(self) -> None:
        if self.tables.places:
            matches = self._matches(self.place_columns)
            self.sites = reading(places.read_places, self.tables.places, matches)
        if "all" in self.ticked or (self.is_listed_anew and not self.ticked):
            self.ticked = {str(site.row) for site in self.sites}
        if not self.errors:
            self.plan = reading(self._plan)

    @property
    def listed(self) -> str:
        """Names the list of places, which changes when their columns are matched otherwise."""
        return repr(sorted(self._matches(self.place_columns).items())) if self.sites else ""

    @property
    def is_listed_anew(self) -> bool:
        return bool(self.data.get("listed", self.listed) != self.listed)

    @property
    def is_new_map(self) -> bool:
        return bool(self.cleaned_data.get("mode") == "replace")

    @cached_property
    def on_the_map(self) -> list[Site]:
        fields = "name", "key", "region", "latitude", "longitude", "x", "y"
        rows = self.campaign.ports.filter(is_retired=False).values_list(*fields, "revealed_on")
        return (
            []
            if self.is_new_map
            else [Site._make([0, *row, day == FOR_GOOD, 0]) for *row, day in rows]
        )

    @property
    def takes_x_as_degrees(self) -> bool:
        column = self._matches(self.place_columns).get("longitude")
        places = self.tables.places
        return bool(places and column is not None and places.headers[column].casefold() == "x")

    @property
    def unread(self) -> list[str]:
        """The headers of the columns that nothing is taken from."""
        tables = zip(self.tables, (self.place_columns, self.route_columns), strict=True)
        return [
            header
            for table, columns in tables
            for n, header in enumerate(table.headers if table else ())
            if header and n not in self._matches(columns).values()
        ]

    def _plan(self) -> MapPlan:
        given, campaign = self.cleaned_data, self.campaign
        picked = [site for site in self.sites if str(site.row) in self.ticked]
        if not picked and (self.is_new_map or not self.tables.routes):
            raise ValueError(
                "Tick at least one place." if self.sites else "A new map needs places."
            )
        if len(picked) > (most := system_of(campaign).setting.most_ports):
            raise ValueError(f"Under these rules a map holds at most {most:,} ports. Tick fewer.")
        names = distinct_names(picked)
        self._check_against_the_map(names)
        names |= {site: site.name for site in self.on_the_map}
        is_blank = self.is_new_map and campaign.drawing != "picture"
        self.size = size_for(picked) if is_blank else campaign.drawing_size
        span = float(given["span"]) if given["span"] and not is_blank else None
        ways = self._ways(picked)
        plan = plan_of(positions(picked, self.size, self.on_the_map, span), names, ways)
        if self.is_new_map:
            known = {n: place.name for n, place in enumerate(plan.places) if not place.is_secret}
            if not known:
                raise ValueError("Tick a place that is not secret, to be the home port.")
            try:
                self.home_name = known[
                    read_port(given["home"], known) if given["home"] else min(known)
                ]
            except ValidationError as error:
                raise ValidationError({"home": error}) from error
        return plan

    def _check_against_the_map(self, names: Mapping[Site, str]) -> None:
        """A name that is on the map means that port, which an import does not change."""
        ports = {} if self.is_new_map else {p.name.casefold(): p for p in self.campaign.ports.all()}
        for site, name in names.items():
            port = ports.get(name.casefold())
            if port and (port.is_retired or (site.is_secret and not port.is_secret)):
                standing = "a retired port" if port.is_retired else "a port that players know"
                raise ValueError(
                    f"Row {site.row}: {name} is {standing}. Untick it, or change that on its page."
                )

    def _ways(self, picked: list[Site]) -> list[Way]:
        given, speed = self.cleaned_data, float(self.cleaned_data["speed"])
        proposed = propose(picked, speed, given["kind"]) if given["propose"] else []
        old = {site.name.casefold() for site in self.on_the_map}  # their routes are the GM's own
        proposed = [way for way in proposed if not old >= {end.name.casefold() for end in way[:2]}]
        if self.tables.routes is None:
            return proposed
        matches, find = self._matches(self.route_columns), finder(self.sites, self.on_the_map)
        listed = routes.read_routes(self.tables.routes, matches, find, speed)
        joined = {way[:2] for way in listed}
        return listed + [way for way in proposed if way[:2] not in joined]


def first_answers(campaign: Campaign, tables: MapTables) -> QueryDict:
    """Every column that is known is matched, and every place ticked."""
    answers = QueryDict(mutable=True)
    place_columns = places.match_places(tables.places) if tables.places else {}
    route_columns = routes.match_routes(tables.routes) if tables.routes else {}
    answers.update({f"place_{meaning}": str(n) for meaning, n in place_columns.items()})
    answers.update({f"route_{meaning}": str(n) for meaning, n in route_columns.items()})
    is_fresh = tables.places and not campaign.orders.exists()
    answers.update({"mode": "replace" if is_fresh else "add", "picked": "all"})
    answers.update({"kind": "sea", "speed": str(routes.USUAL_SPEED)})
    if not tables.routes and place_columns.keys() & {"latitude", "x"}:
        answers["propose"] = "on"
    return answers
