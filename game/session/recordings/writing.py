"""Writes a game's log as a recording."""

from itertools import groupby
from pathlib import Path

import msgspec

from game.loading.assembly import ContentPatch
from game.loading.files import write_atomically
from game.schema.declare import ticks
from game.session import snapshots
from game.session.game import Game
from game.session.log import SNAPSHOT_EVERY
from game.session.recordings import versioning
from game.session.recordings.file import STATE_EVERY, InputRun, RecordingFile, pack
from game.session.recordings.stored_content import to_stored_patch
from game.sim.events import PlayerDied
from game.sim.intent import BUTTON_BITS
from game.sim.state.game import RULES_VERSION
from game.version import VERSION

TICKS_BEFORE_DEATH = ticks(4)  # The death screen comes as the player wakes elsewhere, with nothing left to see.


def write_recording(
    path: Path, game: Game, note: str = "", screenshot: bytes = b"", crash: str = "", since: int = 0
) -> None:
    """Writes the log from a tick on, to open at the game's own tick. `screenshot` is a JPEG.

    With a `crash`, the last tick may have been left half done, so the recording opens just before it.
    """
    log = game.log
    last = max(log.start, log.end - 1) if crash else log.end
    just_died = any(isinstance(event, PlayerDied) for event in game.events)
    moment = max(log.start, min(game.state.tick, last) - TICKS_BEFORE_DEATH * (just_died and not crash))
    start = max(log.start, min(since, moment))
    states = {start: log.state_at(start)[0]}
    states |= {at: log.state_at(at)[0] for at in range(start + -start % SNAPSHOT_EVERY, last, SNAPSHOT_EVERY)}
    states[last] = log.state_at(last)[0] if crash or game.is_behind else game.state
    content = log.content_at(start)
    visited = {*states[last].progress.seen, *game.state.progress.seen}
    registry = content.registry
    intents = map(log.intent_of, range(start, log.end + 1))
    stored = RecordingFile(
        version=VERSION,
        rules=RULES_VERSION,
        moment=moment,
        content=to_stored_patch(ContentPatch(dict(content.documents), dict(content.levels)), visited, registry),
        edits={at: to_stored_patch(edit, visited, registry) for at, edit in log.patches.items() if at > start},
        buttons=list(BUTTON_BITS),
        input=[InputRun(len(list(run)), *msgspec.structs.astuple(intent)) for intent, run in groupby(intents)],
        commands={at: msgspec.to_builtins(sent) for at, sent in log.commands.items() if at > start},
        states={at: snapshots.named(s) for at, s in states.items() if at in (start, last) or at % STATE_EVERY == 0},
        layout=versioning.layout(registry),
        checkpoints=[
            versioning.checkpoint_of(state, versioning.layout(registry), registry) for state in states.values()
        ],
        marks=[mark for mark in log.marks if mark.tick >= start],
        note=note,
        crash=crash,
        screenshot=screenshot,
    )
    write_atomically(path, pack(stored))
