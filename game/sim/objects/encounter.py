"""Encounters: fights in waves, in a room that is locked until they are won."""

from typing import Literal

from game.schema.actions import ActionsText
from game.schema.declare import Seconds, about, table, ticks
from game.schema.level import Level, LevelObject
from game.sim import actions
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.events import EncounterChanged
from game.sim.interaction import is_near
from game.sim.objects.mechanisms import FlagName
from game.sim.state.base import Component


class EncounterState(Component, tag="EncounterState"):
    has_begun: bool = False
    wave: int = 0  # The number of the latest wave to come.
    quiet_ticks: int = 0  # Since the last of its enemies died.
    is_cleared: bool = False


@table
class Encounter(ObjectProps):
    """Walking into it shuts the doors. The enemies that have a `wave` then come in the order of those numbers."""

    tiled_colour = "#c8402f"
    needs_area = True

    type: Literal["encounter"] = "encounter"
    pause: Seconds = about("The wait before each wave.", default=0.8)
    active_flag: FlagName | None = about("On while it lasts, for gates to close on.", default=None)
    cleared_flag: FlagName | None = about("On once it has been won.", default=None)
    stays_cleared: bool = about("Whether it is won for good, and not only for this visit.", default=True)
    on_start: ActionsText = about("Run as it starts.", default="")
    on_clear: ActionsText = about("Run as it is won.", default="")

    def is_under_way(self, obj: LevelObject, tick: TickContext) -> bool:
        state = tick.world.find_component(EncounterState, obj.id)
        return state is not None and state.has_begun and not state.is_cleared

    def locks_doors(self, obj: LevelObject, tick: TickContext) -> bool:
        return self.is_under_way(obj, tick)

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        if tick.world.clock == 1 and self.active_flag in tick.content.saved_flags:  # A death may have left it on.
            tick.set_flag(self.active_flag or "", False)

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        if self.is_under_way(obj, tick):
            self._advance_waves(obj, tick)
        elif tick.is_done(obj):
            self._set_flags(tick, is_cleared=True)
        elif is_near(tick, obj, 0.0) and not (state := tick.component(EncounterState, obj)).has_begun:
            state.has_begun = True
            self._set_flags(tick, is_cleared=False)
            tick.events.append(EncounterChanged(obj.x, obj.y, obj.id, "started", 0))
            actions.run_property(tick, obj, "on_start")

    def _advance_waves(self, obj: LevelObject, tick: TickContext) -> None:
        state = tick.component(EncounterState, obj)
        waves = {each.id: each.props.wave for each in enemies_of(obj, tick.level)}
        if any(foe.hp > 0 and foe.object_id in waves for foe in tick.foes):
            return
        state.quiet_ticks += 1
        if (following := min((wave for wave in waves.values() if wave > state.wave), default=0)) == 0:
            state.is_cleared = True
            if self.stays_cleared:
                tick.mark_done(obj)
            self._set_flags(tick, is_cleared=True)
            tick.events.append(EncounterChanged(obj.x, obj.y, obj.id, "cleared", state.wave))
            actions.run_property(tick, obj, "on_clear")
        elif state.quiet_ticks >= ticks(self.pause):
            state.wave, state.quiet_ticks = following, 0
            tick.events.append(EncounterChanged(obj.x, obj.y, obj.id, "wave", following))

    def _set_flags(self, tick: TickContext, is_cleared: bool) -> None:
        for flag, on in ((self.active_flag, not is_cleared), (self.cleared_flag, is_cleared)):
            if flag:
                tick.set_flag(flag, on)


def encounter_of(enemy: LevelObject, level: Level) -> LevelObject | None:
    """The encounter that an enemy with a wave belongs to: the one whose area is nearest."""

    def distance(encounter: LevelObject) -> float:
        left, bottom, right, top = encounter.rect
        return max(left - enemy.x, 0, enemy.x - right) + max(bottom - enemy.y, 0, enemy.y - top)

    return min(level.all("encounter"), key=distance, default=None)


def enemies_of(encounter: LevelObject, level: Level) -> list[LevelObject]:
    return [obj for obj in level.all("enemy") if obj.props.wave and encounter_of(obj, level) is encounter]


def has_wave_come(enemy: LevelObject, tick: TickContext) -> bool:
    encounter = encounter_of(enemy, tick.level)
    state = tick.world.find_component(EncounterState, encounter.id) if encounter else None
    return state is not None and state.wave >= enemy.props.wave
