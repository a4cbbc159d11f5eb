"""The frame meter: what the player and their opponent are doing on each tick, and who can act first."""

from collections import deque
from typing import Literal

from msgspec import Struct

from game.schema.declare import ticks
from game.sim.combat.patterns import ACTIVE
from game.sim.context import PlayerContext, TickContext
from game.sim.intent import Intent
from game.sim.player import machine
from game.sim.player.combat import is_invincible
from game.sim.state.actor import Actor
from game.sim.state.boss import Boss

MeterPhase = Literal["free", "start-up", "active", "recovery", "invincible", "parry", "vulnerable", "stunned"]
MAX_CELLS = 300
MAX_IDLE_TICKS = 12  # After this many ticks with no action the meter holds still, so that it can be read.


class Activity(Struct, frozen=True, gc=False):
    phase: MeterPhase
    busy: bool


class MeterCell(Struct, frozen=True, gc=False):
    tick: int
    player: Activity
    foe: Activity | None
    intent: Intent
    frozen: bool


def player_activity(ctx: PlayerContext) -> Activity:
    player = ctx.actor
    busy = player.action is not None or not machine.is_free(ctx)
    if player.state in ("hurt", "held", "dead"):
        return Activity("stunned", busy)
    if player.state == "parry":
        return Activity("parry" if player.clock < ticks(ctx.content.combat.parry.window) else "recovery", busy)
    if player.state == "plunge" and player.has_plunge_landed:
        return Activity("active" if player.plunged_at == player.now else "recovery", busy)
    if player.pattern_run:
        return Activity(_phase_of_stage(player.pattern_run.stage), busy)
    if is_invincible(ctx):
        return Activity("invincible", busy)
    return Activity(
        "free" if not busy else "start-up" if player.state == "spring" and not player.spring_has_healed else "recovery",
        busy,
    )


def foe_activity(foe: Actor, vulnerable: bool) -> Activity:
    busy = bool(foe.stagger or foe.pattern_run or foe.hp <= 0)
    if foe.pattern_run and foe.pattern_run.stage == ACTIVE:
        return Activity("active", busy)
    if vulnerable:
        return Activity("vulnerable", busy)
    return Activity(_phase_of_stage(foe.pattern_run.stage) if foe.pattern_run else "stunned" if busy else "free", busy)


def _phase_of_stage(stage: int) -> MeterPhase:
    return "start-up" if stage < ACTIVE else "active" if stage == ACTIVE else "recovery"


class FrameMeter:
    def __init__(self) -> None:
        self.cells: deque[MeterCell] = deque(maxlen=MAX_CELLS)
        self.advantage: int | None = None  # Ticks by which the player was free first, after both were busy.
        self.opponent = ""
        self._lead: int | None = None
        self._idle_ticks = MAX_IDLE_TICKS

    def record(self, tick: TickContext, intent: Intent, selected: int | None = None) -> None:
        """Adds a tick's cell.

        The opponent is the selected enemy, or else the nearest boss, or else the nearest enemy.
        """
        state = tick.state
        player = tick.player
        while self.cells and self.cells[-1].tick >= state.tick:  # After a rewind.
            self.cells.pop()
            self._lead = self.advantage = None
        foe = min(
            tick.foes,
            key=lambda candidate: (
                candidate.id != selected,
                not isinstance(candidate, Boss),
                abs(candidate.x - player.x),
            ),
            default=None,
        )
        self.opponent = getattr(foe, "kind", "")
        opponent_activity = foe_activity(foe, isinstance(foe, Boss) and foe.window is not None) if foe else None
        cell = MeterCell(state.tick, player_activity(tick.player_context()), opponent_activity, intent, state.frozen)
        eventful = (
            cell.player.phase != "free"
            or (opponent_activity and opponent_activity.phase != "free")
            or intent.held
            or intent.pressed
        )
        self._idle_ticks = 0 if eventful else self._idle_ticks + 1
        if self._idle_ticks < MAX_IDLE_TICKS:
            self.cells.append(cell)
        if not cell.frozen:
            self._update_advantage(cell.player.busy, bool(opponent_activity and opponent_activity.busy))

    def _update_advantage(self, player_busy: bool, foe_busy: bool) -> None:
        if player_busy and foe_busy:
            self._lead = 0
        elif self._lead is not None and (player_busy or foe_busy):
            self._lead += 1 if foe_busy else -1
        elif self._lead is not None:
            self.advantage = self._lead
            self._lead = None
