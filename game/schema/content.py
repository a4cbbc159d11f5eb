"""All the content of a project, validated and immutable, with the indexes that the game reads it through."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

from game.schema.bosses import ArenaEvent, ArenaNode, BossKind, Phase, Resource, Sequence, Skill
from game.schema.clips import ClipSet
from game.schema.enemies import EnemyKind
from game.schema.forms import SLOTS, Form, Item
from game.schema.level import Level
from game.schema.patterns import Blow, Effect, Pattern, Status
from game.schema.player import Combat, Movement, StateName, StateRule, Stats
from game.schema.rules import Rules

T = TypeVar("T")
Document = dict[str, Any]


@dataclass(frozen=True)
class BossKit:
    """One boss's folder. Its parts go by their file names, and its phases are in the order that they come."""

    kind: BossKind
    skills: dict[str, Skill]
    sequences: dict[str, Sequence]
    resources: dict[str, Resource]
    phases: list[Phase]
    passives: list[str]


@dataclass(frozen=True, eq=False)
class Content:
    """`documents` holds each TOML file as it was parsed and `tables` as it was validated, both by the file's key."""

    documents: Mapping[str, Document]
    tables: Mapping[str, Any]
    levels: Mapping[str, Level]

    def one(self, name: str, kind: type[T]) -> T:
        """The file with this key."""
        return cast(T, self.tables[name])

    def folder(self, folder: str, kind: type[T]) -> dict[str, T]:
        """The files directly in a folder, by name."""
        return cast(dict[str, T], self._folders.get(folder, {}))

    @cached_property
    def _folders(self) -> dict[str, dict[str, Any]]:
        folders: dict[str, dict[str, Any]] = {}
        for key in sorted(self.tables):
            folder, _, name = key.rpartition(".")
            folders.setdefault(folder, {})[name] = self.tables[key]
        return folders

    @cached_property
    def movement(self) -> Movement:
        return self.one("player.movement", Movement)

    @cached_property
    def stats(self) -> Stats:
        return self.one("player.stats", Stats)

    @cached_property
    def combat(self) -> Combat:
        return self.one("player.combat", Combat)

    @cached_property
    def rules(self) -> Rules:
        return self.one("rules", Rules)

    @cached_property
    def states(self) -> dict[StateName, StateRule]:
        return self.one("player.states", dict[StateName, StateRule])

    @cached_property
    def statuses(self) -> dict[str, Status]:
        return self.one("statuses", dict[str, Status])

    @cached_property
    def items(self) -> dict[str, Item]:
        return self.one("items", dict[str, Item])

    @cached_property
    def clips(self) -> dict[str, ClipSet]:
        return self.folder("clips", ClipSet)

    @cached_property
    def enemies(self) -> dict[str, EnemyKind]:
        return self.folder("enemies", EnemyKind)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """In the order of their buttons."""
        files = self.folder("forms", Form)
        return {name: files[name] for name in self.tables["player.forms"].order if name in files}

    @cached_property
    def bosses(self) -> dict[str, BossKit]:
        names = sorted(key.split(".")[1] for key, table in self.tables.items() if isinstance(table, BossKind))
        return {name: self._kit(f"bosses.{name}") for name in names}

    def _kit(self, folder: str) -> BossKit:
        skills = self.folder(f"{folder}.skills", Skill)
        return BossKit(
            kind=self.tables[f"{folder}.boss"],
            skills=skills,
            sequences=self.folder(f"{folder}.sequences", Sequence),
            resources=self.folder(f"{folder}.resources", Resource),
            phases=sorted(self.folder(f"{folder}.phases", Phase).values(), key=lambda phase: -phase.threshold),
            passives=[name for name, skill in skills.items() if skill.category == "passive"],
        )

    @cached_property
    def patterns(self) -> dict[str, Pattern]:
        """Everyone's patterns, by key."""
        found = {key: table for key, table in self.tables.items() if isinstance(table, Pattern)}
        for name, form in self.folder("forms", Form).items():
            found |= {f"forms.{name}.{slot}.pattern": getattr(form, slot).pattern for slot in SLOTS}
        for name, kind in self.enemies.items():
            found |= {f"enemies.{name}.attacks.{attack.id}.pattern": attack.pattern for attack in kind.attacks}
        return found

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """Every pattern's effects, by key."""
        return {f"{key}.effects.{effect.id}": effect for key, each in self.patterns.items() for effect in each.effects}

    @cached_property
    def blows(self) -> dict[str, Blow]:
        """What the hits of each pattern do, by the pattern's key."""
        shared = self.folder("bosses.shared", Blow)
        found = {key: each.blow or shared.get(each.shared_blow or "") for key, each in self.patterns.items()}
        return {key: blow for key, blow in found.items() if blow}

    @cached_property
    def arena_events(self) -> dict[str, ArenaEvent]:
        """Those of all skills and sequences, and the story's cutscenes, by key."""
        found = {
            f"cutscenes.{name}": ArenaEvent(
                id=name, action="trigger_cutscene", duration=scene.duration, text=scene.text
            )
            for name, scene in self.tables.get("cutscenes", {}).items()
        }
        for key, table in self.tables.items():
            if isinstance(table, Skill):
                found |= {f"{key}.arena_events.{event.id}": event for event in table.arena_events}
            elif isinstance(table, Sequence):
                nodes = [node for node in table.nodes if isinstance(node, ArenaNode)]
                found |= {f"{key}.nodes.{node.id}.event": node.event for node in nodes}
        return found
