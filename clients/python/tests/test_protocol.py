import itertools
import math

import pytest

from roverwire.parts import Radio, Sonar
from roverwire.pins import ANY, spell
from roverwire.protocol import format_line, parse_line

AWKWARD = ["", ":", " ", "\n", "\r", "\\", "u003a", "é", "\x85", "\u2028", "🤖"]


def test_any_text_is_one_line_that_reads_back_the_same() -> None:
    for pieces in itertools.product(AWKWARD, repeat=3):
        text = "".join(pieces)
        line = format_line("event", text, text, text)
        assert len(line.decode().splitlines()) == 1
        assert parse_line(line) == ["event", text, text, text]


def test_spaces_are_optional_and_the_last_field_may_hold_colons() -> None:
    assert parse_line(b"event:a:  b :12:30\r") == ["event", "a", "b", "12:30"]


@pytest.mark.parametrize(
    ("value", "text"), [(None, ""), (True, "true"), (False, "false"), (-1.5, "-1.5"), ("nan", "nan")]
)
def test_values_are_spelled_as_the_game_spells_them(value: object, text: str) -> None:
    assert (spell(value), ANY(text)) == (text, value)


def test_a_number_must_be_finite() -> None:
    with pytest.raises(ValueError, match="finite"):
        spell(math.inf)


def test_generated_pins_parse_by_their_type() -> None:
    assert Sonar("eye").contacts.parse('[{"distance": 2.0}]')[0]["distance"] == 2
    assert Radio("radio").friendly.parse("false") is False
