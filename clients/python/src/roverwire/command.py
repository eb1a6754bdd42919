"""A server as a whole program."""

import argparse
import asyncio
import contextlib
import os
import sys
from collections.abc import Awaitable, Callable

from .protocol import USUAL_PORT
from .rover import Rover
from .server import LOOPBACK, Server


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a whole number from 0 to 65535, not {text!r}")
    return int(text)


def argument_parser(description: str | None = None) -> argparse.ArgumentParser:
    """The flags that `serve` reads, for a program to add its own to."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--host", default=LOOPBACK, help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=USUAL_PORT, help="0 picks a free one (default: %(default)s)")
    parser.add_argument("--once", action="store_true", help="stop when the last rover has gone")
    return parser


def serve(
    make_rover: Callable[[], Rover],
    flags: argparse.Namespace | None = None,
    alongside: Callable[[Server], Awaitable[None]] | None = None,
) -> None:
    """Serves until interrupted, or until `alongside` returns.

    If ROVERWIRE_NET_PASSWORD is set, rovers must give that password.
    """
    flags = flags or argument_parser().parse_args()
    server = Server(make_rover, host=flags.host, port=flags.port, password=os.environ.get("ROVERWIRE_NET_PASSWORD"))
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_run(server, flags.once, alongside))


async def _run(server: Server, once: bool, alongside: Callable[[Server], Awaitable[None]] | None) -> None:
    async with contextlib.AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(server)
        except OSError as error:
            sys.exit(f"can't listen on {server.host}:{server.port}: {error}")
        print(f"listening on {server.host}:{server.port}", flush=True)
        ends = [asyncio.ensure_future(server.until_empty() if once else asyncio.Future[None]())]
        if alongside is not None:
            ends.append(asyncio.ensure_future(alongside(server)))
        ended, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
