"""Drives the stock rover `remote` from a Unix terminal: W, A, S and D steer, X stops, space fires and Q quits."""

import asyncio
import contextlib
import os
import sys
import termios
import tty
from collections.abc import Iterator

from roverwire import Rover, Server, argument_parser, serve
from roverwire.parts import Laser, Treads

TREADS = Treads("treads")
LASER = Laser("laser")
MOVES = {"w": (1.0, 1.0), "s": (-1.0, -1.0), "a": (-0.4, 0.4), "d": (0.4, -0.4), "x": (0.0, 0.0)}


class Driven(Rover):
    def on_connect(self) -> None:
        print(f"{self.name!r} is yours", flush=True)


def obey(rover: Rover, key: str) -> None:
    if key == " ":
        rover.trigger(LASER.fire)
    elif key in MOVES:
        left, right = MOVES[key]
        rover.write(TREADS.left, left)
        rover.write(TREADS.right, right)


@contextlib.contextmanager
def keys_without_enter() -> Iterator[None]:
    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


async def pass_keys(server: Server) -> None:
    keys = asyncio.Queue[str]()
    descriptor = sys.stdin.fileno()
    asyncio.get_running_loop().add_reader(
        descriptor, lambda: keys.put_nowait(os.read(descriptor, 1).decode(errors="replace").lower())
    )
    while (key := await keys.get()) not in ("q", ""):
        for rover in server.rovers:
            obey(rover, key)


if __name__ == "__main__":
    flags = argument_parser(__doc__).parse_args()
    with keys_without_enter() if sys.stdin.isatty() else contextlib.nullcontext():
        serve(Driven, flags, alongside=pass_keys)
