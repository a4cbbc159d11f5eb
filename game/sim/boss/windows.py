"""Vulnerability windows: one is open at a time, and each opening has its closing."""

from game.schema.bosses import Window, WindowTrigger
from game.schema.declare import ticks
from game.sim.boss.records import Bout, Opening, Use
from game.sim.boss.timing import window_length
from game.sim.combat.dangers import placed
from game.sim.events import WindowClosed, WindowOpened
from game.sim.physics.shapes import Rect


def of(b: Bout, opening: Opening | None) -> Window | None:
    """What an opening's skill now says of it."""
    skill = b.kit.skills.get(opening.skill) if opening else None
    return next((each for each in skill.windows if each.id == opening.window), None) if opening and skill else None


def trigger(b: Bout, use: Use, cause: WindowTrigger) -> None:
    """Calls for the windows of a skill that have this trigger, once for each use."""
    skill = b.kit.skills.get(use.skill)
    for window in skill.windows if skill else ():
        if window.trigger == cause and window.id not in use.opened:
            use.opened.append(window.id)
            call(b, use, window)


def call(b: Bout, use: Use, window: Window) -> None:
    if not any((each.use, each.window) == (use.id, window.id) for each in b.me.coming):
        b.me.coming.append(Opening(use.skill, use.id, window.id))


def advance(b: Bout) -> float:
    """Closes and opens what is due. Returns the stagger that an opening forces."""
    me, stagger = b.me, 0.0
    if me.window:
        me.window.clock += 1
        window = of(b, me.window)
        if window is None or me.window.clock >= window_length(window, b.scene.content.rules.difficulty):
            close(b)
    waiting, me.coming = me.coming, []
    for opening in waiting:
        if (window := of(b, opening)) and opening.clock < ticks(window.delay):
            opening.clock += 1
            me.coming.append(opening)
        elif window:
            close(b)
            me.window, opening.clock, stagger = opening, 0, max(stagger, window.stagger)
            event = WindowOpened(*_middle(b, window), b.full_id(opening.skill), window.weak_point, window.open_feedback)
            b.scene.events.append(event)
    return stagger


def close(b: Bout) -> None:
    if opening := b.me.window:
        window = of(b, opening)
        feedback = window.close_feedback if window else None
        b.scene.events.append(WindowClosed(*_middle(b, window), b.full_id(opening.skill), feedback))
        b.me.window = None


def weak_rect(b: Bout, window: Window | None) -> Rect:
    """Where a window's weak point is."""
    me = b.me
    if window is None or window.weak_point == "full_body":
        return me.rect
    box = window.box if window.weak_point == "custom" else b.kit.kind.weak_points.get(window.weak_point)
    return placed(box, me.x, me.y, me.facing) if box else me.rect


def _middle(b: Bout, window: Window | None) -> tuple[float, float]:
    left, bottom, right, top = weak_rect(b, window)
    return (left + right) / 2, (bottom + top) / 2
