"""The level objects that stand in the way until something removes them, and the ground that does not last."""

from typing import Annotated, Literal

from game.schema.actions import ActionsText
from game.schema.conditions import ConditionText
from game.schema.declare import Health, Ref, Seconds, about, table, ticks
from game.schema.forms import FormId
from game.schema.level import LevelObject
from game.sim import actions, conditions
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.events import ObjectStruck
from game.sim.objects.mechanisms import FlagName
from game.sim.physics.shapes import Collider, Rect, overlap
from game.sim.state.attacks import DamageSource
from game.sim.state.base import Component


@table
class Barrier(ObjectProps):
    tiled_colour = "#8a7a60"
    needs_area = True

    def collider(self, obj: LevelObject, tick: TickContext, switch: bool | None) -> Collider | None:
        return Collider("solid", obj.rect, obj.id)


@table
class Gate(Barrier):
    """Solid unless its condition holds. It does not close while the player is in it."""

    type: Literal["gate"] = "gate"
    opens_when: ConditionText = about("Such as `lever and not alarm`.")

    def is_present(self, obj: LevelObject, tick: TickContext) -> bool:
        return not (self.opens_when and conditions.holds(tick.player_context(), self.opens_when))

    def swept_rects(self, obj: LevelObject) -> list[Rect]:
        return [obj.rect]


class Wear(Component, tag="Wear"):
    damage: int = 0


@table
class Breakable(Barrier):
    """A wall or a floor that is solid until it is struck down."""

    type: Literal["breakable"] = "breakable"
    hp: Health = about("The damage that breaks it.", default=1)
    form: FormId | None = about("Only this form can damage it.", default=None)
    move: Annotated[str, Ref("attack")] | None = about("Only this move, or `plunge`, can damage it.", default=None)
    disguised: bool = about("Whether it is painted as the ground round it.", default=False)
    stays_broken: bool = about("Whether it is broken for good, and not only for this visit.", default=True)
    flag: FlagName | None = about("On for as long as it is broken.", default=None)
    actions: ActionsText = about("Run as it breaks.", default="")

    def looks_solid(self) -> bool:
        return self.disguised

    def damage_taken(self, obj: LevelObject, tick: TickContext) -> int:
        wear = tick.world.find_component(Wear, obj.id)
        return wear.damage if wear else 0

    def is_present(self, obj: LevelObject, tick: TickContext) -> bool:
        return self.damage_taken(obj, tick) < self.hp and not tick.is_done(obj)

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        if tick.world.clock == 1 and self.flag and tick.is_done(obj):  # It was broken on an earlier visit.
            tick.set_flag(self.flag, True)

    def on_struck(self, obj: LevelObject, tick: TickContext, damage: int, source: DamageSource) -> None:
        if not self.is_present(obj, tick):
            return
        can_damage = self.form in (None, tick.progress.form) and self.move in (None, source.attack.rpartition(".")[2])
        y = max(obj.y, min(obj.y + obj.height, tick.player.middle))
        tick.events.append(ObjectStruck(obj.x, y, obj.id, "damaged" if can_damage else "unharmed"))
        tick.component(Wear, obj).damage += damage * can_damage
        if not self.is_present(obj, tick):
            if self.stays_broken:
                tick.mark_done(obj)
            if self.flag:
                tick.set_flag(self.flag, True)
            actions.run_property(tick, obj, "actions")


@table
class Secret(ObjectProps):
    """A hidden passage. It is painted as solid ground, and is not. It is gone for good once the player walks in."""

    tiled_colour = "#8a7a60"
    needs_area = True

    type: Literal["secret"] = "secret"

    def looks_solid(self) -> bool:
        return True

    def is_present(self, obj: LevelObject, tick: TickContext) -> bool:
        return not tick.is_done(obj)

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        left, bottom, right, top = tick.player.rect
        if overlap(obj.rect, (left + 0.1, bottom + 0.1, right - 0.1, top - 0.1)):
            tick.mark_done(obj)


class Crumble(Component, tag="Crumble"):
    clock: int = 0  # Ticks since the player stood on it, or 0.


@table
class CrumblingPlatform(Barrier):
    """A platform that falls away soon after the player stands on it."""

    type: Literal["crumbling"] = "crumbling"
    delay: Seconds = about("How long it holds.", default=0.5)
    returns_after: Seconds = about("How long it is then gone; 0 is for this visit.", default=2.0)
    one_way: bool = about("Whether it holds from above only.", default=False)

    def clock(self, obj: LevelObject, tick: TickContext) -> int:
        crumble = tick.world.find_component(Crumble, obj.id)
        return crumble.clock if crumble else 0

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        clock, gone_at = self.clock(obj, tick), ticks(self.delay) + 1
        if self.returns_after and clock >= gone_at + ticks(self.returns_after) - 1:
            tick.component(Crumble, obj).clock = 0
        elif (clock or tick.player.platform_id == obj.id) and (self.returns_after or clock < gone_at):
            tick.component(Crumble, obj).clock += 1
            if not clock:
                tick.events.append(ObjectStruck(obj.x, obj.y + obj.height, obj.id, "damaged"))

    def is_present(self, obj: LevelObject, tick: TickContext) -> bool:
        return self.clock(obj, tick) <= ticks(self.delay)

    def collider(self, obj: LevelObject, tick: TickContext, switch: bool | None) -> Collider | None:
        return Collider("one_way" if self.one_way else "solid", obj.rect, obj.id)
