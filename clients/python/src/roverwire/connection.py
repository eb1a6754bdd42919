"""The server's half of the protocol, for one rover."""

import asyncio
import hmac
import logging
from collections.abc import Callable
from typing import cast

from .protocol import LINE_BYTES, ProtocolError, format_line, parse_line
from .rover import Event, Rover

LOGIN_SECONDS = 10.0
UNSENT_BYTES = 1024 * 1024

_log = logging.getLogger("roverwire")


class Connection(asyncio.BufferedProtocol):
    _transport: asyncio.Transport
    _login_timer: asyncio.TimerHandle

    def __init__(self, make_rover: Callable[[], Rover], password: str | None) -> None:
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.rover: Rover | None = None
        self._make_rover = make_rover
        self._password = password
        self._buffer = memoryview(bytearray(LINE_BYTES))
        self._unfinished = b""
        # While lines are being handled, their replies gather here, to leave in one packet.
        self._replies: list[bytes] | None = None
        self._has_hung_up = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._login_timer = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._has_hung_up = True
        self._login_timer.cancel()
        self.closed.set_result(None)
        if self.rover is not None:
            self.rover.on_disconnect()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._has_hung_up:
            return
        *lines, self._unfinished = (self._unfinished + self._buffer[:nbytes]).split(b"\n")
        self._replies = []
        try:
            for line in lines:
                if not self._has_hung_up:
                    self._handle(parse_line(line))
            if len(self._unfinished) >= LINE_BYTES:
                raise ProtocolError(f"a line is over {LINE_BYTES} bytes")
        except ProtocolError as error:
            _log.warning("hanging up on %s: %s", self._transport.get_extra_info("peername"), error)
            self.hang_up()
        except Exception:
            _log.exception("hanging up on a rover whose handler failed")
            self.hang_up()
        self._flush()

    def _handle(self, fields: list[str]) -> None:
        match fields, self.rover:
            case ["event", part, output, text], Rover() as rover:
                rover._hear(Event(part, output, text))
            case ["tick", tick], Rover() as rover if tick.isdecimal():
                rover.on_tick(int(tick))
                self.send(b"step\n")
            case ["shutdown"], _:
                self._has_hung_up = True
                self._transport.close()
            case ["roverlogin", name, login, password], None:
                self._admit(name, login, password)
            case _:
                raise ProtocolError("a line is not one that a rover sends at this point")

    def _admit(self, name: str, login: str, password: str) -> None:
        given = password.encode(errors="replace")
        if self._password is not None and not hmac.compare_digest(given, self._password.encode()):
            raise ProtocolError("the password is wrong")
        self._login_timer.cancel()
        self.rover = self._make_rover()
        self.send(format_line("mindrover-accepted", name))
        self.rover._attach(self, name, login)

    def send(self, line: bytes) -> None:
        if self._has_hung_up:
            return
        if self._replies is None:
            self._write(line)
        else:
            self._replies.append(line)

    def _flush(self) -> None:
        replies, self._replies = self._replies, None
        if replies:
            self._write(b"".join(replies))

    def _write(self, data: bytes) -> None:
        if self._transport.is_closing():
            return
        self._transport.write(data)
        if self._transport.get_write_buffer_size() > UNSENT_BYTES:
            _log.warning("dropping a rover that has left over %d bytes unread", UNSENT_BYTES)
            self._transport.abort()

    def hang_up(self) -> None:
        self.send(format_line("shutdown"))
        self._flush()
        self._has_hung_up = True
        self._transport.close()
