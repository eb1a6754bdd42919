"""Maps a room with the sonar of the stock rover `remote`, and prints the map when the rover leaves."""

import math

from roverwire import Event, Rover, argument_parser, serve
from roverwire.parts import PositionSensor, Sonar, Treads

GPS = PositionSensor("gps")
SONAR = Sonar("sonar")
TREADS = Treads("treads")
CELL_METRES = 0.5
SONAR_RANGE = 20.0
# The sonar measures from the hull, and the position is of the rover's middle.
NOSE_METRES = 0.55
LOOK_TICKS, DRIVE_TICKS = 150, 90


class Mapper(Rover):
    def __init__(self) -> None:
        self.walls: set[tuple[int, int]] = set()
        self.readings = 0

    def on_event(self, event: Event) -> None:
        if not event.is_from(SONAR.distance):
            return
        distance, heading = self[SONAR.distance], math.radians(self[GPS.heading])
        if distance < SONAR_RANGE:
            x = self[GPS.x] + (distance + NOSE_METRES) * math.cos(heading)
            y = self[GPS.y] + (distance + NOSE_METRES) * math.sin(heading)
            self.walls.add((round(x / CELL_METRES), round(y / CELL_METRES)))
        # Look all round, then move on, to see behind things.
        self.readings += 1
        drives = self.readings % (LOOK_TICKS + DRIVE_TICKS) >= LOOK_TICKS and distance > 2
        self.write(TREADS.left, 0.4 if drives else -0.3)
        self.write(TREADS.right, 0.4 if drives else 0.3)

    def on_disconnect(self) -> None:
        if not self.walls:
            return
        columns, rows = zip(*self.walls, strict=True)
        for row in range(max(rows), min(rows) - 1, -1):
            cells = ((column, row) in self.walls for column in range(min(columns), max(columns) + 1))
            print("".join("##" if is_wall else "  " for is_wall in cells), flush=True)


if __name__ == "__main__":
    serve(Mapper, argument_parser(__doc__).parse_args())
