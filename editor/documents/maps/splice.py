"""What both writers of maps share: replacing stretches of a text, and reading its layout."""

import re
from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: list[Splice]) -> str:
    """The stretches may not overlap. Insertions at one place keep their order."""
    pieces: list[str] = []
    position = 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        pieces += text[position:start], replacement
        position = end
    return "".join([*pieces, text[position:]])


def start_of_space_before(text: str, position: int) -> int:
    while position and text[position - 1] in " \t\r\n":
        position -= 1
    return position


def line_break_before(text: str, position: int) -> str:
    """The line end and the indent that come before a place, or "" if it does not start a line."""
    found = re.search(r"(\r?\n|\r)[ \t]*\Z", text[start_of_space_before(text, position) : position])
    return found[0] if found else ""
