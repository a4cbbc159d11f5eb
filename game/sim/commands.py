"""The only ways in which tools change a running game. They are logged with the input, and replay like it."""

from typing import Literal

from msgspec import Struct

from game.schema.enemies import EnemyState
from game.schema.player import Ability, StateName
from game.sim import impacts, rooms
from game.sim.boss import choices, resources, windows
from game.sim.boss import controller as bosses
from game.sim.enemy import controller as enemies
from game.sim.player import machine, stats
from game.sim.player.controller import find_footing
from game.sim.player.records import Place
from game.sim.records import NEVER, Origin
from game.sim.state import Cast


class Order(Struct, frozen=True, tag=True):
    """One that names something that is not there does nothing."""

    def apply(self, cast: Cast) -> None:
        raise NotImplementedError


class Teleport(Order, frozen=True):
    x: float
    y: float

    def apply(self, cast: Cast) -> None:
        me = cast.frame.me
        me.place(self.x, self.y)
        me.grip, me.left_ledge_at, me.jump_rising = None, NEVER, False
        find_footing(me, cast.scene)
        if me.state == "wall_grab":
            machine.force(cast.frame, "air")


class SetAbility(Order, frozen=True):
    ability: Ability
    unlocked: bool

    def apply(self, cast: Cast) -> None:
        cast.state.progress.abilities[self.ability] = self.unlocked


class Give(Order, frozen=True):
    stat: stats.Stat
    amount: int

    def apply(self, cast: Cast) -> None:
        stats.give(cast.frame, self.stat, self.amount)


class GiveItem(Order, frozen=True):
    item: str

    def apply(self, cast: Cast) -> None:
        stats.give_item(cast.frame, self.item)


class Hurt(Order, frozen=True):
    amount: int
    boss: bool = False

    def apply(self, cast: Cast) -> None:
        if (target := cast.state.room.boss if self.boss else cast.frame.me) and self.amount > 0:
            impacts.inflict(cast, target, Origin(0, "command"), self.amount)


class SetCheat(Order, frozen=True):
    cheat: Literal["god", "infinite", "ai"]
    on: bool

    def apply(self, cast: Cast) -> None:
        setattr(cast.state.cheats, self.cheat, self.on)


class GoTo(Order, frozen=True):
    """Opens a level afresh, boss and all: this one, if none is named."""

    level: str = ""

    def apply(self, cast: Cast) -> None:
        progress, level = cast.state.progress, self.level or cast.scene.world.level
        progress.bosses = [name for name in progress.bosses if name != level]
        if progress.home.level != level:
            progress.home = Place(level)
        rooms.enter(cast, Place(level), "retry")


class Retry(Order, frozen=True):
    """The player's own quick retry: the fight with an unbeaten boss from its start, as if after a death and a rest."""

    boss: str

    def apply(self, cast: Cast) -> None:
        progress, content = cast.state.progress, cast.scene.content
        if self.boss in content.bosses and self.boss in content.levels and self.boss not in progress.bosses:
            progress.soul, progress.springs = 0, stats.max_springs(progress, content)
            rooms.enter(cast, Place(self.boss), "retry")


class Force(Order, frozen=True):
    state: StateName

    def apply(self, cast: Cast) -> None:
        machine.force(cast.frame, self.state)
        cast.frame.me.entered_at += not machine.STATES[self.state].is_action  # Its first tick is the coming one.


class Spawn(Order, frozen=True):
    """An enemy, or a boss in place of any that is there."""

    kind: str
    x: float
    y: float

    def apply(self, cast: Cast) -> None:
        room, content = cast.state.room, cast.scene.content
        if self.kind in content.enemies:
            room.enemies.append(enemies.born(self.kind, self.x, self.y, cast.scene))
        elif self.kind in content.bosses:
            if cast.bout:
                bosses.stand_down(cast.bout, "replaced")
            room.boss = bosses.born(self.kind, self.x, self.y, cast.scene)


class ForceEnemy(Order, frozen=True):
    enemy: int
    state: EnemyState

    def apply(self, cast: Cast) -> None:
        for mind in cast.minds:
            if mind.me.id == self.enemy and self.state == "dead":
                mind.me.hp = 0
            elif mind.me.id == self.enemy:
                enemies.change(mind, self.state, "forced")


class Fire(Order, frozen=True):
    """A boss's skill or sequence, by its full id, whatever its phase, range or cost."""

    id: str

    def apply(self, cast: Cast) -> None:
        boss, _, name = self.id.partition(".")
        if (bout := cast.bout) and bout.me.hp > 0 and bout.me.kind == boss:
            bout.me.stagger = 0
            choices.begin(bout, name)


class SetBoss(Order, frozen=True):
    """Sets what is given. A phase comes with the HP that it begins at, and without its transition."""

    phase: int | None = None
    hp: int | None = None
    resource: tuple[str, float] | None = None

    def apply(self, cast: Cast) -> None:
        if not (bout := cast.bout) or bout.me.hp <= 0:
            return
        if self.phase is not None and 1 <= self.phase <= len(bout.kit.phases):
            bosses.enter_phase(bout, self.phase)
            bout.me.hp = max(1, int(bout.phase.threshold * bout.kit.kind.hp))
        if self.hp is not None:
            bout.me.hp = max(0, min(self.hp, bout.kit.kind.hp))
        if self.resource and (name := self.resource[0]) in bout.kit.resources:
            resources.add(bout, name, self.resource[1] - resources.level(bout, name))


class OpenWindow(Order, frozen=True):
    """Opens the `manual` windows of the boss's latest skill."""

    def apply(self, cast: Cast) -> None:
        if (bout := cast.bout) and bout.me.hp > 0 and bout.me.uses:
            use = bout.me.uses[-1]
            skill = bout.kit.skills.get(use.skill)
            for window in skill.windows if skill else ():
                if window.trigger == "manual":
                    windows.call(bout, use, window)


Command = (
    Teleport | SetAbility | Give | GiveItem | Hurt | SetCheat | GoTo | Force | Spawn | ForceEnemy | Fire | SetBoss
    | OpenWindow | Retry
)  # fmt: skip
