"""I11: the ready gazetteer. All of it is house values.

Distance ratings follow ORBIS's sailing days from Ostia, at about four days to the point. Trade
modifiers are set so that standard goods earn a little in summer, hulls and upkeep counted.
"""

from collections.abc import Mapping
from typing import Any

from trade.rules.contract import NewPort
from trade.rules.imperium.areas import STANDINGS, Area
from trade.rules.imperium.terms import Terms

_COLUMNS = "distance trade_modifier roman allied other posture legions patrol_ships"
_AREAS = {
    "Campania": ("0.5", "1.15", ["Puteoli", "Capua", "Neapolis"], [], [], "friendly", 0, 4),
    "Sicilia": ("1.5", "0.55", ["Syracusae", "Lilybaeum", "Panormus"], [], [], "friendly", 0, 7),
    "Sardinia": ("1", "0.8", ["Caralis", "Nora", "Olbia"], [], [], "friendly", 0, 0),
    "Narbonensis": ("2", "0.65", ["Narbo", "Arelate"], ["Massilia"], [], "friendly", 1, 0),
    "Hispania": (
        "2",
        "0.6",
        ["Tarraco", "Carthago Nova"],
        ["Saguntum", "Emporiae"],
        [],
        "friendly",
        2,
        0,
    ),
    "Baetica": ("4", "0.55", ["Corduba", "Hispalis"], ["Gades"], [], "friendly", 1, 0),
    "Mauretania": ("2.5", "0.75", [], ["Iol", "Tingi"], ["Volubilis"], "neutral", 0, 0),
    "Africa": ("1", "0.7", ["Carthago", "Utica", "Hadrumetum"], [], [], "friendly", 1, 0),
    "Tripolitania": ("2", "0.65", [], ["Leptis Magna", "Oea", "Sabratha"], [], "neutral", 0, 0),
    "Cyrenaica": ("2.5", "0.5", ["Cyrene", "Apollonia", "Ptolemais"], [], [], "friendly", 0, 6),
    "Aegyptus": ("3.5", "0.55", [], ["Alexandria", "Pelusium", "Naucratis"], [], "neutral", 0, 0),
    "Judaea": ("4.5", "1.1", [], ["Joppa"], ["Hierosolyma", "Ascalon"], "strained", 0, 0),
    "Syria": ("4.5", "0.55", ["Antiochia", "Seleucia"], ["Tyrus"], ["Palmyra"], "neutral", 2, 0),
    "Cyprus": ("4", "0.45", ["Paphos", "Salamis"], [], [], "friendly", 0, 0),
    "Asia": ("3.5", "0.6", ["Ephesus", "Pergamum"], ["Rhodus"], [], "friendly", 0, 10),
    "Macedonia": (
        "4",
        "0.4",
        ["Thessalonica", "Dyrrhachium", "Philippi"],
        [],
        [],
        "friendly",
        2,
        0,
    ),
    "Achaea": ("2.5", "0.65", ["Corinthus", "Patrae"], ["Athenae", "Sparta"], [], "friendly", 0, 0),
    "Illyricum": ("3.5", "0.9", ["Salona"], ["Issa"], ["Delminium", "Scodra"], "strained", 1, 0),
}


def _area(row: tuple[object, ...]) -> Area:
    given: dict[str, Any] = dict(zip(_COLUMNS.split(), row, strict=True))
    cities = {city: standing for standing in STANDINGS for city in given.pop(standing)}
    return Area.model_validate(given | {"cities": cities})


GAZETTEER = {name: _area(row).model_dump(mode="json") for name, row in _AREAS.items()}

DAYS_A_POINT, FURTHEST = 4, 5  # much further, and next to no ship would arrive


def first_facts(terms: Terms, port: NewPort) -> dict[str, Any]:
    """A friendly ally, rated by its sailing days, with a modifier like those of the ready areas."""
    if port.days == 0:
        return {}
    halves = round(2 * (port.days or 2 * DAYS_A_POINT) / DAYS_A_POINT)
    distance = min(max(halves / 2, 0.5), FURTHEST)
    modifier = 0.45 + 0.35 / distance
    row: tuple[object, ...] = (
        f"{distance:g}",
        f"{modifier:.2f}",
        [],
        [port.name],
        [],
        "friendly",
        0,
        0,
    )
    return _area(row).model_dump(mode="json")


def checked_facts(terms: Terms, facts: Mapping[str, Any], is_home: bool) -> dict[str, Any]:
    return {} if is_home else Area.model_validate(facts).model_dump(mode="json")
