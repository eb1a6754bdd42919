"""Listens for rovers."""

import asyncio
from collections.abc import Callable
from typing import Self

from .connection import Connection
from .protocol import USUAL_PORT
from .rover import Rover

LOOPBACK = "127.0.0.1"
# A whole swarm may call in one tick.
_BACKLOG = 1024
_GOODBYE_SECONDS = 1.0


class Server:
    """Serves any number of rovers, inside `async with`.

    `make_rover` is called for each, and is usually a subclass of `Rover`. Port 0 picks a free port.
    With no `password`, any is accepted.
    """

    _listener: asyncio.Server

    def __init__(
        self,
        make_rover: Callable[[], Rover],
        *,
        host: str = LOOPBACK,
        port: int = USUAL_PORT,
        password: str | None = None,
    ) -> None:
        self.host = host
        self.port = port
        self._make_rover = make_rover
        self._password = password
        self._connections: set[Connection] = set()
        self._emptied = asyncio.Event()

    @property
    def rovers(self) -> list[Rover]:
        """Those that are logged in now."""
        return [connection.rover for connection in self._connections if connection.rover is not None]

    async def until_empty(self) -> None:
        """Returns once some rover has come, and all have gone."""
        await self._emptied.wait()
        self._emptied.clear()

    async def __aenter__(self) -> Self:
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(self._connect, self.host, self.port, backlog=_BACKLOG)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        # A connection that has only just been accepted gets its transport in the loop's next turn.
        await asyncio.sleep(0)
        for connection in list(self._connections):
            connection.hang_up()
        if self._connections:
            await asyncio.wait([connection.closed for connection in self._connections], timeout=_GOODBYE_SECONDS)

    def _connect(self) -> Connection:
        connection = Connection(self._make_rover, self._password)
        self._connections.add(connection)
        connection.closed.add_done_callback(lambda _: self._forget(connection))
        return connection

    def _forget(self, connection: Connection) -> None:
        self._connections.remove(connection)
        if connection.rover is not None and not self.rovers:
            self._emptied.set()
