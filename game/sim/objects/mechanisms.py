"""The level objects that set flags and run actions: switches and triggers."""

from typing import Annotated, Literal

from game.schema.actions import ActionsText
from game.schema.declare import Ref, Seconds, about, table, ticks
from game.schema.level import LevelObject
from game.sim import actions
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.events import Switched
from game.sim.interaction import is_near
from game.sim.physics.shapes import Rect, overlap
from game.sim.prompt import Prompt
from game.sim.state.attacks import DamageSource
from game.sim.state.base import Component

FlagName = Annotated[str, Ref("flag")]
PLATE_HEIGHT = 0.25  # Tiles. Feet within this of a plate's top press it.


class SwitchTimer(Component, tag="SwitchTimer"):
    left: int = 0  # Ticks until it turns its flag off, or 0 if it will not.


@table
class Switch(ObjectProps):
    """A lever, or a plate to stand on, that turns a flag on."""

    tiled_colour = "#3d9484"
    needs_area = True

    type: Literal["switch"] = "switch"
    flag: FlagName = about("The flag.")
    by: Literal["hit_or_use", "hit", "use", "weight"] = about("What works it.", default="hit_or_use")
    duration: Seconds = about("The flag goes off after this long; 0 is never, or for a plate at once.", default=0.0)
    toggles: bool = about("Whether working it again turns the flag off.", default=False)
    actions: ActionsText = about("Run each time that it turns the flag on.", default="")

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        timer = tick.world.find_component(SwitchTimer, obj.id)
        if tick.world.clock == 1 and (self.duration or self.by == "weight") and self.flag in tick.content.saved_flags:
            tick.set_flag(self.flag, False)  # Its time ran out while the player was away.
        if timer and timer.left:
            timer.left -= 1
            if not timer.left:
                self._set(obj, tick, False)

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        if self.by == "weight":
            left, bottom, right, top = obj.rect
            plate: Rect = left, bottom - PLATE_HEIGHT, right, top + PLATE_HEIGHT
            if any(actor.grounded and overlap(plate, actor.rect) for actor in (tick.player, *tick.foes)):
                self._set(obj, tick, True)
                tick.component(SwitchTimer, obj).left = ticks(self.duration) + 2

    def is_usable(self, obj: LevelObject, tick: TickContext) -> bool:
        return self.by in ("use", "hit_or_use") and (self.toggles or not tick.flag(self.flag))

    def prompt(self, obj: LevelObject, tick: TickContext) -> Prompt:
        return Prompt("{interact} Pull")

    def use(self, obj: LevelObject, tick: TickContext) -> None:
        is_on = not (self.toggles and tick.flag(self.flag))
        self._set(obj, tick, is_on)
        if self.duration:
            tick.component(SwitchTimer, obj).left = ticks(self.duration) * is_on

    def on_struck(self, obj: LevelObject, tick: TickContext, damage: int, source: DamageSource) -> None:
        if self.by in ("hit", "hit_or_use"):
            self.use(obj, tick)

    def _set(self, obj: LevelObject, tick: TickContext, on: bool) -> None:
        if on != tick.flag(self.flag):
            tick.set_flag(self.flag, on)
            tick.events.append(Switched(obj.x, obj.y + obj.height / 2, obj.id, "on" if on else "off"))
            if on:
                actions.run_property(tick, obj, "actions")


class TriggerState(Component, tag="TriggerState"):
    is_inside: bool = False
    has_run: bool = False


@table
class TriggerArea(ObjectProps):
    """Runs actions when the player walks into it."""

    tiled_colour = "#7b4fa8"
    needs_area = True

    type: Literal["trigger"] = "trigger"
    actions: ActionsText = about("Run as the player enters, such as `set_flag alarm; shake_arena`.", default="")
    on_leave: ActionsText = about("Run as the player leaves it again.", default="")
    runs: Literal["once", "each_visit", "always"] = about(
        "Once in a game, once for each visit to the room, or on every entry.", default="each_visit"
    )

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        is_inside = is_near(tick, obj, 0.0)
        if not is_inside and tick.world.find_component(TriggerState, obj.id) is None:
            return
        state = tick.component(TriggerState, obj)
        if state.is_inside and not is_inside:
            state.is_inside = False
            actions.run_property(tick, obj, "on_leave")
        elif is_inside and not state.is_inside and (self.runs == "always" or not (state.has_run or tick.is_done(obj))):
            state.is_inside = state.has_run = True
            if self.runs == "once":
                tick.mark_done(obj)
            actions.run_property(tick, obj, "actions")
