"""The rules in force in a campaign, beside those that it began with. All of it is public."""

from functools import cache
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from campaign.models import Campaign
from ships.models import ShipType
from trade.rules.clauses import Clause, clauses_of
from trade.rules.contract import HullType
from trade.rules.systems import SYSTEMS
from trade.rules.tables import Coins, Name, Section, Strict
from trade.worlds import system_of, terms_of

_SHIP = Section("Ship")
_UNMARKED = ("name", "travels", "is_for_sale")


def sections_of(campaign: Campaign) -> list[tuple[str, list[Clause]]]:
    preset = system_of(campaign).presets[campaign.preset]
    clauses = clauses_of(terms_of(campaign), preset.terms, preset.ours)
    return [(title, list(some)) for title, some in groupby(clauses, lambda each: each.section)]


@cache
def ship_sheet(system: str) -> type[Strict]:
    """All the figures of a type of ship in one flat list, as a GM edits them."""
    setting, traits = SYSTEMS[system].setting, SYSTEMS[system].traits.model_fields
    fields: dict[str, Any] = {
        "name": (Name, _SHIP.published("New type", "Name")),
        "price": (Coins, _SHIP.published(1_000, "Price")),
        "upkeep": (Coins, _SHIP.published(0, "Upkeep, a month")),
        **{name: (info.annotation, info) for name, info in traits.items()},
    }
    if len(setting.travels) > 1:
        note = "Water is both sea and river. What goes by road is a caravan."
        ways: Any = Literal.__getitem__(tuple(setting.travels))
        fields["travels"] = (ways, _SHIP.published("water", "Goes by", note))
    for each in setting.classes:
        title = f"What a {each} loses by owning one"
        fields[f"stigma_{each}"] = (
            Annotated[str, Field(max_length=200)],
            _SHIP.published("", title),
        )
    fields["is_for_sale"] = (bool, _SHIP.published(True, "It is for sale"))
    return create_model("ShipSheet", __base__=Strict, **fields)


def sheet_of(system: str, hull: HullType | ShipType) -> Strict:
    figures = {name: getattr(hull, name) for name in HullType.model_fields} | hull.traits
    figures |= {f"stigma_{each}": text for each, text in hull.stigma.items()}
    model = ship_sheet(system)
    return model.model_validate(
        {name: figures[name] for name in figures.keys() & model.model_fields}
    )


def hull_from(system: str, sheet: Strict) -> HullType:
    figures, rules = dict(sheet), SYSTEMS[system]
    return HullType(
        **{name: figures[name] for name in figures.keys() & HullType.model_fields},
        traits={name: int(figures[name]) for name in rules.traits.model_fields},
        stigma={c: text for c in rules.setting.classes if (text := figures[f"stigma_{c}"])},
    )


def ship_clauses(campaign: Campaign, kind: ShipType | None) -> list[Clause]:
    """With no type, those of a new one."""
    system, key = system_of(campaign), campaign.system
    if kind is None:
        return clauses_of(ship_sheet(key)(), None)
    ready = system.presets[campaign.preset].hulls.get(kind.key)
    clauses = clauses_of(sheet_of(key, kind), ready and sheet_of(key, ready))
    published = system.setting.published_figures.get(kind.key, ())
    for clause in clauses:
        is_figure = bool(clause.usual) and clause.name not in _UNMARKED
        clause.is_ours = is_figure and clause.name not in published
    return clauses
