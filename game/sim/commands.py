"""The only ways in which tools change a running game. They are logged with the input, and replay like it."""

from typing import Literal

from msgspec import Struct

from game.schema import content_keys as keys
from game.sim import actors, dialogue, hits, rooms, stats
from game.sim.boss import resources, selection, windows
from game.sim.boss.controller import enter_phase
from game.sim.context import BossContext, TickContext
from game.sim.enemy.controller import change_state
from game.sim.player import machine
from game.sim.player.movement import find_footing
from game.sim.state.actor import LEVEL_ID, Actor
from game.sim.state.attacks import DamageSource
from game.sim.state.base import NEVER
from game.sim.state.player import Place


class Command(Struct, frozen=True):
    """A command that names a missing actor, state or skill is ignored. Its `tag` is its stored name."""

    def apply(self, tick: TickContext) -> None:
        raise NotImplementedError


def _living_bosses(tick: TickContext, actor_id: int) -> list[BossContext]:
    """The boss with this id, or with 0 every boss."""
    return [ctx for ctx in tick.boss_contexts() if ctx.actor.hp > 0 and actor_id in (0, ctx.actor.id)]


class Teleport(Command, frozen=True, tag="Teleport"):
    x: float
    y: float

    def apply(self, tick: TickContext) -> None:
        player, ctx = tick.player, tick.player_context()
        player.place(self.x, self.y)
        player.wall_grip = None
        player.left_ledge_at = NEVER
        player.jump_rising = False
        find_footing(ctx)
        if player.state == "wall_grab":
            machine.enter(ctx, "air")


class SetAbility(Command, frozen=True, tag="SetAbility"):
    ability: str
    unlocked: bool

    def apply(self, tick: TickContext) -> None:
        tick.progress.abilities[self.ability] = self.unlocked


class GiveStat(Command, frozen=True, tag="Give"):
    stat: stats.Stat
    amount: int

    def apply(self, tick: TickContext) -> None:
        stats.give(tick, self.stat, self.amount)


class GiveItem(Command, frozen=True, tag="GiveItem"):
    item: str

    def apply(self, tick: TickContext) -> None:
        stats.give_item(tick, self.item)


class EquipCharm(Command, frozen=True, tag="Equip"):
    """Puts a charm on, if the player has it and has the slots, or takes it off."""

    item: str
    on: bool

    def apply(self, tick: TickContext) -> None:
        stats.equip(tick.progress, tick.content, self.item, self.on)
        stats.give(tick, "hp", 0)


class SetFlag(Command, frozen=True, tag="Flag"):
    flag: str
    on: bool

    def apply(self, tick: TickContext) -> None:
        tick.set_flag(self.flag, self.on)


class Answer(Command, frozen=True, tag="Answer"):
    """A click in a conversation: on one of the choices on offer, counted from 0, or with none on offer anywhere."""

    index: int = 0

    def apply(self, tick: TickContext) -> None:
        dialogue.answer(tick, self.index)


class DealDamage(Command, frozen=True, tag="Hurt"):
    """Hurts the player, or every boss."""

    amount: int
    boss: bool = False

    def apply(self, tick: TickContext) -> None:
        targets: list[Actor] = [*tick.room.bosses] if self.boss else [tick.player]
        for target in targets if self.amount > 0 else ():
            hits.deal_damage(tick, target, DamageSource(LEVEL_ID, "command"), self.amount)


class SetCheat(Command, frozen=True, tag="SetCheat"):
    cheat: Literal["god", "infinite", "ai"]
    on: bool

    def apply(self, tick: TickContext) -> None:
        setattr(tick.cheats, self.cheat, self.on)


class LoadLevel(Command, frozen=True, tag="GoTo"):
    """Opens a level afresh, with its bosses unbeaten. With no level named it is the current one."""

    level: str = ""

    def apply(self, tick: TickContext) -> None:
        progress, level = tick.progress, self.level or tick.world.level
        placed = [start.kind for start in tick.content.boss_starts(level)] if level in tick.content.levels else []
        progress.bosses = [name for name in progress.bosses if name not in placed]
        if progress.home.level != level:
            progress.home = Place(level)
        rooms.enter_room(tick, Place(level), "retry")


class RetryBoss(Command, frozen=True, tag="Retry"):
    """The player's own quick retry: the fight with an unbeaten boss from its start, as if after a death and a rest."""

    boss: str
    level: str = ""  # Which of its arenas.

    def apply(self, tick: TickContext) -> None:
        progress, content = tick.progress, tick.content
        if self.boss in content.arenas and self.boss not in progress.bosses:
            arenas = content.arenas[self.boss]
            progress.soul = 0
            progress.springs = stats.max_springs(progress, content)
            rooms.enter_room(tick, Place(self.level if self.level in arenas else arenas[0]), "retry")


class ForcePlayerState(Command, frozen=True, tag="Force"):
    """A plug-in's state is still asked for its refusal, since its `enter` may rely on that."""

    state: str

    def apply(self, tick: TickContext) -> None:
        registry, ctx = tick.content.registry, tick.player_context()
        state = registry.player_states.get(self.state)
        if state and not (self.state in registry.added_player_states and state.refusal(ctx)):
            machine.enter(ctx, self.state)
            tick.player.entered_at += not state.runs_over_movement  # Its first tick is the coming one.


class Spawn(Command, frozen=True, tag="Spawn"):
    """Adds an enemy or a boss. A boss takes the place of those that are there, unless it comes `alongside` them."""

    kind: str
    x: float
    y: float
    alongside: bool = False

    def apply(self, tick: TickContext) -> None:
        if self.kind in tick.content.bosses and not self.alongside:
            for boss in tick.room.bosses:
                actors.remove_foe(tick, boss, "replaced")
        if self.kind in tick.content.foes:
            actors.spawn_foe(tick, self.kind, self.x, self.y)


class ForceEnemyState(Command, frozen=True, tag="ForceEnemy"):
    enemy: int
    state: str

    def apply(self, tick: TickContext) -> None:
        for ctx in tick.enemy_contexts():
            if ctx.actor.id == self.enemy and self.state == "dead":
                ctx.actor.hp = 0
            elif ctx.actor.id == self.enemy and self.state in tick.content.registry.enemy_states:
                change_state(ctx, self.state, "forced")


class FireSkill(Command, frozen=True, tag="Fire"):
    """Starts a skill or a sequence, such as `spider_guard.web_shot`, whatever its phase, range or cost."""

    id: str

    def apply(self, tick: TickContext) -> None:
        kind, name = keys.split_attack_id(self.id)
        for ctx in _living_bosses(tick, 0):
            if ctx.actor.kind == kind:
                ctx.actor.stagger = 0
                selection.start(ctx, name)


class SetBoss(Command, frozen=True, tag="SetBoss"):
    """Sets what is given. A phase comes with the HP that it begins at, and without its transition."""

    phase: int | None = None
    hp: int | None = None
    resource: tuple[str, float] | None = None
    actor: int = 0  # A boss's id, or 0 for every boss.

    def apply(self, tick: TickContext) -> None:
        for ctx in _living_bosses(tick, self.actor):
            boss, definition = ctx.actor, ctx.definition
            if self.phase is not None and 1 <= self.phase <= len(definition.phases):
                enter_phase(ctx, self.phase)
                boss.hp = max(1, int(definition.phase(self.phase).threshold * definition.hp))
            if self.hp is not None:
                boss.hp = max(0, min(self.hp, definition.hp))
            if self.resource and (name := self.resource[0]) in definition.resources:
                resources.add(ctx, name, self.resource[1] - resources.amount_of(ctx, name))


class OpenWindow(Command, frozen=True, tag="OpenWindow"):
    """Opens the `manual` windows of a boss's latest skill."""

    actor: int = 0  # A boss's id, or 0 for every boss.

    def apply(self, tick: TickContext) -> None:
        for ctx in _living_bosses(tick, self.actor):
            if (use := ctx.actor.latest_use) and (skill := ctx.definition.skills.get(use.skill)):
                for window in skill.windows:
                    if window.trigger == "manual":
                        windows.schedule(ctx, use, window)


AnyCommand = (
    Teleport | SetAbility | GiveStat | GiveItem | DealDamage | SetCheat | LoadLevel | RetryBoss | ForcePlayerState
    | Spawn | ForceEnemyState | FireSkill | SetBoss | OpenWindow | EquipCharm | SetFlag | Answer
)  # fmt: skip
