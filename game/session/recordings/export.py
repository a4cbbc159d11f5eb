"""Writes a stretch of a log as an input script that plays it again and expects its ending."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec

from game.loading.keys import changed_values, with_values
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.controls import DIRECTIONS
from game.session import snapshots, trace
from game.session.game import Game
from game.session.log import Log, Stalled
from game.session.playback import field
from game.session.script import parse_script
from game.sim import commands
from game.sim.intent import BUTTON_BITS, STICK_STEPS, Intent

EXPECTED = ("level", "player.x", "player.y", "player.state", "player.hp", "boss.hp")


def script_of(log: Log, since: int, until: int, today: Content) -> str:
    """The ticks after `since`, up to and with `until`, for a project whose content is `today`."""
    state, content = log.state_at(since)
    lines = [f"# Ticks {since + 1} to {until} of a recorded game. Play it with `trisoul run`."]
    held = _words(log.intent_of(since), log.intent_of(since).held, taps=False)
    lines += [" ".join(["!state", _json(snapshots.named(state)), *held]), *_settings(today, content)]
    ticks: list[str | list[str]] = []  # A line that takes no time, or the words of one tick.
    for tick in range(since + 1, until + 1):
        if tick in log.patches:
            ticks += _settings(content, content := log.patches[tick].applied_to(content))
        ticks += [_order(command, today) for command in log.commands.get(tick, ())]
        ticks.append(_words(log.intent_of(tick), log.intent_of(tick - 1).held))
    for each, run in groupby(ticks):
        count = len(list(run))
        lines += [each] * count if isinstance(each, str) else [" ".join([str(count), *each])]
    with suppress(Stalled):  # A crash has no ending to expect.
        state, content = log.state_at(until)
        row = trace.row(Game(content, state))
        lines += [f"!expect {path} == {_toml(found)}" for path in EXPECTED if (found := field(row, path)) is not None]
    return "\n".join(lines) + "\n"


def _words(intent: Intent, held_before: int, taps: bool = True) -> list[str]:
    tilt = intent.x / STICK_STEPS, intent.y / STICK_STEPS
    words = [name for name, (x, y) in DIRECTIONS.items() if x * tilt[0] + y * tilt[1] > 0]
    if not {*tilt} <= {-1, 0, 1}:
        words = [f"stick={tilt[0]:g},{tilt[1]:g}"]
    tapped = intent.pressed & ~(intent.held & ~held_before) if taps else 0
    words += [button for button, bit in BUTTON_BITS.items() if intent.held & bit]
    return words + [f"tap={button}" for button, bit in BUTTON_BITS.items() if tapped & bit]


def _settings(old: Content, new: Content) -> Iterator[str]:
    """What turns one content into the other, as far as a script can say it."""
    for key, value in changed_values(old.documents, new.documents).items():
        try:
            with_values(old.documents, {key: value})
            sayable = value is not None and key.isprintable() and " " not in key
        except BadInput:
            sayable = False
        yield f"!set {key} {_toml(value)}" if sayable else f"# {_json(key)} differed too, which a script cannot set."
    for name, level in new.levels.items():
        if level.shapes and (name not in old.levels or old.levels[name].digest != level.digest):
            yield f"# The level {_json(name)} differed too, which a script cannot set."


def _order(command: commands.Command, today: Content) -> str:
    """The line that a person would write, if there is one that means just this."""
    match command:
        case commands.SetAbility():
            line = f"!{'unlock' if command.unlocked else 'lock'} {command.ability}"
        case commands.SetCheat():
            line = f"!{command.cheat} {'on' if command.on else 'off'}"
        case commands.LoadLevel():
            line = f"!level {command.level}" if command.level else "!restart"
        case commands.DealDamage():
            line = f"!hurt {command.amount}{' boss' * command.boss}"
        case commands.Spawn():
            line = f"!spawn {command.kind} {command.x} {command.y}"
        case _:
            line = " ".join([f"!{command.__struct_config__.tag}".lower(), *map(str, msgspec.structs.astuple(command))])
    with suppress(BadInput):
        if line.isprintable() and parse_script(line, "", today).lines == [(1, command)]:
            return line
    return f"!send {_json(msgspec.to_builtins(command))}"


def _json(value: Any) -> str:
    """As one word."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str)
    return "".join(each if each.isprintable() and each != " " else json.dumps(each)[1:-1] for each in text).replace(
        " ", r"\u0020"
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else _json(value)
