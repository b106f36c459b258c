"""What the rehearsal files of every rule system have in common."""

from abc import abstractmethod
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, ValidationError

from campaign.numbers import read_fraction, read_whole
from trade.rules.contract import Plan, World
from trade.rules.playing import Played
from trade.rules.tables import Strict

S = TypeVar("S", bound=Strict)

Whole = Annotated[int, BeforeValidator(lambda value: read_whole(str(value)))]
Percentage = Annotated[Decimal, BeforeValidator(lambda value: read_fraction(str(value), "%"))]
Figure = Annotated[Decimal, BeforeValidator(lambda value: read_fraction(str(value)))]
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class ScriptError(Exception):
    """The file cannot be played. The message names the field."""


class Script(Strict):
    """Each system narrows `dice` and `expect` to the keys that it knows."""

    rules: Annotated[str, AnyCase]
    dice: Strict
    expect: Strict

    @abstractmethod
    def setting(self) -> tuple[World[Any], Plan[Any]]: ...

    @abstractmethod
    def result(self, played: Played) -> dict[str, Any]:
        """The values that `expect` can name."""


def checked(shape: type[S], data: dict[str, Any], *within: str) -> S:
    try:
        return shape.model_validate(data)
    except ValidationError as invalid:
        faults = []
        for error in invalid.errors():
            path = [
                *within,
                *(part for part in error["loc"] if isinstance(part, str) and part != "[key]"),
            ]
            message = _PLAIN.get(error["type"], error["msg"].removeprefix("Value error, "))
            faults.append(f"{'.'.join(path)}: {message}")
        raise ScriptError("\n".join(faults)) from invalid


_PLAIN = {
    "extra_forbidden": "unknown key.",
    "missing": "this key is required.",
    "model_type": "this should be a table, under a [heading].",
}
