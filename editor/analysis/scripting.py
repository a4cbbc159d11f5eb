"""Writes intents as the lines of an input script."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import groupby

from game.sim.intent import BUTTON_BITS, Intent


def script_lines(intents: Iterable[Intent], bits: Mapping[str, int] = BUTTON_BITS) -> list[str]:
    """The script for some intents, which must have only full stick tilts and no tap shorter than a tick."""
    return [" ".join([str(len(list(run))), *words]) for words, run in groupby(intents, partial(_words, bits))]


def _words(bits: Mapping[str, int], intent: Intent) -> list[str]:
    stick = {"left": intent.x < 0, "right": intent.x > 0, "up": intent.y > 0, "down": intent.y < 0}
    return [
        *(word for word in stick if stick[word]),
        *(button for button, bit in bits.items() if intent.held & bit),
    ]
