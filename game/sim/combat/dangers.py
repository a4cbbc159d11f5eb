"""The hitboxes that are live now, worked out from the state alone, and whom they meet."""

from collections.abc import Iterator

from msgspec import Struct

from game.schema.declare import Box
from game.schema.patterns import Area, Blow, Projectile, Strike
from game.sim.combat.missiles import warning_of
from game.sim.physics.shapes import Rect
from game.sim.records import PLAYER_ID, Actor, Origin, Performance, Shot
from game.sim.scene import Scene


class Danger(Struct, gc=False):
    id: int
    origin: Origin
    blow: Blow
    rect: Rect
    source_x: float  # It comes from this side of its target, and throws the target the other way.
    struck: list[int] | None = None  # Whom it is done with. One without a list hits again and again.
    shot: Shot | None = None
    melee: bool = False  # A swing or a plunge of the player's.
    round: bool = False  # The circle inside its square.
    inevitable: bool = False  # It passes through invincibility: poison, and the level's own hazards.
    lingering: bool = False  # It hurts without a flinch.
    exact: bool = False  # Nothing multiplies it.


def placed(box: Box, x: float, y: float, facing: int, scale: float = 1.0) -> Rect:
    """A box where an actor with these feet and this facing has it."""
    cx, cy, half_width, half_height = (
        x + box.x * facing * scale,
        y + box.y,
        box.width * scale / 2,
        box.height * scale / 2,
    )
    return cx - half_width, cy - half_height, cx + half_width, cy + half_height


def strikes(run: Performance, actor: Actor, scene: Scene) -> Iterator[Danger]:
    for hitbox in run.hitboxes:
        effect, blow = scene.content.effects.get(hitbox.effect), scene.content.blows.get(run.pattern)
        if isinstance(effect, Strike) and blow:
            rect = placed(effect.box, actor.x, actor.y, actor.facing, run.origin.reach)
            yield Danger(hitbox.id, run.origin, blow, rect, actor.x, hitbox.struck)


def missiles(scene: Scene) -> Iterator[Danger]:
    effects, blows = scene.content.effects, scene.content.blows
    for shot in scene.world.shots:
        effect, blow = effects.get(shot.effect), blows.get(shot.pattern)
        if isinstance(effect, Projectile) and blow and not shot.spent:
            half, x, y = effect.size * shot.origin.reach / 2, shot.x, shot.y
            yield Danger(
                shot.id, shot.origin, blow, (x - half, y - half, x + half, y + half), x - shot.vx, shot.struck, shot
            )
    for zone in scene.world.zones:
        effect, blow = effects.get(zone.effect), blows.get(zone.pattern)
        if isinstance(effect, Area) and blow and zone.clock > warning_of(zone, effect):
            rect = placed(effect.box, zone.x, zone.y, zone.facing, zone.origin.reach)
            yield Danger(zone.id, zone.origin, blow, rect, zone.x, zone.struck)


def gather(dangers: list[Danger], scene: Scene) -> list[tuple[Danger, Actor]]:
    """Each meeting of a danger and a living target: the hardest first, and equal ones from left to right."""
    met = []
    foes = [(foe, foe.rect) for foe in scene.foes if foe.hp > 0]
    player = [(scene.player, scene.player.rect)] if scene.player.hp > 0 else []
    for danger in dangers:
        left, bottom, right, top = danger.rect
        for target, body in foes if danger.origin.owner == PLAYER_ID else player:
            meets = left < body[2] and body[0] < right and bottom < body[3] and body[1] < top
            if meets and target.id not in (danger.struck or ()) and (not danger.round or _in_circle(danger.rect, body)):
                met.append((danger, target))
    return sorted(met, key=lambda pair: (-pair[0].blow.damage, pair[0].rect))


def _in_circle(square: Rect, body: Rect) -> bool:
    radius = (square[2] - square[0]) / 2
    x, y = square[0] + radius, square[1] + radius
    dx, dy = max(body[0] - x, 0.0, x - body[2]), max(body[1] - y, 0.0, y - body[3])
    return dx * dx + dy * dy <= radius * radius
