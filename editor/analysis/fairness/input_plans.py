"""The moves that the fairness search combines. An input plan is a few moves, each with the tick that it starts on."""

from typing import NamedTuple

from editor.analysis.weapon_reach import swing_box
from editor.documents.messages import joined, message
from game.language import N_
from game.schema.bosses import Skill, Window
from game.schema.content import Content
from game.schema.content_keys import split_attack_id
from game.schema.declare import ticks
from game.schema.player import Ability
from game.sim.arena import raised_hazards
from game.sim.boss import windows
from game.sim.context import TickContext
from game.sim.intent import BUTTON_BITS
from game.sim.physics.shapes import Rect
from game.sim.state.game import GameState

HeldInput = tuple[int, int, int]  # The stick across and up, each from -1 to 1, and the buttons that are down.
FOREVER = 10_000  # Ticks.
CHASE_REACH_SHARE = 0.8  # A chase closes to this share of the weapon's reach.


class PlanMove(NamedTuple):
    """Holds the stick for `length` ticks, and each button from one tick until another. The next move cuts it short."""

    name: str
    side: int  # 1 is toward where the boss is as the move starts.
    length: int
    buttons: tuple[tuple[str, int, int], ...] = ()
    leads: tuple[int, ...] = ()  # Ticks before a hit at which it most often works. The quick search tries only these.
    needs: Ability | None = None
    up: int = 0  # 1 holds the stick up as well, and -1 down.
    first: tuple[int, int] = (0, 0)  # Another side that the stick is on at first, and for how many ticks.

    def input_at(self, state: GameState, content: Content, elapsed: int, toward: int) -> HeldInput:
        bits = content.registry.button_bits
        held = sum({bits[button] for button, start, end in self.buttons if start <= elapsed < end})
        side = self.first[0] if elapsed < self.first[1] else self.side
        return (side * toward, self.up, held) if elapsed < self.length else (0, 0, held)


class ChaseAndStrike(NamedTuple):
    """Runs to the summon or hazard that opens a skill's window, then to the weak point, and attacks each."""

    skill: Skill
    window: Window
    name: str = message(N_("strike"))

    def input_at(self, state: GameState, content: Content, elapsed: int, toward: int) -> HeldInput:
        tick = TickContext(state, content)
        (left, bottom, right, top), should_swing = self._target(tick)
        player = tick.player
        box = swing_box(tick)
        side = 1 if left + right > 2 * player.x else -1
        near = max(left - player.x, player.x - right) < (box.x + box.width / 2) * CHASE_REACH_SHARE
        under, over = player.y + box.y + box.height / 2 < bottom, player.y + box.y - box.height / 2 > top
        jump = should_swing and near and under and (player.vy > 0 or elapsed % 2)
        attack = should_swing and near and not under and not over and elapsed % 2
        held = BUTTON_BITS["jump"] * bool(jump) | BUTTON_BITS["attack"] * bool(attack)
        return 0 if near and side == player.facing else side, 0, held

    def _target(self, tick: TickContext) -> tuple[Rect, bool]:
        """The rectangle to run to, and whether to attack it yet."""
        boss_ctx = tick.nearest_boss_context()
        assert boss_ctx
        if boss_ctx.actor.window:
            return windows.weak_point_rect(boss_ctx, windows.settings_of(boss_ctx, boss_ctx.actor.window)), True
        triggers = [
            enemy_ctx.actor.rect
            for enemy_ctx in tick.enemy_contexts()
            if enemy_ctx.actor.summoned_by and enemy_ctx.actor.hp > 0
        ]
        if self.skill.can_backfire:
            triggers += [hazard.rect for _, _, hazard in raised_hazards(tick.world, tick.content, tick.level)]
        if triggers:
            return min(triggers, key=lambda rect: abs(rect[0] + rect[2] - 2 * tick.player.x)), True
        return windows.weak_point_rect(boss_ctx, self.window), False


class PlanStep(NamedTuple):
    move: PlanMove | ChaseAndStrike
    start: int  # Ticks since the skill began, not counting hit-stop.


InputPlan = tuple[PlanStep, ...]

_JUMP = (("jump", 0, 50),)
_DASH = (("dash", 0, 1),)
_DOUBLE_JUMP = (("jump", 0, 26), ("jump", 28, 80))
_JUMP_LEADS = (16, 26, 10)
_RUN_LEADS = (FOREVER, 20)
RUN_IN = PlanMove(message(N_("run in")), 1, FOREVER, leads=_RUN_LEADS)
PARRY = PlanMove(message(N_("parry")), 1, 1, (("parry", 0, 1),), (3, 8), "parry")
DASH_IN = PlanMove(message(N_("dash in")), 1, 1, _DASH, (4, 7, 14))
DASH_AWAY = PlanMove(message(N_("dash away")), -1, 1, _DASH, (14, 4))
MOVES = (
    PlanMove(message(N_("run away")), -1, FOREVER, leads=_RUN_LEADS),
    RUN_IN,
    PARRY,
    DASH_IN,
    DASH_AWAY,
    PlanMove(message(N_("jump")), 0, 0, _JUMP, _JUMP_LEADS),
    PlanMove(message(N_("jump in")), 1, 50, _JUMP, _JUMP_LEADS),
    PlanMove(message(N_("jump away")), -1, 50, _JUMP),
    PlanMove(message(N_("jump over")), 1, 60, _JUMP, first=(0, 6)),
    PlanMove(message(N_("high jump over")), 1, 60, _JUMP, first=(0, 14)),
    PlanMove(message(N_("wall jump in")), 1, 90, _DOUBLE_JUMP, needs="wall_grab", first=(-1, 28)),
    PlanMove(message(N_("step away")), -1, 14),
    PlanMove(message(N_("step in")), 1, 14),
    PlanMove(message(N_("double jump")), 0, 0, _DOUBLE_JUMP, needs="double_jump"),
    PlanMove(message(N_("double jump in")), 1, 80, _DOUBLE_JUMP, needs="double_jump"),
    PlanMove(message(N_("air dash in")), 1, 50, (*_JUMP, ("dash", 20, 21)), needs="aerial_dash"),
    PlanMove(message(N_("air dash away")), -1, 50, (*_JUMP, ("dash", 20, 21)), needs="aerial_dash"),
)


def cast_move(content: Content, skill: str) -> PlanMove | None:
    """A move that switches to the form of a player's skill, such as sky.spirit1, and casts the skill."""
    form, name = split_attack_id(skill)
    cast = content.move_index.moveset(form).moves.get(name) if form in content.forms else None
    if cast is None or (wanted := cast.move.input) is None or wanted.button not in BUTTON_BITS:
        return None
    switch = form_button(content, form), 0, 1
    return PlanMove(
        message(N_("cast {skill}"), skill=skill), 1, 2, (switch, (wanted.button, 1, 2 + ticks(wanted.charge)))
    )


def form_button(content: Content, form: str) -> str:
    return f"form{list(content.forms).index(form) + 1}"


def describe_plan(plan: InputPlan) -> str:
    return joined(step.move.name for step in plan) or message(N_("stand still"))
