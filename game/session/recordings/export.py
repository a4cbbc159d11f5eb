"""Writes a stretch of a log as an input script that plays it again and expects its ending."""

import json
from collections.abc import Collection
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec

from game.loading.assembly import Patch, retuned
from game.loading.keys import changed_values, with_values
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.controls import DIRECTIONS
from game.schema.level import Level
from game.session import snapshots, trace
from game.session.game import Game
from game.session.log import Log, Stalled
from game.session.playback import Playback, field
from game.session.recordings.contents import UNSEEN, stored_change
from game.session.script import MAX_SCRIPT_BYTES, Set, parse_script
from game.sim import commands
from game.sim.intent import BUTTON_BITS, STICK_STEPS, Intent

EXPECTED = ("level", "player.x", "player.y", "player.state", "player.hp", "boss.hp")


def script_of(log: Log, since: int, until: int, today: Content) -> str:
    """The ticks after `since`, up to and with `until`, for a project whose content is `today`."""
    state, content = log.state_at(since)
    lines = [f"# Ticks {since + 1} to {until} of a recorded game. Play it with `trisoul run`."]
    held = _words(log.intent_of(since), log.intent_of(since).held, taps=False)
    lines += [*_content_lines(today, content), " ".join(["!state", _json(snapshots.named(state)), *held])]
    ticks: list[str | list[str]] = []  # A line that takes no time, or the words of one tick.
    for tick in range(since + 1, until + 1):
        if tick in log.patches:
            ticks += _content_lines(content, content := log.patches[tick].applied_to(content))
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


def export_warning(script: str, log: Log, until: int, today: Content) -> str:
    """Plays an exported script, and says so if it does not end in the state that the log has at `until`."""
    if len(script.encode()) > MAX_SCRIPT_BYTES:
        return f"The script is over the limit of {MAX_SCRIPT_BYTES:,} bytes, and cannot be run. Export fewer ticks."
    try:
        recorded = snapshots.save(log.state_at(until)[0])
    except Stalled:  # A crash has no ending to compare.
        return ""
    game = Game.new(today, None)
    try:
        for intent in Playback(parse_script(script, "the script", today), game):
            game.step(intent)
    except BadInput as bad:
        return f"The script cannot be run: {bad}"
    return "" if game.snapshot() == recorded else "The script does not end as the recording does."


def _words(intent: Intent, held_before: int, taps: bool = True) -> list[str]:
    tilt = intent.x / STICK_STEPS, intent.y / STICK_STEPS
    words = [name for name, (x, y) in DIRECTIONS.items() if x * tilt[0] + y * tilt[1] > 0]
    if not {*tilt} <= {-1, 0, 1}:
        words = [f"stick={tilt[0]:g},{tilt[1]:g}"]
    tapped = intent.pressed & ~(intent.held & ~held_before) if taps else 0
    words += [button for button, bit in BUTTON_BITS.items() if intent.held & bit]
    return words + [f"tap={button}" for button, bit in BUTTON_BITS.items() if tapped & bit]


def _content_lines(old: Content, new: Content) -> list[str]:
    """The lines that turn one content into the other: `!set` lines where those can do it, or else one `!content`."""
    patch = Patch.between(old, new)
    documents = {name: data for name, data in patch.documents.items() if repr(data) != repr(old.documents.get(name))}
    levels = {name: level for name, level in patch.levels.items() if not _can_replace(old.levels.get(name), level)}
    if not levels and (lines := _set_lines(old, new, documents)) is not None:
        return lines
    with_shapes = [name for name, level in levels.items() if level and level.digest != UNSEEN]
    return [
        f"!content {_json(msgspec.to_builtins(stored_change(Patch(documents, levels), with_shapes, new.registry)))}"
    ]


def _can_replace(ours: Level | None, recorded: Level | None) -> bool:
    """Whether a level will do for the recorded one. Of a level that was never entered, only its objects count."""
    if ours is None or recorded is None:
        return False
    return ours.objects == recorded.objects if recorded.digest == UNSEEN else ours.digest == recorded.digest


def _set_lines(old: Content, new: Content, changed_files: Collection[str]) -> list[str] | None:
    """None if the lines would not give exactly the new files, or if the content would be invalid between two lines."""
    values = changed_values(old.documents, new.documents)
    lines = [f"!set {key} {_toml(value)}" for key, value in values.items()]
    if not all(key.isprintable() and key == key.lower() for key in values):
        return None
    try:
        parsed = [instruction for _, instruction in parse_script("\n".join(lines), "", old).lines]
        documents = with_values(old.documents, values)
        for key in list(values)[:-1]:  # The last one gives the new content, which is known to be valid.
            old = retuned(old, {key: values[key]})
    except BadInput:
        return None
    is_exact = all(repr(documents.get(name)) == repr(new.documents.get(name)) for name in changed_files)
    return lines if is_exact and parsed == [Set(*pair) for pair in values.items()] else None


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
