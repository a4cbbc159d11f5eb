"""Writes a game's log as a recording."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import msgspec

from game.loading.assembly import ContentPatch
from game.loading.files import write_atomically
from game.schema.declare import ticks
from game.schema.registry import Registry
from game.session import snapshots
from game.session.game import Game
from game.session.log import SNAPSHOT_EVERY
from game.session.recordings import versioning
from game.session.recordings.file import STATE_EVERY, InputRun, RecordingFile, pack
from game.session.recordings.stored_content import to_stored_patch
from game.sim.events import PlayerDied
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
    states = {start: log.state_at(start)}
    states |= {at: log.state_at(at) for at in range(start + -start % SNAPSHOT_EVERY, last, SNAPSHOT_EVERY)}
    states[last] = log.state_at(last) if crash or game.is_behind else (game.state, game.content)
    content = log.content_at(start)
    visited = {*states[last][0].progress.seen, *game.state.progress.seen}
    patches = {at: patch for at, patch in log.patches.items() if at > start}
    registry_from = {start: content.registry} | {at: patch.registry for at, patch in patches.items() if patch.registry}
    layout = versioning.layout(states[last][1].registry)
    bits = game.next_content.registry.button_bits
    intents = map(log.intent_of, range(start, log.end + 1))
    stored = RecordingFile(
        version=VERSION,
        rules=RULES_VERSION,
        moment=moment,
        content=to_stored_patch(ContentPatch(dict(content.documents), dict(content.levels)), visited, content.registry),
        edits={
            at: to_stored_patch(patch, visited, registry_from[max(since for since in registry_from if since <= at)])
            for at, patch in patches.items()
        },
        buttons=sorted(bits, key=bits.__getitem__),
        input=[InputRun(len(list(run)), *msgspec.structs.astuple(intent)) for intent, run in groupby(intents)],
        commands={at: msgspec.to_builtins(sent) for at, sent in log.commands.items() if at > start},
        states={
            at: snapshots.named(snapshots.normalised(state, under.registry))
            for at, (state, under) in states.items()
            if at in (start, last) or at % STATE_EVERY == 0
        },
        layout=layout,
        checkpoints=[versioning.checkpoint_of(state, layout, under.registry) for state, under in states.values()],
        marks=[mark for mark in log.marks if mark.tick >= start],
        note=note,
        crash=crash,
        screenshot=screenshot,
        plugins=_plugin_digests(registry_from.values()),
    )
    write_atomically(path, pack(stored))


def _plugin_digests(registries: Iterable[Registry]) -> dict[str, list[str]]:
    digests: dict[str, dict[str, None]] = {}
    for registry in registries:
        for name, plugin in registry.plugins.items():
            digests.setdefault(name, {})[plugin.digest] = None
    return {name: list(versions) for name, versions in digests.items()}
