"""`argosy rehearse`: what it prints, and how it exits."""

import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from secrets import randbelow
from typing import Any

from trade.rehearsal.playing import odds, play
from trade.rehearsal.reading import read_script
from trade.rehearsal.script import Script, ScriptError
from trade.rules.contract import WEEK
from trade.rules.dice import purpose_of
from trade.rules.playing import Played


def rehearse(path: Path, *, as_json: bool, only_odds: bool, seed: int | None) -> int:
    try:
        script = read_script(path)
        if only_odds:
            _print_odds(script, as_json)
            return 0
        return _print_voyage(script, as_json, randbelow(10**6) if seed is None else seed)
    except ScriptError as error:
        for line in str(error).splitlines():
            print(f"{path}: {line}", file=sys.stderr)
        return 2


def _print_odds(script: Script, as_json: bool) -> None:
    quote = odds(script)
    if as_json:
        print(json.dumps(asdict(quote)))
        return
    print(f"Chance of loss       {quote.p_lost:>12.2%}")
    print(f"Chance of a profit   {quote.p_gain:>12.2%}")
    print(f"Mean cash            {quote.mean_cash:>12,.2f}")
    print(f"Mean profit          {quote.mean_profit:>12,.2f}")
    print(f"  counting the hulls {quote.mean_profit_with_hulls:>12,.2f}")
    for working in quote.workings:
        factors = "; ".join(f"{label} {value}" for label, value in working.lines)
        print(f"{working.title}: {working.result} ({factors})")
    print(f"Home between day {quote.earliest} and day {quote.latest}")


def _print_voyage(script: Script, as_json: bool, seed: int) -> int:
    played = play(script, seed)
    result = script.result(played)
    if as_json:
        rolls = [{"key": roll["key"], "value": roll["value"]} for roll in played.rolls]
        print(json.dumps(result | {"seed": seed, "log": played.log, "rolls": rolls}))
    else:
        _print_log(played, result, seed)

    used = Counter(map(purpose_of, played.rolls))
    for purpose, listed in script.dice.model_dump().items():
        if spare := listed[used[purpose] :]:
            print(f"dice.{purpose}: {spare} was not needed", file=sys.stderr)
    expected = script.expect.model_dump(exclude_none=True)
    differences = [key for key in expected if expected[key] != result.get(key)]
    for key in differences:
        print(f"expect.{key}: expected {expected[key]}, but got {result.get(key)}", file=sys.stderr)
    return 1 if differences else 0


def _print_log(played: Played, result: dict[str, Any], seed: int) -> None:
    for entry in played.log:
        print(f"Week {entry['day'] // WEEK:>2}  {entry['text']}")
        for line in entry.get("lines", ()):
            print(f"           {line}")
        for label, amount in entry["money"]:
            print(f"         {label:<28}{amount:>+12,}")
    print(f"\n{played.ending['headline']}.")
    for key, value in result.items():
        shown = f"{value:,}" if isinstance(value, int) else value
        print(f"{key.replace('_', ' ').capitalize():<37}{shown:>12}")
    if any("natural" not in roll for roll in played.rolls):
        print(f"\nSome dice were rolled. To roll them the same again: --seed {seed}")
