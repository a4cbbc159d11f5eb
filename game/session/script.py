"""Reads input scripts: lines of ticks and buttons, and `!` lines that take no time."""

import math
import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import msgspec

from game.loading.files import parse_value, read_text
from game.loading.problems import BadInput, Problem, suggest
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.flag_usages import flag_usages
from game.schema.names import DIRECTIONS
from game.sim import commands
from game.sim.intent import BUTTON_BITS, Intent, stick_steps
from game.sim.stats import Stat

MAX_SCRIPT_BYTES = 20_000_000
MAX_TICKS = 24 * 60 * 60 * 60  # A day of play.
MAX_NUMBER = 1_000_000
OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class HoldInput:
    ticks: int
    x: int = 0
    y: int = 0
    buttons: int = 0
    taps: int = 0  # Pressed on each tick, even if they were down before or are up again by its end.

    def after(self, last: Intent) -> Intent:
        pressed = self.buttons & ~last.held | self.taps
        return Intent(self.x, self.y, self.buttons, pressed, (last.held | pressed) & ~self.buttons)


@dataclass(frozen=True)
class RestoreState:
    """A `!state` line: a whole state by field names, and the input that was held on the tick before it."""

    state: dict[str, Any]
    held: HoldInput


@dataclass(frozen=True)
class SetValue:
    key: str
    value: Any


@dataclass(frozen=True)
class ChangeContent:
    """Whole content files and levels, added, replaced or removed at once, as a recording stores them."""

    change: dict[str, Any]


@dataclass(frozen=True)
class Rewind:
    ticks: int


@dataclass(frozen=True)
class Expect:
    path: str
    operator: str
    value: Any


Instruction = HoldInput | RestoreState | SetValue | ChangeContent | Rewind | Expect | commands.Command


@dataclass(frozen=True)
class Script:
    name: str
    lines: list[tuple[int, Instruction]]


def read_script(path: Path, content: Content) -> Script:
    return parse_script(read_text(path, str(path), MAX_SCRIPT_BYTES), str(path), content)


def parse_script(text: str, name: str, content: Content) -> Script:
    lines = []
    problems = []
    total = 0
    for number, line in enumerate(text.split("\n"), 1):
        words = _strip_comment(line.split())
        try:
            if words and words[0].startswith("!"):
                lines.append((number, _parse_directive(WordReader(" ".join(words)[1:].split(), content))))
            elif words:
                lines.append(
                    (number, held := hold(_count(words[0], MAX_TICKS), words[1:], content.registry.button_bits))
                )
                total += held.ticks
        except BadInput as bad:
            problems.append(Problem(str(bad), file=name, line=number))
    if total > MAX_TICKS:
        problems.append(Problem(f"It lasts {total:,} ticks, and the limit is {MAX_TICKS:,}.", file=name))
    if problems:
        raise BadInput(problems)
    return Script(name, lines)


def _strip_comment(words: list[str]) -> list[str]:
    """Drops the comment from a line's words. It starts at a word that begins with `#`, so a quoted colour is kept."""
    return words[: next((index for index, word in enumerate(words) if word.startswith("#")), len(words))]


def hold(ticks: int, words: Iterable[str], bits: Mapping[str, int] = BUTTON_BITS) -> HoldInput:
    """Parses the button words of a script line. Opposite directions cancel."""
    x = y = 0.0
    buttons = taps = 0
    for word in dict.fromkeys(word.lower() for word in words):
        if word.startswith("stick="):
            tilts = [_number(part, 1) for part in word.removeprefix("stick=").split(",")]
            if len(tilts) != 2:
                raise BadInput(f"{word!r} is not a stick. Write stick=X,Y with no spaces.")
            x, y = x + tilts[0], y + tilts[1]
        elif word.startswith("tap="):
            taps |= bits[_match_name(word.removeprefix("tap="), bits, "button")]
        elif word in DIRECTIONS:
            x, y = x + DIRECTIONS[word][0], y + DIRECTIONS[word][1]
        else:
            buttons |= bits[_match_name(word, [*DIRECTIONS, *bits], "button")]
    return HoldInput(ticks, stick_steps(x), stick_steps(y), buttons, taps)


def _number(word: str, limit: float = MAX_NUMBER) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not -limit <= number <= limit:
        raise BadInput(f"{word!r} is not a number from {-limit:,} to {limit:,}.")
    return number


def _count(word: str, limit: int = MAX_NUMBER) -> int:
    if not (word.isdecimal() and len(word) < 20 and int(word) <= limit):
        raise BadInput(f"{word!r} is not a whole number from 0 to {limit:,}.")
    return int(word)


def _match_name(word: str, known: Collection[str], what: str) -> Any:
    """The known name that matches a word in any letter case. Raises `BadInput` if there is none."""
    for name in known:
        if name.lower() == word.lower():
            return name
    raise BadInput(f"{word!r} is not a {what}. {suggest(word.lower(), known)}")


class WordReader:
    """Reads the words of a `!` line from left to right."""

    def __init__(self, words: list[str], content: Content) -> None:
        self.words = words
        self.content = content
        self.line = " ".join(words)

    def take(self, what: str) -> str:
        if not self.words:
            raise BadInput(f"'!{self.line}' needs a {what} next.")
        return self.words.pop(0)

    def one_of(self, known: Collection[str], what: str) -> Any:
        return _match_name(self.take(what), known, what)

    def number(self) -> float:
        return _number(self.take("number"))

    def count(self) -> int:
        return _count(self.take("number"), MAX_TICKS)

    def signed(self) -> int:
        word = self.take("number")
        return -_count(word[1:]) if word.startswith("-") else _count(word.removeprefix("+"))

    def switch(self) -> bool:
        return bool(self.one_of(("on", "off"), "switch") == "on")

    def value(self) -> Any:
        text = " ".join([self.take("value"), *self.words])
        self.words = []
        return parse_value(text.lower() if text.lower() in ("true", "false") else text)

    def json_object(self, *fields: str) -> dict[str, Any]:
        word = self.take("JSON object")
        try:
            json_object = msgspec.json.decode(word, type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadInput(f"{word[:30]!r} is not a JSON object with no spaces: {error}.") from None
        if absent := [name for name in fields if name not in json_object]:
            raise BadInput(f"{word[:30]!r} has no {absent[0]!r}.")
        return json_object

    def buttons(self) -> HoldInput:
        words = self.words
        self.words = []
        return hold(0, words, self.content.registry.button_bits)

    def command(self) -> commands.AnyCommand:
        try:
            command: commands.AnyCommand = msgspec.convert(self.json_object(), commands.AnyCommand)
        except msgspec.ValidationError as error:
            raise BadInput(f"'!{self.line}' is not a command: {error}.") from None
        return command

    def boss_move(self) -> Any:
        bosses = self.content.bosses.items()
        known = [
            keys.attack_id(boss, name)
            for boss, definition in bosses
            for name in (*definition.skills, *definition.sequences)
        ]
        return self.one_of(known, "boss skill or sequence")


DIRECTIVES: dict[str, Callable[[WordReader], Instruction]] = {
    "teleport": lambda w: commands.Teleport(w.number(), w.number()),
    "unlock": lambda w: commands.SetAbility(w.one_of(w.content.abilities, "known ability"), True),
    "lock": lambda w: commands.SetAbility(w.one_of(w.content.abilities, "known ability"), False),
    "give": lambda w: commands.GiveStat(w.one_of(get_args(Stat), "stat"), w.signed()),
    "item": lambda w: commands.GiveItem(w.one_of(w.content.items, "known item")),
    "equip": lambda w: commands.EquipCharm(w.one_of(w.content.items, "known item"), w.switch()),
    "flag": lambda w: commands.SetFlag(w.one_of(flag_usages(w.content), "known flag"), w.switch()),
    "hurt": lambda w: commands.DealDamage(w.count(), bool(w.words and w.one_of(["boss"], "target"))),
    "god": lambda w: commands.SetCheat("god", w.switch()),
    "infinite": lambda w: commands.SetCheat("infinite", w.switch()),
    "ai": lambda w: commands.SetCheat("ai", w.switch()),
    "restart": lambda w: commands.LoadLevel(),
    "level": lambda w: commands.LoadLevel(w.one_of(w.content.levels, "level")),
    "force": lambda w: commands.ForcePlayerState(w.one_of(w.content.registry.player_states, "state")),
    "spawn": lambda w: commands.Spawn(w.one_of(w.content.foes, "kind"), w.number(), w.number()),
    "fire": lambda w: commands.FireSkill(w.boss_move()),
    "phase": lambda w: commands.SetBoss(phase=w.count()),
    "send": lambda w: w.command(),
    "state": lambda w: RestoreState(w.json_object("progress", "room"), w.buttons()),
    "set": lambda w: SetValue(w.take("key"), w.value()),
    "content": lambda w: ChangeContent(w.json_object("documents", "levels")),
    "rewind": lambda w: Rewind(w.count()),
    "expect": lambda w: Expect(w.take("field").lower(), w.one_of(OPERATORS, "comparison"), w.value()),
}


def _parse_directive(words: WordReader) -> Instruction:
    instruction = DIRECTIVES[words.one_of(DIRECTIVES, "command")](words)
    if words.words:
        raise BadInput(f"{words.words[0]!r} is one word too many.")
    return instruction
