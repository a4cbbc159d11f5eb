"""Exports a range of a log as an input script that replays it and checks its final state."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

import msgspec

from game.loading.assembly import ContentPatch, with_settings
from game.loading.keys import changed_values, with_values
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.level import Level
from game.schema.names import DIRECTIONS
from game.session import snapshots, trace
from game.session.carry_over import carry_over
from game.session.game import Game
from game.session.log import GameLog, TickError
from game.session.playback import ScriptPlayback, trace_field
from game.session.recordings.stored_content import UNVISITED_DIGEST, to_stored_patch
from game.session.script import MAX_SCRIPT_BYTES, SetValue, parse_script
from game.sim import commands
from game.sim.intent import STICK_STEPS, Intent

EXPECTED_FIELDS = ("level", "player.x", "player.y", "player.state", "player.hp", "boss.hp")


def export_script(log: GameLog, since: int, until: int, current: Content, bits: dict[str, int] | None = None) -> str:
    """A script of the ticks after `since`, up to and including `until`, for a project whose content is `current`.

    `bits` are those of the logged input's buttons, where they are not the ones that `current` has.
    """
    state, content = log.state_at(since)
    carry_over(state, replace(content, registry=current.registry))  # A script runs under the current plug-ins.
    bits = bits or current.registry.button_bits
    lines = [f"# Ticks {since + 1} to {until} of a recorded game. Play it with `trisoul run`."]
    held = _input_words(log.intent_of(since), log.intent_of(since).held, bits, taps=False)
    lines += [*_content_lines(current, content), " ".join(["!state", _json(snapshots.named(state)), *held])]
    ticks: list[str | list[str]] = []  # A line that takes no time, or the words of one tick.
    for tick in range(since + 1, until + 1):
        if tick in log.patches:
            ticks += _content_lines(content, content := log.patches[tick].applied_to(content))
        ticks += [_command_line(command, current) for command in log.commands.get(tick, ())]
        ticks.append(_input_words(log.intent_of(tick), log.intent_of(tick - 1).held, bits))
    for each, run in groupby(ticks):
        count = len(list(run))
        lines += [each] * count if isinstance(each, str) else [" ".join([str(count), *each])]
    with suppress(TickError):  # A crash has no ending to expect.
        state, content = log.state_at(until)
        row = trace.row(Game(content, state))
        lines += [
            f"!expect {path} == {_toml(found)}"
            for path in EXPECTED_FIELDS
            if (found := trace_field(row, path)) is not None
        ]
    return "\n".join(lines) + "\n"


def export_warning(script: str, log: GameLog, until: int, current: Content) -> str:
    """Plays an exported script. Returns a warning unless it ends in the state that the log has at `until`."""
    if len(script.encode()) > MAX_SCRIPT_BYTES:
        return f"The script is over the limit of {MAX_SCRIPT_BYTES:,} bytes, and cannot be run. Export fewer ticks."
    try:
        state, content = log.state_at(until)
    except TickError:  # A crash has no ending to compare.
        return ""
    game = Game.new(current, None)
    try:
        for intent in ScriptPlayback(parse_script(script, "the script", current), game):
            game.step(intent)
    except BadInput as bad:
        return f"The script cannot be run: {bad}"
    return (
        ""
        if game.snapshot() == snapshots.canonical(state, content.registry)
        else "The script does not end as the recording does."
    )


def _input_words(intent: Intent, held_before: int, bits: dict[str, int], taps: bool = True) -> list[str]:
    tilt = intent.x / STICK_STEPS, intent.y / STICK_STEPS
    words = [name for name, (x, y) in DIRECTIONS.items() if x * tilt[0] + y * tilt[1] > 0]
    if not {*tilt} <= {-1, 0, 1}:
        words = [f"stick={tilt[0]:g},{tilt[1]:g}"]
    tapped = intent.pressed & ~(intent.held & ~held_before) if taps else 0
    words += [button for button, bit in bits.items() if intent.held & bit]
    return words + [f"tap={button}" for button, bit in bits.items() if tapped & bit]


def _content_lines(old: Content, new: Content) -> list[str]:
    """The lines that turn one content into the other: `!set` lines where those can do it, or else one `!content`."""
    patch = ContentPatch.between(old, new)
    documents = {name: data for name, data in patch.documents.items() if repr(data) != repr(old.documents.get(name))}
    levels = {name: level for name, level in patch.levels.items() if not _can_replace(old.levels.get(name), level)}
    if not levels and (lines := _set_lines(old, new, documents)) is not None:
        return lines
    with_shapes = [name for name, level in levels.items() if level and level.digest != UNVISITED_DIGEST]
    stored = to_stored_patch(ContentPatch(documents, levels), with_shapes, new.registry)
    return [f"!content {_json(msgspec.to_builtins(stored))}"]


def _can_replace(current_level: Level | None, recorded: Level | None) -> bool:
    """Whether the current level can stand in for the recorded one. For an unvisited level, only objects count."""
    if current_level is None or recorded is None:
        return False
    return (
        current_level.objects == recorded.objects
        if recorded.digest == UNVISITED_DIGEST
        else current_level.digest == recorded.digest
    )


def _set_lines(old: Content, new: Content, changed_files: Collection[str]) -> list[str] | None:
    """The `!set` lines that turn one content into the other.

    Returns None if they would not give exactly the new files, or if the content would be invalid between two lines.
    """
    values = changed_values(old.documents, new.documents)
    lines = [f"!set {key} {_toml(value)}" for key, value in values.items()]
    if not all(key.isprintable() and key == key.lower() for key in values):
        return None
    try:
        parsed = [instruction for _, instruction in parse_script("\n".join(lines), "", old).lines]
        documents = with_values(old.documents, values)
        for key in list(values)[:-1]:  # The last one gives the new content, which is known to be valid.
            old = with_settings(old, {key: values[key]})
    except BadInput:
        return None
    is_exact = all(repr(documents.get(name)) == repr(new.documents.get(name)) for name in changed_files)
    return lines if is_exact and parsed == [SetValue(*pair) for pair in values.items()] else None


def _command_line(command: commands.Command, current: Content) -> str:
    """The script line for a command: its short form if that parses back to the same command, or else `!send`."""
    match command:
        case commands.SetAbility():
            line = f"!{'unlock' if command.unlocked else 'lock'} {command.ability}"
        case commands.SetCheat():
            line = f"!{command.cheat} {'on' if command.on else 'off'}"
        case commands.SetFlag() | commands.EquipCharm():
            line = (
                f"!{command.__struct_config__.tag} ".lower()
                + f"{msgspec.structs.astuple(command)[0]} {'on' if command.on else 'off'}"
            )
        case commands.LoadLevel():
            line = f"!level {command.level}" if command.level else "!restart"
        case commands.DealDamage():
            line = f"!hurt {command.amount}{' boss' * command.boss}"
        case commands.Spawn():
            line = f"!spawn {command.kind} {command.x} {command.y}"
        case _:
            line = " ".join([f"!{command.__struct_config__.tag}".lower(), *map(str, msgspec.structs.astuple(command))])
    with suppress(BadInput):
        if line.isprintable() and parse_script(line, "", current).lines == [(1, command)]:
            return line
    return f"!send {_json(msgspec.to_builtins(command))}"


def _json(value: Any) -> str:
    """A value as JSON with no spaces, so that a script reads it as one word."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str)
    return "".join(each if each.isprintable() and each != " " else json.dumps(each)[1:-1] for each in text).replace(
        " ", r"\u0020"
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else _json(value)
