"""Chooses what a bot attacks, and where it stands to do so."""

from collections.abc import Callable
from typing import NamedTuple

from editor.analysis.bots.threats import Walls
from editor.analysis.weapon_reach import swing_box
from game.sim.arena import raised_hazards
from game.sim.boss import parts, windows
from game.sim.context import PlayerContext, TickContext
from game.sim.physics.shapes import Rect

PRIORITY_RANGE = 4.0  # Tiles. A summon or a hazard within this is dealt with before the boss.
STAND_OFF_SHARE = 0.6  # A bot stands this share of its weapon's reach from its target.


class AttackTarget(NamedTuple):
    rect: Rect
    stand_x: float

    @property
    def x(self) -> float:
        return (self.rect[0] + self.rect[2]) / 2


def choose_target(
    ctx: PlayerContext, delayed_tick: TickContext, walls: Walls, takes_opening: Callable[[int], bool]
) -> AttackTarget | None:
    """The summon, hazard, weak point or boss to attack, if there is one.

    `takes_opening` says whether the bot goes for the opening that a use of a skill gives.
    """
    player = ctx.actor
    boss_ctx = delayed_tick.nearest_boss_context()
    reach = (box := swing_box(ctx.tick)).x + box.width / 2

    def beside(rect: Rect, side: float) -> AttackTarget:
        west, east = rect[0] - reach * STAND_OFF_SHARE, rect[2] + reach * STAND_OFF_SHARE
        fits_west, fits_east = west > walls[0] + player.width / 2, east < walls[1] - player.width / 2
        return AttackTarget(rect, east if (side > 0 and fits_east) or not fits_west else west)

    def nearest(rects: list[Rect]) -> AttackTarget:
        rect = min(rects, key=lambda rect: abs(rect[0] + rect[2] - 2 * player.x))
        return beside(rect, 2 * player.x - rect[0] - rect[2])

    minor_targets = [enemy_ctx.actor.rect for enemy_ctx in delayed_tick.enemy_contexts() if enemy_ctx.actor.hp > 0]
    if not boss_ctx or boss_ctx.actor.hp <= 0:
        return nearest(minor_targets) if minor_targets else None
    boss = boss_ctx.actor
    window = boss_ctx.actor.window
    minor_targets = [rect for rect in minor_targets if rect[1] < player.y + player.height + reach]
    world = delayed_tick.world
    hazards = raised_hazards(world, delayed_tick.content, delayed_tick.level) if world.actions else ()
    for active_event, _, hazard in hazards:
        use = boss_ctx.actor.find_use(active_event.source.use)
        if (
            use
            and (skill := boss_ctx.definition.skills.get(use.skill))
            and skill.can_backfire
            and takes_opening(use.id)
        ):
            minor_targets.append(hazard.rect)
    if near := [rect for rect in minor_targets if rect[0] - PRIORITY_RANGE < player.x < rect[2] + PRIORITY_RANGE]:
        return nearest(near)
    if window and takes_opening(window.use):
        weak_point = windows.weak_point_rect(boss_ctx, windows.settings_of(boss_ctx, window))
        offset = (weak_point[0] + weak_point[2]) / 2 - boss.x
        return beside(weak_point, offset if abs(offset) > boss.width / 4 else player.x - boss.x)
    return nearest(
        [
            boss.rect,
            *(part.rect for part in parts.hurtboxes(boss_ctx) if part.rect[1] < player.y + player.height + reach),
        ]
    )
