"""Writes a game's log as a recording."""

from itertools import groupby
from pathlib import Path

import msgspec

from game.loading.assembly import Patch
from game.loading.files import write_atomically
from game.schema.declare import ticks
from game.session import snapshots
from game.session.game import Game
from game.session.log import SNAPSHOT_EVERY
from game.session.recordings import records
from game.session.recordings.contents import stored_change
from game.session.recordings.file import STATE_EVERY, Run, Stored, pack
from game.sim.events import PlayerDied
from game.sim.intent import BUTTON_BITS
from game.sim.state.game import RULES_VERSION
from game.version import VERSION

BEFORE_DEATH = ticks(4)  # The death screen comes as the player wakes elsewhere, with nothing left to see.


def write_recording(
    path: Path, game: Game, note: str = "", screenshot: bytes = b"", crash: str = "", since: int = 0
) -> None:
    """Writes the log from a tick on, to open at the game's own tick. `screenshot` is a JPEG.

    With a `crash`, the last tick may have been left half done, so the recording opens just before it.
    """
    log = game.log
    last = max(log.start, log.end - 1) if crash else log.end
    just_died = any(isinstance(event, PlayerDied) for event in game.events)
    moment = max(log.start, min(game.state.tick, last) - BEFORE_DEATH * (just_died and not crash))
    start = max(log.start, min(since, moment))
    states = {start: log.state_at(start)[0]}
    states |= {at: log.state_at(at)[0] for at in range(start + -start % SNAPSHOT_EVERY, last, SNAPSHOT_EVERY)}
    states[last] = log.state_at(last)[0] if crash or game.is_behind else game.state
    content, visited = log.content_at(start), {*states[last].progress.seen, *game.state.progress.seen}
    registry = content.registry
    intents = map(log.intent_of, range(start, log.end + 1))
    stored = Stored(
        version=VERSION,
        rules=RULES_VERSION,
        moment=moment,
        content=stored_change(Patch(dict(content.documents), dict(content.levels)), visited, registry),
        edits={at: stored_change(edit, visited, registry) for at, edit in log.patches.items() if at > start},
        buttons=list(BUTTON_BITS),
        input=[Run(len(list(run)), *msgspec.structs.astuple(intent)) for intent, run in groupby(intents)],
        commands={at: msgspec.to_builtins(sent) for at, sent in log.commands.items() if at > start},
        states={at: snapshots.named(s) for at, s in states.items() if at in (start, last) or at % STATE_EVERY == 0},
        layout=records.layout(registry),
        checkpoints=[records.checkpoint_of(state, records.layout(registry), registry) for state in states.values()],
        marks=[mark for mark in log.marks if mark.tick >= start],
        note=note,
        crash=crash,
        screenshot=screenshot,
    )
    write_atomically(path, pack(stored))
