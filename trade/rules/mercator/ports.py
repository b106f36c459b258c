"""Each port's class (M9) and province (M11). House values."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args
from zlib import crc32

from trade.rules.contract import NewPort
from trade.rules.mercator.terms import PortClass, Terms

_PORTS = {
    "major": {
        "Ostia": "Italia",
        "Puteoli": "Italia",
        "Arelate": "Narbonensis",
        "Gades": "Baetica",
        "Carthago": "Africa",
        "Alexandria": "Aegyptus",
        "Seleucia Pieria": "Syria",
        "Ephesus": "Asia",
        "Corinthus": "Achaea",
    },
    "medium": {
        "Brundisium": "Italia",
        "Aquileia": "Italia",
        "Syracusae": "Sicilia",
        "Massilia": "Narbonensis",
        "Narbo": "Narbonensis",
        "Tarraco": "Tarraconensis",
        "Carthago Nova": "Tarraconensis",
        "Leptis Magna": "Africa",
        "Caesarea Maritima": "Judaea",
        "Tyrus": "Syria",
        "Rhodus": "Asia",
        "Byzantium": "Thracia",
        "Thessalonica": "Macedonia",
        "Athenae": "Achaea",
    },
    "minor": {
        "Caralis": "Sardinia",
        "Tingi": "Mauretania",
        "Iol Caesarea": "Mauretania",
        "Apollonia": "Cyrenaica",
        "Paphos": "Cyprus",
        "Myra": "Asia",
        "Salona": "Dalmatia",
    },
}

PORTS = {
    name: {"class": size, "province": province}
    for size, ports in _PORTS.items()
    for name, province in ports.items()
}


def fact_choices(terms: Terms) -> dict[str, Sequence[str]]:
    return {"class": get_args(PortClass), "province": [each.province for each in terms.provinces]}


def first_facts(terms: Terms, port: NewPort) -> dict[str, str]:
    """A region that is no province of the table's borrows the market of one that is."""
    provinces = fact_choices(terms)["province"]
    borrowed = provinces[crc32((port.region or port.name).encode()) % len(provinces)]
    return {
        "class": "major" if port.days == 0 else "medium",
        "province": port.region if port.region in provinces else borrowed,
    }


def checked_facts(terms: Terms, facts: Mapping[str, Any], is_home: bool) -> dict[str, Any]:
    choices = fact_choices(terms)
    if facts.keys() != choices.keys() or any(facts[name] not in choices[name] for name in choices):
        raise ValueError(facts)
    return dict(facts)
