import asyncio

import pytest

from roverwire import Event, Rover, Server
from roverwire.parts import Sonar, Treads
from roverwire.protocol import LINE_BYTES

LOGIN = b"roverlogin: A : ann : secret\n"
ACCEPTED = b"mindrover-accepted: A\n"


class Echo(Rover):
    def on_event(self, event: Event) -> None:
        self.write(Treads("treads").left, self[Sonar("eye").distance])


def answer_to(said: bytes) -> bytes:
    """All that a server says to one rover, after which it must still serve another."""

    async def call(server: Server, said: bytes) -> bytes:
        reader, writer = await asyncio.open_connection(server.host, server.port)
        writer.write(said)
        writer.write_eof()
        answer = await reader.read()
        writer.close()
        return answer

    async def converse() -> bytes:
        async with asyncio.timeout(30), Server(Echo, port=0, password="secret") as server:
            assert server.host == "127.0.0.1"
            answer = await call(server, said)
            assert await call(server, LOGIN) == ACCEPTED
            return answer

    return asyncio.run(converse())


def test_a_tick_is_answered_with_its_writes_and_then_a_step() -> None:
    answer = answer_to(LOGIN + b"event: eye : distance : 0.5\r\ntick: 3\n")
    assert answer == ACCEPTED + b"event: treads : left : 0.5\nstep\n"


@pytest.mark.parametrize(
    ("said", "answer", "cause"),
    [
        (b"roverlogin: A : ann : guess\n", b"", "password is wrong"),
        (b"event: eye : distance : 1\n", b"", "not one that a rover sends"),
        (LOGIN + b"\xff\n", ACCEPTED, "not UTF-8"),
        (b"x" * LINE_BYTES, b"", "is over"),
        (LOGIN + b"event: ear : tone : 1\n", ACCEPTED, "KeyError"),
    ],
    ids=["wrong password", "no login", "not UTF-8", "endless line", "failing handler"],
)
def test_trouble_ends_one_connection_and_is_logged(
    said: bytes, answer: bytes, cause: str, caplog: pytest.LogCaptureFixture
) -> None:
    assert answer_to(said) == answer + b"shutdown\n"
    assert cause in caplog.text
    assert "guess" not in caplog.text
