"""Finds where attacks will hurt, by running a copy of the game ahead with a player whom nothing can touch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.schema.content import Content
from game.schema.level import Point
from game.session import snapshots
from game.sim import rooms
from game.sim.arena import action_of
from game.sim.combat.patterns import ACTIVE
from game.sim.commands import Command
from game.sim.events import EffectStarted, Event, StageEntered
from game.sim.hitboxes import ActiveHitbox
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import PatternRun
from game.sim.state.boss import Boss
from game.sim.state.enemy import Enemy
from game.sim.state.game import GameState
from game.sim.step import run_tick

FOREVER = 10**9  # Ticks.


@dataclass
class HitboxPath:
    """One hitbox, on each tick of the world's clock from `start`."""

    start: int
    boxes: list[ActiveHitbox] = field(default_factory=list)

    @property
    def effect(self) -> str:
        """The key of the effect that makes it. A hazard of the arena has none."""
        box = self.boxes[0]
        return box.entity.effect if box.entity else box.effect_ctx.key if box.effect_ctx else ""


class Forecast:
    """What the foes' attacks will do if no foe decides anything more.

    Without `commands`, each foe finishes only the pattern that it is in, which is all that a player can see of it.
    With them, whatever they start is played to its end.
    """

    def __init__(self, state: GameState, content: Content, commands: Sequence[Command] = ()) -> None:
        self.content = content
        self.paths: list[HitboxPath] = []
        self.aimed_at: dict[int, Point] = {}  # Where the player was put, on each tick on which a foe may have aimed.
        self.is_over = False
        self._commands = list(commands)
        self._plays_whole_skills = bool(commands)
        self._state = state = snapshots.load(snapshots.save(state), content)
        self._open: dict[int, HitboxPath] = {}
        self._dangers = {self.clock: dangers_in(state, content)}
        state.cheats.ai, state.cheats.god = False, True
        player = state.room.player
        player.state, player.action, player.pattern_run, player.pressed_at = "air", None, None, {}
        player.invincible_until, player.held = FOREVER, 0
        self._place = player.x, player.y
        self._forget_unseen_patterns()

    @property
    def clock(self) -> int:
        return self._state.room.world.clock

    def foresaw(self, state: GameState) -> bool:
        """Whether a later state of the real game has the dangers that were forecast for it."""
        expected = self._dangers.get(state.room.world.clock, [] if self.is_over else None)
        return expected == dangers_in(state, self.content)

    def extend(self, until: int, player_at: Callable[[int], Point] | None = None) -> None:
        """Runs on to a time on the world's clock. The player stays put, unless `player_at` says where they are."""
        state, room = self._state, self._state.room
        for _ in range(until - self.clock):
            is_busy = self._commands or (
                self._plays_whole_skills and any(it.skill or it.sequence for it in room.bosses)
            )
            self.is_over = state.room is not room or not (is_busy or self._dangers.get(self.clock))
            if self.is_over:
                return
            place = player_at(self.clock + 1) if player_at else self._place
            room.player.place(*place)
            room.world.hit_stop = 0
            tick = rooms.reconcile(state, self.content)
            self._record(run_tick(tick, self._commands, holds_player_still=True))
            self._commands = []
            if any(map(_may_aim, tick.events)):
                self.aimed_at[self.clock] = place
            self._forget_unseen_patterns()
            self._dangers[self.clock] = dangers_in(state, self.content)

    def _record(self, hitboxes: list[ActiveHitbox]) -> None:
        before, self._open = self._open, {}
        for box in hitboxes:
            is_touch = box.id == box.source.owner
            if box.source.owner != PLAYER_ID and not is_touch and PLAYER_ID not in (box.already_hit or ()):
                key = box.id if box.already_hit is not None else hash((box.id, box.rect))  # Hazards share an id.
                if (path := before.get(key)) is None:
                    self.paths.append(path := HitboxPath(self.clock))
                path.boxes.append(box)
                self._open[key] = path

    def _forget_unseen_patterns(self) -> None:
        for foe in () if self._plays_whole_skills else self._state.room.foes:
            if not _is_dangerous(foe.pattern_run):
                foe.pattern_run = None
                if isinstance(foe, Boss):
                    foe.skill = foe.sequence = None


def _may_aim(event: Event) -> bool:
    return isinstance(event, EffectStarted) or (isinstance(event, StageEntered) and event.stage == "windup")


def _is_dangerous(run: PatternRun | None) -> bool:
    return run is not None and run.stage <= ACTIVE


def _runs(foe: Enemy | Boss) -> list[PatternRun | None]:
    return (
        [foe.pattern_run, *(each.pattern_run for each in foe.passives.values())]
        if isinstance(foe, Boss)
        else [foe.pattern_run]
    )


def dangers_in(state: GameState, content: Content) -> list[object]:
    """All that can still hurt the player with no new decision, in a form that compares equal if it is the same."""
    room = state.room
    found: list[object] = [
        (foe.id, run.pattern, run.stage, foe.facing, round(foe.x, 1))
        for foe in room.foes
        for run in _runs(foe)
        if run and _is_dangerous(run)
    ]
    found += [(round(it.x, 1), round(it.y, 1)) for it in room.world.entities if it.source.owner != PLAYER_ID]
    calls = ((running.key, content.action_calls.get(running.key)) for running in room.world.actions)
    return found + [key for key, call in calls if call and action_of(call, content).hurts]
