"""Each port's class (M9) and province (M11). House values."""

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
