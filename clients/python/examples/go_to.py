"""Steers the stock rover `remote` to a point."""

import math

from roverwire import Event, Rover, argument_parser, serve
from roverwire.parts import PositionSensor, Treads

GPS = PositionSensor("gps")
TREADS = Treads("treads")
NEAR_METRES = 0.3


class GoTo(Rover):
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y

    def on_event(self, event: Event) -> None:
        # The heading is wired after x and y, so they are this tick's too.
        if not event.is_from(GPS.heading):
            return
        east, north = self.x - self[GPS.x], self.y - self[GPS.y]
        distance = math.hypot(east, north)
        bearing = (math.degrees(math.atan2(north, east)) - self[GPS.heading] + 180) % 360 - 180
        turn = max(-1.0, min(1.0, bearing / 60))
        ahead = min(1.0, distance / 2) * (1 - abs(turn))
        is_there = distance < NEAR_METRES
        self.write(TREADS.left, 0.0 if is_there else ahead - turn)
        self.write(TREADS.right, 0.0 if is_there else ahead + turn)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("x", type=float, help="metres east of the arena's middle")
    parser.add_argument("y", type=float, help="metres north of it")
    flags = parser.parse_args()
    serve(lambda: GoTo(flags.x, flags.y), flags)
