"""All the content of a project, validated and immutable, with the indexes that the game reads it through."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar, cast

from game.schema import content_keys as keys
from game.schema import first_release
from game.schema.actions import ActionCall
from game.schema.bosses import BossResource, BossSettings, Phase, Sequence, Skill
from game.schema.clips import ClipSet
from game.schema.conditions import Expression, Operation, parse_condition, parts_of
from game.schema.controls import Controls
from game.schema.declare import BodySize
from game.schema.dialogue import Dialogue
from game.schema.enemies import EnemyDef
from game.schema.forms import HERO, MAX_FORMS, Form
from game.schema.hud import DEFAULT_STYLE, HudStyle
from game.schema.items import Item
from game.schema.level import BossStart, Level
from game.schema.memo import Index, changed_keys, index_of
from game.schema.move_index import MoveIndex
from game.schema.moves import Weapon
from game.schema.moveset import MoveDef
from game.schema.names import BUILT_IN_ABILITIES, BUILT_IN_BUTTONS, TRAVERSAL_ABILITIES
from game.schema.overrides import movement_changes, with_changes
from game.schema.patterns import HitData, Pattern, StatusDef
from game.schema.player import OPTIONAL_STATES, Combat, Movement, StateName, StateRule, Stats
from game.schema.registry import Registry
from game.schema.rules import Rules
from game.schema.sheets import Look, SheetSettings
from game.schema.usages import ACTION, CONDITION, Usage, usages_in_file, usages_in_level

T = TypeVar("T")
Document = dict[str, Any]
USAGES = "<usages>"  # As the source of an index, it stands for the usages in any file or level.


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

    def keep_indexes_of(self, previous: "Content") -> "Content":
        """Takes over the indexes that earlier content has built from files which are the same here. Returns itself."""
        if previous.registry is not self.registry:
            return self
        built = vars(previous).copy()  # A job of the lab may be adding to it, on another thread.
        files = changed_keys(previous.tables, self.tables)
        changed = [*files, *map(keys.level, changed_keys(previous.levels, self.levels))]
        if "usages" not in built or any(previous._usages_in(key) != self._usages_in(key) for key in changed):
            changed.append(USAGES)
        for name, value in built.items():
            index = vars(Content).get(name)
            if isinstance(index, Index) and not any(key.startswith(index.sources) for key in changed):
                vars(self)[name] = value
        if "_folders" in built and all(key in previous.tables and key in self.tables for key in files):
            vars(self)["_folders"] = self._folders_with(files, previous._folders)
        return self

    def _folders_with(self, files: list[str], earlier: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        folders = dict(earlier)
        for key in files:
            folder, _, name = key.rpartition(".")
            folders[folder] = folders[folder] | {name: self.tables[key]}
        return folders

    def _usages_in(self, key: str) -> list[Usage]:
        if key in self.tables:
            return usages_in_file(key, self.tables[key], registry=self.registry)
        level = self.levels.get(name := key.removeprefix("levels.")) if key.startswith("levels.") else None
        return usages_in_level(name, level, registry=self.registry) if level else []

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
    def hud(self) -> HudStyle:
        return cast(HudStyle, self.tables.get("hud", DEFAULT_STYLE))

    @cached_property
    def looks(self) -> dict[str, Look]:
        """How the sprites of shots and areas move, by name."""
        if sheet := self.folder("art", SheetSettings).get("looks"):
            return sheet.sprites
        is_first_release = any(isinstance(it, first_release.FixedForm) for it in self.folder("forms", object).values())
        return first_release.LOOKS if is_first_release else {}

    @cached_property
    def states(self) -> dict[StateName, StateRule]:
        """The file's rules. A state that the file leaves out has the rule that its class gives, if it gives one."""
        states, added = self.registry.player_states.items(), self.registry.added_player_states
        with_rule = [(name, it) for name, it in states if name in added or "priority" in vars(type(it))]
        rules = {name: StateRule(priority=it.priority, interrupted_by=it.interrupted_by) for name, it in with_rule}
        lacking = dict.fromkeys(self.lacking_states, StateRule(priority=0))  # A command can still force one.
        return rules | lacking | self.one("player.states", dict[StateName, StateRule])

    @cached_property
    def lacking_states(self) -> frozenset[str]:
        """The built-in states that this game does without."""
        return frozenset(OPTIONAL_STATES.keys() - self.tables["player.states"].keys())

    @cached_property
    def unused_tables(self) -> frozenset[str]:
        """The keys of the tables for lacking states that the files leave out."""
        keys = (key.rpartition(".") for state in self.lacking_states for key in OPTIONAL_STATES[state].settings)
        return frozenset(f"{file}.{name}" for file, _, name in keys if name not in self.documents.get(file, ()))

    @cached_property
    def used_buttons(self) -> list[str]:
        """The buttons that do something in this game."""
        states = (state for name, state in self.registry.player_states.items() if name not in self.lacking_states)
        used = {"jump", *(button for state in states for button in state.buttons)}
        used |= {each.move.input.button for each in self.moves.values() if each.move.input}
        used |= {f"form{index + 1}" for index in range(len(self.forms)) if len(self.forms) > 1}
        return [button for button in self.registry.buttons if button in used]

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
    def dialogues(self) -> dict[str, Dialogue]:
        return self.folder("dialogue", Dialogue)

    @cached_property
    def enemies(self) -> dict[str, EnemyDef]:
        return self.folder("enemies", EnemyDef)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The forms, in the order of their buttons. A hero counts as one."""
        known, listed = self.move_index.forms, self.tables.get("player.forms")
        order = [*self._hero, *(listed.order if listed else ())]
        return {name: known[name] for name in order[:MAX_FORMS] if name in known}

    @cached_property
    def _hero(self) -> dict[str, Form]:
        return {HERO: hero.as_form()} if (hero := self.tables.get("player.hero")) else {}

    @index_of(*keys.MOVE_FILES)
    def move_index(self) -> MoveIndex:
        forms = self._hero | self.folder("forms", object)
        return MoveIndex(forms, self.folder("weapons", Weapon), self.combat.moves, self.registry)

    @index_of(*keys.MOVE_FILES)
    def moves(self) -> dict[str, MoveDef]:
        """Every move, by the key of its pattern."""
        return {each.pattern_key: each for each in self.move_index.all_moves()}

    @index_of(*keys.MOVE_FILES)
    def has_moves_without_press(self) -> bool:
        return any(each.move.input is None or each.move.input.on != "press" for each in self.moves.values())

    @cached_property
    def abilities(self) -> tuple[str, ...]:
        """The built-in ones, those of plug-ins, and those that the project declares."""
        return tuple(dict.fromkeys([*self.registry.abilities, *self.tables.get("abilities", ())]))

    @cached_property
    def traversal_abilities(self) -> tuple[str, ...]:
        declared = [name for name, ability in self.tables.get("abilities", {}).items() if ability.traversal]
        return tuple(
            dict.fromkeys([*TRAVERSAL_ABILITIES, *self.registry.abilities[len(BUILT_IN_ABILITIES) :], *declared])
        )

    @cached_property
    def saved_flags(self) -> Collection[str]:
        return tuple(self.tables.get("flags", ()))

    def working_items(self, items: list[str], charms: list[str]) -> list[str]:
        """Those of the player's items that the content has, but for the charms that are not equipped."""
        return [name for name in items if (item := self.items.get(name)) and (not item.slots or name in charms)]

    @cached_property
    def base(self) -> "Content":
        """The content as its files have it, with no changes from a form or an item."""
        return self

    @cached_property
    def has_overrides(self) -> bool:
        """Whether `for_player` can give other content to a player who wears no charm."""
        changes = any(item.changes and not item.slots for item in self.items.values())
        return changes or self.base is not self or any(form.movement for form in self.forms.values())

    @cached_property
    def has_weapon_swaps(self) -> bool:
        return any(item.weapon for item in self.items.values())

    def for_player(self, form: str, items: list[str], charms: list[str]) -> "Content":
        """The content as a player has it: with their form's movement, and then the changes of their items."""
        base = self.base
        if (found := base._variants.get(key := (form, *items, "", *charms))) is None:
            changes = list(movement_changes(base.forms[form].movement)) if form in base.forms else []
            changes += [change for name in base.working_items(items, charms) for change in base.items[name].changes]
            found = base
            if changes:
                found = replace(base, tables=with_changes(base.tables, changes, base.registry)).keep_indexes_of(base)
            vars(found).update(base=base)
            base._variants[key] = found
        return found

    @cached_property
    def _variants(self) -> dict[tuple[str, ...], "Content"]:
        return {}

    @cached_property
    def player(self) -> PlayerDef:
        return PlayerDef(self.movement.body)

    @index_of("bosses.")
    def bosses(self) -> dict[str, BossDef]:
        files = {keys.boss_of(key): table for key, table in self.tables.items() if isinstance(table, BossSettings)}
        return {name: self._boss(keys.boss_folder(name), files[name]) for name in sorted(files)}

    def _boss(self, folder: str, settings: BossSettings) -> BossDef:
        skills = self.folder(f"{folder}.skills", Skill)
        sequences = self.folder(f"{folder}.sequences", Sequence)
        return BossDef(
            **{field.name: getattr(settings, field.name) for field in fields(settings)},
            skills=skills,
            sequences={name: first_release.upgraded_sequence(each) for name, each in sequences.items()},
            resources=self.folder(f"{folder}.resources", BossResource),
            phases=sorted(self.folder(f"{folder}.phases", Phase).values(), key=lambda phase: -phase.threshold),
            passives=[name for name, skill in skills.items() if skill.category == "passive"],
        )

    @index_of("bosses.", "enemies.")
    def foes(self) -> dict[str, EnemyDef | BossDef]:
        """Enemies and bosses, which never share a name."""
        return {**self.enemies, **self.bosses}

    @index_of("bosses.", "enemies.")
    def has_solid_foes(self) -> bool:
        return any(foe.solid for foe in self.foes.values())

    def room_name(self, level: str) -> str:
        """What the player knows a level as, before it is translated."""
        return self.bosses[level].name if level in self.bosses else level.replace("_", " ").title()

    def boss_starts(self, level_name: str) -> list[BossStart]:
        """The bosses that a level has."""
        level = self.levels[level_name]
        placed = [BossStart(obj.props.kind, obj.x, obj.y, obj.id) for obj in level.all("boss")]
        known = [start for start in placed if start.kind in self.bosses]
        return known if placed else first_release.implied_bosses(level_name, level, self.bosses)

    @index_of("bosses.", "levels.")
    def arenas(self) -> dict[str, list[str]]:
        """The levels that each boss is placed in. The first is its own: the one with its name, if that has it."""
        found: dict[str, list[str]] = {}
        for name in self.levels:
            for kind in dict.fromkeys(start.kind for start in self.boss_starts(name)):
                found.setdefault(kind, []).insert(0 if name == kind else len(self.levels), name)
        return found

    @index_of(*keys.ATTACK_FILES)
    def patterns(self) -> dict[str, Pattern]:
        """The patterns of all moves, enemies and bosses, by key."""
        found = {key: table for key, table in self.tables.items() if isinstance(table, Pattern)}
        found |= {key: each.move.pattern for key, each in self.moves.items()}
        for name, enemy in self.enemies.items():
            found |= {keys.enemy_pattern(name, attack.id): attack.pattern for attack in enemy.attacks}
        return found

    @index_of(*keys.ATTACK_FILES)
    def effects(self) -> dict[str, Any]:
        """Every pattern's effects, by key."""
        patterns = self.patterns.items()
        return {keys.effect(key, effect.id): effect for key, pattern in patterns for effect in pattern.effects}

    @index_of(*keys.ATTACK_FILES)
    def hit_data(self) -> dict[str, HitData]:
        """What the hits of each pattern do, by the pattern's key."""
        shared = self.folder("bosses.shared", HitData)
        found = {key: pattern.blow or shared.get(pattern.shared_blow or "") for key, pattern in self.patterns.items()}
        found |= {
            key: each.weapon_hit for key, each in self.moves.items() if not found[key] and _hits(each.move.pattern)
        }
        return {key: hit for key, hit in found.items() if hit}

    @index_of(*keys.ATTACK_FILES)
    def follow_up_effects(self) -> set[str]:
        """The keys of the effects that another effect starts, and that so have no time of their own."""
        patterns = self.patterns.items()
        return {keys.effect(key, name) for key, it in patterns for effect in it.effects for name in effect.follow_ups()}

    @index_of(USAGES)
    def usages(self) -> list[Usage]:
        """Every reference, condition, call of an action and shown text, in the files and the levels."""
        return list(chain.from_iterable(map(self._usages_in, [*self.tables, *map(keys.level, self.levels)])))

    @index_of(USAGES)
    def lasting_conditions(self) -> dict[str, dict[str, Expression]]:
        """What stands before each `for`, by who asks: a kind of foe, a level's key, or "" for the player anywhere."""
        found: dict[str, dict[str, Expression]] = {}
        for usage in (usage for usage in self.usages if usage.kind == CONDITION and "for" in usage.value.lower()):
            folder, name, *_ = f"{usage.file}.".split(".")
            asker = name if folder in ("enemies", "bosses") else usage.file if folder == "levels" else ""
            for part in parts_of(parse_condition(usage.value)):
                if isinstance(part, Operation) and part.operator == "for":
                    found.setdefault(asker, {})[part.text] = part.operands[0]
        return found

    @index_of(USAGES, "cutscenes")
    def action_calls(self) -> dict[str, ActionCall]:
        """Every call of an action, and the story's cutscenes, by key."""
        found = {usage.key: usage.value for usage in self.usages if usage.kind == ACTION}
        for name, scene in self.tables.get("cutscenes", {}).items():
            steps, duration = scene.timed_actions()
            key = keys.cutscene(name)
            found[key] = ActionCall(action="trigger_cutscene", duration=duration, text=scene.text)
            found |= {f"{key}.actions.{step.id or index}": step for index, step in enumerate(steps)}
        return found

    @index_of(USAGES, "cutscenes")
    def action_lists(self) -> dict[str, list[str]]:
        """The keys of the calls in each list of them, by the list's key."""
        found: dict[str, list[str]] = {}
        for key in self.action_calls:
            found.setdefault(key.rpartition(".")[0], []).append(key)
        return found


def _hits(pattern: Pattern) -> bool:
    return any(effect.hits for effect in pattern.effects)
