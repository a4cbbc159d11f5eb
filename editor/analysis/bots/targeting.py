"""Where a bot wants to stand, and what it means to hit from there."""

from collections.abc import Callable
from typing import NamedTuple

from editor.analysis.bots.threats import Walls
from game.schema.declare import Box
from game.sim.arena import raised_hazards
from game.sim.boss import windows
from game.sim.context import PlayerContext, TickContext
from game.sim.physics.shapes import Rect

PRIORITY_RANGE = 4.0  # Tiles. A summon or a hazard within this is dealt with before the boss.
STAND_OFF_SHARE = 0.6  # The share of its weapon's reach that it stands away by.


class AttackTarget(NamedTuple):
    rect: Rect
    stand_x: float

    @property
    def x(self) -> float:
        return (self.rect[0] + self.rect[2]) / 2


def swing_box(f: PlayerContext) -> Box:
    return f.tick.form.weapon.attacks["attack1"].box


def choose_target(
    f: PlayerContext, seen: TickContext, walls: Walls, goes_for: Callable[[int], bool]
) -> AttackTarget | None:
    """`goes_for` says whether the bot takes the opening that a use of a skill gives."""
    me, boss_ctx, scene = f.actor, seen.nearest_boss_context(), seen
    reach = swing_box(f).x + swing_box(f).width / 2

    def beside(rect: Rect, side: float) -> AttackTarget:
        west, east = rect[0] - reach * STAND_OFF_SHARE, rect[2] + reach * STAND_OFF_SHARE
        fits_west, fits_east = west > walls[0] + me.width / 2, east < walls[1] - me.width / 2
        return AttackTarget(rect, east if (side > 0 and fits_east) or not fits_west else west)

    def nearest(rects: list[Rect]) -> AttackTarget:
        rect = min(rects, key=lambda rect: abs(rect[0] + rect[2] - 2 * me.x))
        return beside(rect, 2 * me.x - rect[0] - rect[2])

    small = [enemy_ctx.actor.rect for enemy_ctx in seen.enemy_contexts() if enemy_ctx.actor.hp > 0]
    if not boss_ctx or boss_ctx.actor.hp <= 0:
        return nearest(small) if small else None
    boss, opening = boss_ctx.actor, boss_ctx.actor.window
    small = [rect for rect in small if rect[1] < me.y + me.height + reach]
    for change, _, thing in raised_hazards(scene.world, scene.content, scene.level) if scene.world.arena_events else ():
        use = boss_ctx.actor.find_use(change.source.use)
        if use and (skill := boss_ctx.definition.skills.get(use.skill)) and skill.can_backfire and goes_for(use.id):
            small.append(thing.rect)
    if near := [rect for rect in small if rect[0] - PRIORITY_RANGE < me.x < rect[2] + PRIORITY_RANGE]:
        return nearest(near)
    if opening and goes_for(opening.use):
        weak = windows.weak_point_rect(boss_ctx, windows.settings_of(boss_ctx, opening))
        offset = (weak[0] + weak[2]) / 2 - boss.x
        return beside(weak, offset if abs(offset) > boss.width / 4 else me.x - boss.x)
    return nearest([boss.rect])
