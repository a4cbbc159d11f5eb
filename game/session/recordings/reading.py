"""Reads a recording into a log that can be run again."""

from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.loading.keys import flatten
from game.loading.problems import BadInput, Problem
from game.schema.content import Content
from game.schema.registry import Registry
from game.session import snapshots
from game.session.carry_over import carry_over
from game.session.game import Game
from game.session.log import GameLog, ValidatedPatch
from game.session.marks import TimelineMark
from game.session.recordings import file, versioning
from game.session.recordings.file import RecordingFile, Table
from game.session.recordings.migrations import comparable_layout, has_first_layout, restore_moves
from game.session.recordings.stored_content import ContentDecoder
from game.sim import rooms
from game.sim.context import TickContext
from game.sim.events import Event
from game.sim.hits import active_hitboxes
from game.sim.intent import Intent
from game.sim.state.game import RULES_VERSION, GameState

MAX_TEXT_LENGTH = 10_000
MAX_LABEL_LENGTH = 200


@dataclass(frozen=True)
class Recording:
    stored: RecordingFile  # The note, the screenshot, the versions and the checkpoints.
    log: GameLog
    substituted: list[str]  # Keys for which this release could not use what the file holds.

    def ticks(
        self, other_content: Content | None = None, explain: bool = False
    ) -> Iterator[tuple[GameState, list[Event]]]:
        """Yields each tick's state and events, as recorded or under other content. The state is changed in place."""
        return self.log.run(self.log.start, self.log.end, other_content, explain)

    def game(self, tick: int = 0) -> Game:
        """A game at a tick of the recording, with the rest as its logged future."""
        game = Game(self.log.content, self.log.state_at(self.log.start)[0])
        game.seek(tick, self.log)
        return game


def read_recording(path: Path, current: Content, presets: Mapping[str, Table] | None = None) -> Recording:
    """Reads a recording. `current` supplies the levels' images, and settings that the file is too old to have.

    The caption names any of `presets`, such as a difficulty, that it was played with and the current content lacks.
    """
    recording = recording_of(file.load(path), path, current)
    recorded, now = (flatten(each.documents).items() for each in (recording.log.content_at(recording.log.end), current))
    for name, values in (presets or {}).items():
        if values.items() <= recorded and not values.items() <= now:
            recording.log.caption += f"\nIt was played with the preset {name}. Use that to compare like with like."
    return recording


def recording_of(stored: RecordingFile, path: Path, current: Content) -> Recording:
    decoder = ContentDecoder(current)
    plugin_notes = _plugin_notes(stored.plugins, current.registry)
    try:
        start = min(stored.states)
        first_intent, *intents = _intents(stored, current.registry)
        content = decoder.apply(stored.content)
        log = GameLog(content, start, {}, first_intent, intents, array("I", range(len(intents))))
        if not all(start <= at <= log.end for at in (*stored.states, *stored.edits, *stored.commands, stored.moment)):
            raise BadInput("The recording is damaged: it names a tick that it does not have.")
        marks = (mark for mark in stored.marks if start <= mark.tick <= log.end)
        log.marks = sorted(
            TimelineMark(mark.tick, mark.kind, printable(mark.label[:MAX_LABEL_LENGTH])) for mark in marks
        )
        for at in sorted(stored.edits.keys() - {start}):
            log.patches[at] = ValidatedPatch.between(content, content := decoder.apply(stored.edits[at]))
        for at, sent in stored.commands.items():
            log.commands[at] = [command for each in sent if (command := versioning.command_from(each))]
        for at, named in stored.states.items():
            log.snapshots[at] = validated_snapshot({**named, "tick": at}, log.content_at(at), bool(plugin_notes))
    except BadInput as bad:
        raise BadInput(Problem(printable(each.message), file=str(path)) for each in bad.problems) from None
    if any(map(has_first_layout, stored.states.values())):
        stored = _with_migrated_checkpoints(stored, log)
    log.caption = _caption(path, stored, plugin_notes, list(decoder.substituted))
    return Recording(stored, log, list(decoder.substituted))


def _with_migrated_checkpoints(stored: RecordingFile, log: GameLog) -> RecordingFile:
    """Rebuilds the checkpoints from the stored states, since hashes of an older layout cannot be compared."""
    registry = log.content.registry
    layout = comparable_layout(stored.layout, versioning.layout(registry))
    states = {at: snapshots.load(log.snapshots[at], log.content) for at in sorted(stored.states)}
    return replace(
        stored,
        states={at: snapshots.named(state) for at, state in states.items()},
        layout=layout,
        checkpoints=[versioning.checkpoint_of(state, layout, registry) for state in states.values()],
    )


def _plugin_notes(recorded: dict[str, list[str]], registry: Registry) -> list[str]:
    """How this project's plug-ins differ from those that a recording was made with."""
    loaded = registry.plugins
    changed = [name for name, digests in recorded.items() if name in loaded and digests != [loaded[name].digest]]
    notes = {
        "It was made with plug-ins that are missing here, and plays without them": recorded.keys() - loaded.keys(),
        "These plug-ins have changed, and it plays under today's": changed,
        "It was made without these plug-ins, and plays with them": loaded.keys() - recorded.keys(),
    }
    return [f"{note}: {', '.join(sorted(names))}." for note, names in notes.items() if names]


def _caption(path: Path, stored: RecordingFile, plugin_notes: list[str], substituted: list[str]) -> str:
    rules = (
        "" if stored.rules == RULES_VERSION else f" This release has rules {RULES_VERSION}, so it may play differently."
    )
    lines = [f"{path.name}, made by Trisoul {stored.version} with rules {stored.rules}.{rules}", *plugin_notes]
    lines += [f"Note: {stored.note}"] if stored.note else []
    lines += [f"It crashed on the last tick:\n{stored.crash}"] if stored.crash else []
    lines += [f"Today's content stands in for {', '.join(substituted[:8])}."] if substituted else []
    return printable("\n".join(lines))


def printable(text: str) -> str:
    """Untrusted text, shortened and with control characters replaced, so that it is safe to print in a terminal."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text[:MAX_TEXT_LENGTH])


def _intents(stored: RecordingFile, registry: Registry) -> list[Intent]:
    current_bits = [registry.button_bits.get(button, 0) for button in stored.buttons]

    def bits(stored_bits: int) -> int:
        return sum({bit for index, bit in enumerate(current_bits) if stored_bits >> index & 1}) if stored_bits else 0

    intents: list[Intent] = []
    for run in stored.input:
        intents += [Intent(run.x, run.y, bits(run.held), bits(run.pressed), bits(run.released))] * run.ticks
    return intents


def validated_snapshot(named: Table, content: Content, plugins_differ: bool = False) -> bytes:
    """Converts a state from field names to a snapshot. Raises `BadInput` if it does not fit the content."""
    state = versioning.state_from(named, content.registry)
    try:
        if has_first_layout(named):
            restore_moves(state, named, content)
        if plugins_differ:
            carry_over(state, content)
        tick = rooms.reconcile(state, content)
        active_hitboxes(tick)
        _check_state_names(tick)
        return snapshots.save(state)
    except Exception as error:  # The fields have the right types, but may contradict each other.
        raise BadInput(f"The state at tick {state.tick} is damaged: {type(error).__name__}: {error}.") from None


def _check_state_names(tick: TickContext) -> None:
    player = tick.player
    registry = tick.content.registry
    unknown = {player.state, player.action or player.state} - registry.player_states.keys()
    unknown |= {enemy.state for enemy in tick.room.enemies} - registry.enemy_states.keys()
    if unknown:
        raise ValueError(f"this project has no state {min(unknown)!r}")
