"""Keeps the graphs of rooms on disk, by all that they depend on."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.reach.exploration import AbilitySet
from editor.analysis.reach.room_graph import RoomGraph, RoomJob, frozen_level, search_room
from game.loading.files import write_atomically
from game.schema.content import Content
from game.schema.level import Level
from game.sim.context import TickContext
from game.version import VERSION

FORMAT = 5
MAX_FILES = 2_000
TUNING = ("player.", "forms.", "weapons.", "clips.player", "plugins.", "abilities", "rules")  # Starts of files' keys.


class RoomCache:
    """A room has a graph for each way that its gates and walls can stand, and each set of abilities.

    With no folder nothing is stored.
    """

    def __init__(self, content: Content, folder: Path | None) -> None:
        self._content = content
        self._folder = folder
        tuning = {name: document for name, document in content.documents.items() if name.startswith(TUNING)}
        code = [plugin.digest for plugin in content.registry.plugins.values()]
        self._tuning = repr((FORMAT, VERSION, sorted(tuning.items()), code))
        self._keys: dict[str, str] = {}  # The tuning is long, so each room's key is hashed once.
        self._graphs: dict[str, list[RoomGraph]] = {}
        self._levels: dict[str, tuple[str, Level]] = {}
        self._wanted: dict[tuple[str, AbilitySet], None] = {}

    def key_of(self, tick: TickContext) -> str:
        """Names the graphs of a room as it now stands."""
        level = frozen_level(tick)
        added = level.shapes[len(tick.level.shapes) :]
        parts = level.digest, added, [obj.id for obj in level.objects]
        if (key := self._keys.get(described := repr(parts))) is None:
            key = hashlib.blake2b(repr((self._tuning, *parts)).encode(), digest_size=16).hexdigest()
            self._keys[described] = key
        if key not in self._graphs:
            self._levels[key], self._graphs[key] = (tick.world.level, level), []
            if self._folder:
                with suppress(OSError, msgspec.MsgspecError):  # It is searched again.
                    self._graphs[key] = msgspec.msgpack.decode((self._folder / key).read_bytes(), type=list[RoomGraph])
        return key

    def get(self, key: str, abilities: AbilitySet) -> RoomGraph | None:
        """A graph that is not known yet is noted for `search_wanted`."""
        abilities = abilities.intersection(self._content.traversal_abilities)
        if not any(shape.material == "water" for shape in self._levels[key][1].shapes):
            abilities -= {"swim"}
        graph = next((each for each in self._graphs[key] if each.holds_for(abilities)), None)
        if graph is None:
            self._wanted[key, abilities] = None
        return graph

    def search_wanted(self, executor: Executor) -> Iterator[str]:
        """Yields the name of each room when it is done. A search waits if one with fewer abilities may settle it."""
        content = self._content
        wanted = [
            (key, abilities, *self._levels[key])
            for key, abilities in self._wanted
            if not any(other == key and fewer < abilities for other, fewer in self._wanted)
        ]
        self._wanted = {}
        jobs = (
            RoomJob(PackedContent.of(replace(content, levels={name: level}), name), content.levels[name].objects, owned)
            for _, owned, name, level in wanted
        )
        for graph, (key, _, name, _) in zip(executor.map(search_room, jobs), wanted, strict=False):
            if executor.stop.is_set():  # What is left may come out of order.
                return
            self._graphs[key].append(graph)
            self._store(key)
            yield name

    def _store(self, key: str) -> None:
        if self._folder:
            with suppress(OSError):  # The answer does not depend on it.
                self._folder.mkdir(parents=True, exist_ok=True)
                write_atomically(self._folder / key, msgspec.msgpack.encode(self._graphs[key]))
                for old in sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime)[MAX_FILES:]:
                    old.unlink()
