"""The protocol's lines, as text."""

import functools
import re

USUAL_PORT = 7117
LINE_BYTES = 16 * 1024

_BLANKS = " \t\r\n"
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029]|\\(?=u)|\A\s|\s\Z"
_UNSAFE_IN_LAST_FIELD = re.compile(_UNSAFE)
_UNSAFE_IN_OTHERS = re.compile(_UNSAFE + "|:")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


class ProtocolError(Exception):
    """The other end has sent what no rover would."""


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def _unescape(found: re.Match[str]) -> str:
    return chr(int(found[1], 16))


@functools.lru_cache(maxsize=1024)
def _head(keyword: str, fields: tuple[str, ...]) -> str:
    """Cached, since a program writes the same few pins over and over."""
    return f"{keyword}: " + "".join(f"{_UNSAFE_IN_OTHERS.sub(_escape, field)} : " for field in fields)


def format_line(keyword: str, *fields: str) -> bytes:
    """One line, whatever the fields hold."""
    if not fields:
        return f"{keyword}\n".encode()
    return f"{_head(keyword, fields[:-1])}{_UNSAFE_IN_LAST_FIELD.sub(_escape, fields[-1])}\n".encode()


def parse_line(line: bytes) -> list[str]:
    """The keyword, and then up to three fields."""
    try:
        text = line.decode()
    except UnicodeDecodeError:
        raise ProtocolError("a line is not UTF-8") from None
    fields = [field.strip(_BLANKS) for field in text.split(":", 3)]
    return [_ESCAPE.sub(_unescape, field) for field in fields] if "\\u" in text else fields
