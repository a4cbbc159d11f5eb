"""Vulnerability windows: one is open at a time, and each that opens also closes."""

from game.schema import content_keys as keys
from game.schema.bosses import (
    Window,
    WindowTrigger,
)
from game.schema.declare import ticks
from game.sim.boss.timing import window_length
from game.sim.context import BossContext
from game.sim.events import (
    WindowClosed,
    WindowOpened,
)
from game.sim.physics.shapes import Rect, place_box
from game.sim.state.boss import SkillUse, WindowRun


def settings_of(ctx: BossContext, run: WindowRun | None) -> Window | None:
    """A window as the content now has it."""
    if run and (skill := ctx.definition.skills.get(run.skill)):
        for window in skill.windows:
            if window.id == run.window:
                return window
    return None


def trigger(ctx: BossContext, use: SkillUse, cause: WindowTrigger) -> None:
    """Schedules the windows of a skill that have this trigger, once for each use."""
    skill = ctx.definition.skills.get(use.skill)
    for window in skill.windows if skill else ():
        if window.trigger == cause and window.id not in use.opened:
            use.opened.append(window.id)
            schedule(ctx, use, window)


def schedule(ctx: BossContext, use: SkillUse, window: Window) -> None:
    if not any((other.use, other.window) == (use.id, window.id) for other in ctx.actor.pending_windows):
        ctx.actor.pending_windows.append(WindowRun(use.skill, use.id, window.id))


def advance(ctx: BossContext) -> float:
    """Closes and opens what is due. Returns the stagger that a window forces as it opens."""
    boss = ctx.actor
    forced_stagger = 0.0
    if boss.window:
        boss.window.clock += 1
        window = settings_of(ctx, boss.window)
        if window is None or boss.window.clock >= window_length(window, ctx.content.rules.difficulty):
            close(ctx)
    waiting = boss.pending_windows
    boss.pending_windows = []
    for run in waiting:
        if (window := settings_of(ctx, run)) and run.clock < ticks(window.delay):
            run.clock += 1
            boss.pending_windows.append(run)
        elif window:
            close(ctx)
            boss.window = run
            run.clock = 0
            forced_stagger = max(forced_stagger, window.stagger)
            event = WindowOpened(
                *_middle(ctx, window),
                keys.attack_id(ctx.actor.kind, run.skill),
                window.weak_point,
                window.open_feedback,
                boss.id,
            )
            ctx.tick.events.append(event)
    return forced_stagger


def close(ctx: BossContext) -> None:
    if run := ctx.actor.window:
        window = settings_of(ctx, run)
        feedback = window.close_feedback if window else None
        ctx.tick.events.append(
            WindowClosed(*_middle(ctx, window), keys.attack_id(ctx.actor.kind, run.skill), feedback, ctx.actor.id)
        )
        ctx.actor.window = None


def weak_point_rect(ctx: BossContext, window: Window | None) -> Rect:
    """Where a window's weak point is."""
    boss = ctx.actor
    if window is None or window.weak_point == "full_body":
        return boss.rect
    box = window.box if window.weak_point == "custom" else ctx.definition.weak_points.get(window.weak_point)
    return place_box(box, boss.x, boss.y, boss.facing) if box else boss.rect


def _middle(ctx: BossContext, window: Window | None) -> tuple[float, float]:
    left, bottom, right, top = weak_point_rect(ctx, window)
    return (left + right) / 2, (bottom + top) / 2
