"""One connected rover, as the program that drives it sees it."""

from typing import NamedTuple, Protocol, TypeVar

from .pins import Input, Output, spell
from .protocol import format_line

T = TypeVar("T")


class Event(NamedTuple):
    """What one wire into `send` carried. `text` is empty for a bare event."""

    part: str
    output: str
    text: str

    def is_from(self, pin: Output[T]) -> bool:
        return self.part == pin.part and self.output == pin.name


class Link(Protocol):
    def send(self, line: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Rover:
    """A server makes one for each connection. Override the `on_` methods, which must not block."""

    name: str
    login: str
    _link: Link
    _latest: dict[tuple[str, str], str]

    def on_connect(self) -> None:
        """The login has been accepted."""

    def on_event(self, event: Event) -> None:
        """A wire into `send` has fired."""

    def on_tick(self, tick: int) -> None:
        """In lockstep only: all of this tick's events have come, and the match waits until this returns."""

    def on_disconnect(self) -> None:
        """The connection is over, for whatever reason."""

    def __getitem__(self, pin: Output[T]) -> T:
        """The latest value from an output. Raises `KeyError` if none has come."""
        return pin.parse(self._latest[pin.part, pin.name])

    def __contains__(self, pin: Output[T]) -> bool:
        return (pin.part, pin.name) in self._latest

    def write(self, pin: Input[T], value: T) -> None:
        """Writes an input in the rover's next tick, over any wire."""
        self._link.send(format_line("event", pin.part, pin.name, spell(value)))

    def trigger(self, pin: Input[T]) -> None:
        """Sends an input a bare event."""
        self._link.send(format_line("event", pin.part, pin.name, ""))

    def shutdown(self) -> None:
        """Hangs up, after sending what has been written."""
        self._link.hang_up()

    def _attach(self, link: Link, name: str, login: str) -> None:
        self._link, self.name, self.login, self._latest = link, name, login, {}
        self.on_connect()

    def _hear(self, event: Event) -> None:
        self._latest[event.part, event.output] = event.text
        self.on_event(event)
