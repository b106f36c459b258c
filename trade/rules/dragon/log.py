"""The captain's words."""


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _rolled(roll: int, count: int, carried: int) -> str:
    earlier = f", counting {carried} from before this leg" if carried else ""
    return f"(rolled {roll}, {_counted(count, 'port')} bypassed{earlier})"


def loaded(cargo: int, kept: int) -> str:
    old = f", {kept:,} of it kept from the last voyage" if kept else ""
    return f"We have cargo worth {cargo:,} aboard{old}."


def sailed(port: str, bound_for: str) -> str:
    return f"We sailed from {port} for {bound_for}."


def out_of_time(stop: str) -> str:
    return f"Your time limit leaves no room for {stop}."


def shut_in(port: str) -> str:
    return f"The harbour of {port} is shut, and we must wait inside it."


def shut_out(port: str) -> str:
    return f"The harbour of {port} is shut, and we must wait outside."


def passed_by(port: str) -> str:
    return f"We found {port} shut, and passed it by."


def arrived(port: str, roll: int, count: int, carried: int) -> str:
    return f"We made {port} {_rolled(roll, count, carried)}."


def arrived_unrolled(port: str) -> str:
    return f"We made {port} with an empty hold."


def lost(port: str, roll: int, count: int, carried: int) -> str:
    return f"She was lost before she made {port} {_rolled(roll, count, carried)}."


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
