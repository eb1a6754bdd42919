"""The examples, against the game itself. ROVERWIRE names its program, unless that is on the path."""

import contextlib
import json
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).parent.parent / "examples"
ROOM = Path(__file__).parent.parent.parent / "room.scenario"
GAME = os.environ.get("ROVERWIRE", "roverwire")
ENVIRONMENT = os.environ | {"ROVERWIRE_NET_PASSWORD": " pass: \\u0041\n"}


@contextlib.contextmanager
def started(*command: str | Path) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(example: str, *arguments: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    with started(sys.executable, EXAMPLES / example, "--port", "0", "--once", *arguments) as server:
        yield server, server.stdout.readline().split()[-1]


def run(workspace: Path, address: str, flags: str) -> list[str | Path]:
    return [GAME, "--workspace", workspace, "run", ROOM, "--json", "--net", address, *flags.split()]


def play(workspace: Path, address: str, flags: str) -> dict[str, Any]:
    ran = subprocess.run(run(workspace, address, flags), capture_output=True, env=ENVIRONMENT, timeout=120, check=False)
    assert (ran.returncode, ran.stderr) == (0, b"")
    return json.loads(ran.stdout)


def test_go_to_reaches_its_goal_the_same_way_each_time(tmp_path: Path) -> None:
    results = []
    for _ in range(2):
        with serving("go_to.py", "3", "-2") as (_, address):
            results.append(play(tmp_path, address, "--lockstep --ticks 400"))
    rover = results[0]["rovers"][0]
    assert math.dist((rover["x"], rover["y"]), (3, -2)) < 0.5
    assert results[0]["state_hash"] == results[1]["state_hash"]


def test_one_server_steers_many_rovers(tmp_path: Path) -> None:
    with serving("go_to.py", "3", "-2") as (_, address):
        rovers = play(tmp_path, address, "--lockstep --ticks 600 --rover remote,count=5")["rovers"]
    assert [math.dist((rover["x"], rover["y"]), (3, -2)) < 3 for rover in rovers] == [True] * 5


def test_map_room_draws_the_four_walls(tmp_path: Path) -> None:
    with serving("map_room.py") as (server, address):
        play(tmp_path, address, "--lockstep --ticks 1500")
        rows = server.communicate(timeout=60)[0].splitlines()
    assert rows == ["#" * 50] + ["##" + " " * 46 + "##"] * 15 + ["#" * 50]


def test_keyboard_drives_and_fires(tmp_path: Path) -> None:
    with serving("keyboard.py") as (server, address), started(*run(tmp_path, address, "--realtime --ticks 90")) as game:
        assert server.stdout.readline() == "'Remote' is yours\n"
        server.stdin.write("w ")
        server.stdin.flush()
        rover = json.loads(game.communicate(timeout=60)[0])["rovers"][0]
    assert rover["shots"] == 1
    assert rover["x"] > -2
