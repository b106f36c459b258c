"""The captain's words."""

from typing import NamedTuple


class Words(NamedTuple):
    """Those that differ between a ship and a caravan."""

    ship: str
    sailed: str
    harbour: str
    port: str
    fee: str
    lost: str
    empty: str


AT_SEA = Words(
    "ship",
    "sailed",
    "harbour",
    "port",
    "Pilot's fee",
    "She was lost before she made",
    "an empty hold",
)
BY_ROAD = Words(
    "caravan", "set out", "gate", "town", "Toll", "The caravan was lost short of", "no load"
)


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _rolled(words: Words, roll: int, count: int, carried: int) -> str:
    earlier = f", counting {carried} from before this leg" if carried else ""
    return f"(rolled {roll}, {_counted(count, words.port)} bypassed{earlier})"


def loaded(cargo: int, kept: int) -> str:
    old = f", {kept:,} of it kept from the last voyage" if kept else ""
    return f"We have cargo worth {cargo:,} aboard{old}."


def sailed(words: Words, port: str, bound_for: str) -> str:
    return f"We {words.sailed} from {port} for {bound_for}."


def out_of_time(stop: str) -> str:
    return f"Your time limit leaves no room for {stop}."


def shut_in(words: Words, port: str) -> str:
    return f"The {words.harbour} of {port} is shut, and we must wait inside it."


def shut_out(words: Words, port: str) -> str:
    return f"The {words.harbour} of {port} is shut, and we must wait outside."


def passed_by(port: str) -> str:
    return f"We found {port} shut, and passed it by."


def arrived(words: Words, port: str, roll: int, count: int, carried: int) -> str:
    return f"We made {port} {_rolled(words, roll, count, carried)}."


def arrived_unrolled(words: Words, port: str) -> str:
    return f"We made {port} with {words.empty}."


def lost(words: Words, port: str, roll: int, count: int, carried: int) -> str:
    return f"{words.lost} {port} {_rolled(words, roll, count, carried)}."


def sold(cargo: int, percent: int) -> str:
    return f"I sold our cargo of {cargo:,} at {percent}%."


def refused(percent: int, price: int) -> str:
    return f"I was offered {price:,}, or {percent}%, which misses your margin, and did not sell."


def bought(cargo: int) -> str:
    return f"I bought new cargo for {cargo:,}."


def delayed(weeks: int) -> str:
    return f"Business will keep us here {_counted(weeks, 'week')}."


def kept(cargo: int) -> str:
    return f"Cargo worth {cargo:,} stays aboard."
