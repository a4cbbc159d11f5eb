"""All the content of a project, validated and immutable, with the indexes that the game reads it through."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from game.schema import content_keys as keys
from game.schema.bosses import ArenaEvent, ArenaNode, BossResource, BossSettings, Phase, Sequence, Skill
from game.schema.clips import ClipSet
from game.schema.controls import Controls
from game.schema.declare import BodySize
from game.schema.enemies import EnemyDef
from game.schema.forms import SKILL_SLOTS, Form, Item
from game.schema.level import Level
from game.schema.names import BUILT_IN_BUTTONS
from game.schema.patterns import HitData, Pattern, StatusDef
from game.schema.player import Combat, Movement, StateName, StateRule, Stats
from game.schema.registry import Registry
from game.schema.rules import Rules

T = TypeVar("T")
Document = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class BossDef(BossSettings):
    """A boss's whole folder: boss.toml, its other files by name, and its phases in the order that they come."""

    skills: dict[str, Skill]
    sequences: dict[str, Sequence]
    resources: dict[str, BossResource]
    phases: list[Phase]
    passives: list[str]  # The names of its passive skills.

    def phase(self, number: int) -> Phase:
        """The phase with this number, from 1, or the last if it has fewer."""
        return self.phases[min(number, len(self.phases)) - 1]


@dataclass(frozen=True)
class PlayerDef:
    """What the player has in common with an enemy's or a boss's definition."""

    body: BodySize
    rig: str = "player"


@dataclass(frozen=True, eq=False)
class Content:
    """A project's content. `documents` has each TOML file as parsed, and `tables` as validated, by the file's key."""

    documents: Mapping[str, Document]
    tables: Mapping[str, Any]
    levels: Mapping[str, Level]
    registry: Registry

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
        """The file's rules. A plug-in's state that the file leaves out has the rule that its class gives."""
        added = self.registry.added_player_states
        rules = {name: StateRule(priority=it.priority, interrupted_by=it.interrupted_by) for name, it in added.items()}
        return rules | self.one("player.states", dict[StateName, StateRule])

    @cached_property
    def controls(self) -> Controls:
        """The file's bindings. A plug-in's button that the file leaves out has the keys that its state gives."""
        controls = self.one("controls", Controls)
        states = self.registry.player_states.values()
        added = {button: state for state in states for button in state.buttons if button not in BUILT_IN_BUTTONS}
        return replace(
            controls,
            keyboard={button: state.keys for button, state in added.items()} | controls.keyboard,
            pad={button: state.pad for button, state in added.items()} | controls.pad,
        )

    @cached_property
    def statuses(self) -> dict[str, StatusDef]:
        return self.one("statuses", dict[str, StatusDef])

    @cached_property
    def items(self) -> dict[str, Item]:
        return self.one("items", dict[str, Item])

    @cached_property
    def clips(self) -> dict[str, ClipSet]:
        return self.folder("clips", ClipSet)

    @cached_property
    def enemies(self) -> dict[str, EnemyDef]:
        return self.folder("enemies", EnemyDef)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The forms, in the order of their buttons."""
        files = self.folder("forms", Form)
        return {name: files[name] for name in self.tables["player.forms"].order if name in files}

    @cached_property
    def player(self) -> PlayerDef:
        return PlayerDef(self.movement.body)

    @cached_property
    def bosses(self) -> dict[str, BossDef]:
        files = {keys.boss_of(key): table for key, table in self.tables.items() if isinstance(table, BossSettings)}
        return {name: self._boss(keys.boss_folder(name), files[name]) for name in sorted(files)}

    def _boss(self, folder: str, settings: BossSettings) -> BossDef:
        skills = self.folder(f"{folder}.skills", Skill)
        return BossDef(
            **{field.name: getattr(settings, field.name) for field in fields(settings)},
            skills=skills,
            sequences=self.folder(f"{folder}.sequences", Sequence),
            resources=self.folder(f"{folder}.resources", BossResource),
            phases=sorted(self.folder(f"{folder}.phases", Phase).values(), key=lambda phase: -phase.threshold),
            passives=[name for name, skill in skills.items() if skill.category == "passive"],
        )

    @cached_property
    def foes(self) -> dict[str, EnemyDef | BossDef]:
        """Enemies and bosses, which never share a name."""
        return {**self.enemies, **self.bosses}

    @cached_property
    def patterns(self) -> dict[str, Pattern]:
        """The patterns of all forms, enemies and bosses, by key."""
        found = {key: table for key, table in self.tables.items() if isinstance(table, Pattern)}
        for name, form in self.folder("forms", Form).items():
            found |= {keys.form_pattern(name, slot): getattr(form, slot).pattern for slot in SKILL_SLOTS}
        for name, enemy in self.enemies.items():
            found |= {keys.enemy_pattern(name, attack.id): attack.pattern for attack in enemy.attacks}
        return found

    @cached_property
    def effects(self) -> dict[str, Any]:
        """Every pattern's effects, by key."""
        patterns = self.patterns.items()
        return {keys.effect(key, effect.id): effect for key, pattern in patterns for effect in pattern.effects}

    @cached_property
    def hit_data(self) -> dict[str, HitData]:
        """What the hits of each pattern do, by the pattern's key."""
        shared = self.folder("bosses.shared", HitData)
        found = {key: pattern.blow or shared.get(pattern.shared_blow or "") for key, pattern in self.patterns.items()}
        return {key: hit for key, hit in found.items() if hit}

    @cached_property
    def arena_events(self) -> dict[str, ArenaEvent]:
        """The arena events of all skills and sequences, and the story's cutscenes, by key."""
        found = {
            keys.cutscene(name): ArenaEvent(
                id=name, action="trigger_cutscene", duration=scene.duration, text=scene.text
            )
            for name, scene in self.tables.get("cutscenes", {}).items()
        }
        for key, table in self.tables.items():
            if isinstance(table, Skill):
                found |= {keys.skill_arena_event(key, event.id): event for event in table.arena_events}
            elif isinstance(table, Sequence):
                nodes = [node for node in table.nodes if isinstance(node, ArenaNode)]
                found |= {keys.sequence_arena_event(key, node.id): node.event for node in nodes}
        return found
