"""Pins, and how the values of each type are spelled."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypedDict, TypeVar

T = TypeVar("T")


class Contact(TypedDict):
    """One thing that a sensor sees, in the frame of the rover that sees it."""

    id: int
    team: int
    kind: str
    relation: str
    distance: float
    bearing: float
    elevation: float
    velocity: list[float]


# `None` is a bare event.
Value = float | bool | str | list[Contact] | None


def spell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"a number must be finite, not {value}")
    return json.dumps(value) if isinstance(value, bool | list) else str(value)


def _parse_any(text: str) -> Value:
    """Lines carry no types, so text that spells a number or a flag is taken for one."""
    if text in ("", "true", "false"):
        return text == "true" if text else None
    try:
        number = float(text)
    except ValueError:
        return text
    return number if math.isfinite(number) else text


Parser = Callable[[str], T]

NUMBER: Parser[float] = float
BOOL: Parser[bool] = "true".__eq__
TEXT: Parser[str] = str
CONTACTS: Parser[list[Contact]] = json.loads
TRIGGER: Parser[bool] = "false".__ne__
ANY: Parser[Value] = _parse_any


@dataclass(frozen=True)
class Pin(Generic[T]):
    """`part` is the part's name on the rover, or a path such as `chip/part`."""

    part: str
    name: str
    parse: Parser[T]


class Input(Pin[T]):
    """What a server can write."""


class Output(Pin[T]):
    """What a server hears, if it is wired to the socket's `send`."""


class Duplex(Input[T], Output[T]):
    """An input and an output that share a name."""
