"""Reads a recording into a log that can be run again."""

from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.loading.keys import flatten
from game.loading.problems import BadInput, Problem
from game.schema.content import Content
from game.session import snapshots
from game.session.game import Game
from game.session.log import Edit, Log
from game.session.marks import Mark
from game.session.recordings import file, records
from game.session.recordings.contents import Unpacker
from game.session.recordings.file import Stored, Table
from game.session.recordings.migrations import has_first_layout
from game.sim import rooms
from game.sim.context import TickContext
from game.sim.events import Event
from game.sim.hits import active_hitboxes
from game.sim.intent import BUTTON_BITS, Intent
from game.sim.state.game import RULES_VERSION, GameState

LONGEST_TEXT = 10_000
LONGEST_LABEL = 200


@dataclass(frozen=True)
class Recording:
    stored: Stored  # The note, the screenshot, the versions and the checkpoints.
    log: Log
    mended: list[str]  # Keys for which this release could not use what the file holds.

    def ticks(self, under: Content | None = None, explain: bool = False) -> Iterator[tuple[GameState, list[Event]]]:
        """Each tick's state and events, exactly or under other content. The one state is changed in place."""
        return self.log.run(self.log.start, self.log.end, under, explain)

    def game(self, tick: int = 0) -> Game:
        """A game at a tick of the recording, with the rest as its logged future."""
        game = Game(self.log.content, self.log.state_at(self.log.start)[0])
        game.seek(tick, self.log)
        return game


def read_recording(path: Path, today: Content, presets: Mapping[str, Table] | None = None) -> Recording:
    """`today` lends its levels' pictures, and settings that the file is too old to have.

    The caption names any of `presets`, such as a difficulty, whose values it was played with and today's content lacks.
    """
    recording = recording_of(file.load(path), path, today)
    then, now = (flatten(each.documents).items() for each in (recording.log.content_at(recording.log.end), today))
    for name, values in (presets or {}).items():
        if values.items() <= then and not values.items() <= now:
            recording.log.caption += f"\nIt was played with the preset {name}. Use that to compare like with like."
    return recording


def recording_of(stored: Stored, path: Path, today: Content) -> Recording:
    unpacker = Unpacker(today)
    try:
        start = min(stored.states)
        first_intent, *intents = _intents(stored)
        content = unpacker.after(stored.content)
        log = Log(content, start, {}, first_intent, intents, array("I", range(len(intents))))
        if not all(start <= at <= log.end for at in (*stored.states, *stored.edits, *stored.commands, stored.moment)):
            raise BadInput("The recording is damaged: it names a tick that it does not have.")
        marks = (mark for mark in stored.marks if start <= mark.tick <= log.end)
        log.marks = sorted(Mark(mark.tick, mark.kind, printable(mark.label[:LONGEST_LABEL])) for mark in marks)
        for at in sorted(stored.edits.keys() - {start}):
            log.patches[at] = Edit.between(content, content := unpacker.after(stored.edits[at]))
        for at, sent in stored.commands.items():
            log.commands[at] = [command for each in sent if (command := records.command_from(each))]
        for at, named in stored.states.items():
            log.snapshots[at] = sound_snapshot({**named, "tick": at}, log.content_at(at))
    except BadInput as bad:
        raise BadInput(Problem(printable(each.message), file=str(path)) for each in bad.problems) from None
    if any(map(has_first_layout, stored.states.values())):
        stored = _with_migrated_checkpoints(stored, log)
    log.caption = _caption(path, stored, list(unpacker.mended))
    return Recording(stored, log, list(unpacker.mended))


def _with_migrated_checkpoints(stored: Stored, log: Log) -> Stored:
    """Hashes of another layout say nothing of today's, so such a recording is checked by its whole states alone."""
    registry = log.content.registry
    layout = records.layout(registry)
    states = {at: snapshots.load(log.snapshots[at], log.content) for at in sorted(stored.states)}
    return replace(
        stored,
        states={at: snapshots.named(state) for at, state in states.items()},
        layout=layout,
        checkpoints=[records.checkpoint_of(state, layout, registry) for state in states.values()],
    )


def _caption(path: Path, stored: Stored, mended: list[str]) -> str:
    rules = (
        "" if stored.rules == RULES_VERSION else f" This release has rules {RULES_VERSION}, so it may play differently."
    )
    lines = [f"{path.name}, made by Trisoul {stored.version} with rules {stored.rules}.{rules}"]
    lines += [f"Note: {stored.note}"] if stored.note else []
    lines += [f"It crashed on the last tick:\n{stored.crash}"] if stored.crash else []
    lines += [f"Today's content stands in for {', '.join(mended[:8])}."] if mended else []
    return printable("\n".join(lines))


def printable(text: str) -> str:
    """A stranger's text, with nothing in it that a terminal would obey."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text[:LONGEST_TEXT])


def _intents(stored: Stored) -> list[Intent]:
    ours = [BUTTON_BITS.get(button, 0) for button in stored.buttons]

    def bits(theirs: int) -> int:
        return sum({bit for index, bit in enumerate(ours) if theirs >> index & 1}) if theirs else 0

    intents: list[Intent] = []
    for run in stored.input:
        intents += [Intent(run.x, run.y, bits(run.held), bits(run.pressed), bits(run.released))] * run.ticks
    return intents


def sound_snapshot(named: Table, content: Content) -> bytes:
    """A state that came by its fields' names, once it is known to fit the content."""
    state = records.state_from(named, content.registry)
    try:
        tick = rooms.reconcile(state, content)
        active_hitboxes(tick)
        _check_state_names(tick)
        return snapshots.save(state)
    except Exception as error:  # Its fields have their types, but nothing says that they agree.
        raise BadInput(f"The state at tick {state.tick} is damaged: {type(error).__name__}: {error}.") from None


def _check_state_names(tick: TickContext) -> None:
    player, registry = tick.player, tick.content.registry
    unknown = {player.state, player.action or player.state} - registry.player_states.keys()
    unknown |= {enemy.state for enemy in tick.room.enemies} - registry.enemy_states.keys()
    if unknown:
        raise ValueError(f"this project has no state {min(unknown)!r}")
