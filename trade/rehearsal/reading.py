"""From a file to a script."""

import tomllib
from pathlib import Path

from trade.rehearsal.dragon import DragonScript
from trade.rehearsal.imperium import ImperiumScript
from trade.rehearsal.mercator import MercatorScript
from trade.rehearsal.script import Script, ScriptError, checked

MOST_BYTES = 100_000

SCRIPTS: dict[str, type[Script]] = {
    "dragon": DragonScript,
    "imperium": ImperiumScript,
    "mercator": MercatorScript,
}


def read_script(path: Path) -> Script:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ScriptError(f"A rehearsal can be at most {MOST_BYTES:,} bytes.")
        # Floats stay as they were written, so that 10.000 is not taken for ten.
        fields = tomllib.loads(data.decode("utf-8-sig"), parse_float=lambda written: written)
    except OSError as error:
        raise ScriptError(f"It cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise ScriptError("It is not UTF-8 text, as TOML must be. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise ScriptError(f"It is not valid TOML: {error}.") from error
    shape = SCRIPTS.get(str(fields.get("rules")).strip().lower())
    if shape is None:
        found = f", not “{fields['rules']}”" if "rules" in fields else ""
        raise ScriptError(f"rules: name the rule system, one of {', '.join(SCRIPTS)}{found}.")
    return checked(shape, fields)
