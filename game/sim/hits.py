"""Hit detection: gathers every hitbox, finds the hurtboxes that each meets, and resolves those hits."""

from game.schema.level import LevelObject
from game.schema.patterns import HitData
from game.sim import actions
from game.sim.actors import Controlled, all_actors
from game.sim.combat import entities
from game.sim.combat.damage import Defence, resolve_hit, scaled_damage
from game.sim.context import TickContext
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import SKIN, Rect, overlap
from game.sim.physics.space import Space
from game.sim.state.actor import PLAYER_ID, Actor
from game.sim.state.attacks import DamageSource


def active_hitboxes(tick: TickContext, actors: dict[int, Controlled] | None = None) -> list[ActiveHitbox]:
    """Every hitbox in the room. It changes nothing, so the view and tools call it too."""
    found: list[ActiveHitbox] = []
    for controller, ctx in (actors or all_actors(tick)).values():
        found += controller.hitboxes(ctx)
    if tick.world.entities:
        found += entities.hitboxes(tick)
    if tick.world.actions:
        found += actions.hitboxes(tick)
    return found


def detect_hits(hitboxes: list[ActiveHitbox], actors: dict[int, Controlled]) -> list[tuple[ActiveHitbox, Actor]]:
    """Each hitbox with each living target that it meets: the hardest hit first, and equal ones from left to right.

    The player's hitboxes meet foes, and all others meet the player.
    """
    players: list[ActiveHitbox] = []
    others: list[ActiveHitbox] = []
    for hitbox in hitboxes:
        (players if hitbox.source.owner == PLAYER_ID else others).append(hitbox)
    hits = []
    for target_id, (controller, ctx) in actors.items():
        hostile = others if target_id == PLAYER_ID else players
        if hostile and ctx.actor.hp > 0:
            for hurtbox in controller.hurtboxes(ctx):
                body = hurtbox.rect
                for hitbox in () if hurtbox.is_weak_point else hostile:
                    left, bottom, right, top = hitbox.rect
                    overlaps = left < body[2] and body[0] < right and bottom < body[3] and body[1] < top
                    if overlaps and _reaches(hitbox, target_id, body, ctx.tick) and (hitbox, ctx.actor) not in hits:
                        hits.append((hitbox, ctx.actor))
    if len(hits) > 1:
        hits.sort(key=lambda hit: (-_strength(hit[0], actors[hit[1].id]), hit[0].rect))
    return hits


def _reaches(hitbox: ActiveHitbox, target_id: int, hurtbox: Rect, tick: TickContext) -> bool:
    """Whether a hitbox whose box overlaps a hurtbox really hits it."""
    if target_id in (hitbox.already_hit or ()):
        return False
    if (entity := hitbox.entity) and tick.content.effects[entity.effect].stopped_by_walls:
        left, bottom, right, top = hurtbox
        x, y = max(left + SKIN, min(right - SKIN, entity.x)), max(bottom + SKIN, min(top - SKIN, entity.y))
        return (x, y) == (entity.x, entity.y) or tick.space.clear_between(entity.x, entity.y, x, y)
    return hitbox.overlaps(hurtbox)


def _defence(hitbox: ActiveHitbox, target: Controlled) -> Defence:
    controller, ctx = target
    defence = controller.defence(ctx, hitbox)
    for hurtbox in controller.hurtboxes(ctx):
        if hurtbox.is_weak_point and not defence.weak_point and _touches(hitbox, hurtbox.rect):
            defence.weak_point = True
            defence.multiplier *= hurtbox.multiplier
        elif hurtbox.part and not (defence.part or hitbox.exact) and _touches(hitbox, hurtbox.rect):
            defence.part, defence.spares_hp = hurtbox.part, not hurtbox.hurts_actor
            defence.multiplier *= hurtbox.multiplier
    return defence


def _touches(hitbox: ActiveHitbox, rect: Rect) -> bool:
    return hitbox.turned.overlaps(rect) if hitbox.turned else overlap(hitbox.rect, rect)


def _strength(hitbox: ActiveHitbox, target: Controlled) -> float:
    _, ctx = target
    return scaled_damage(hitbox, ctx.actor, _defence(hitbox, target), ctx.content)


def apply_hit(hitbox: ActiveHitbox, target: Actor, actors: dict[int, Controlled]) -> None:
    """Resolves one hit, and tells the target and the attacker what came of it."""
    if target.hp <= 0:
        return
    controller, ctx = actors[target.id]
    result = resolve_hit(hitbox, target, _defence(hitbox, actors[target.id]), ctx.tick)
    controller.on_hit_taken(ctx, result)
    if hitbox.source.owner != target.id and hitbox.source.owner in actors:
        controller, ctx = actors[hitbox.source.owner]
        controller.on_hit_dealt(ctx, result)
    if result.kind == "landed" and (effect_ctx := hitbox.effect_ctx) and effect_ctx.actor.pattern_run is effect_ctx.run:
        ctx.content.effects[effect_ctx.key].on_hit(effect_ctx, target, result.broke_poise)


def strike_objects(tick: TickContext, hitboxes: list[ActiveHitbox]) -> None:
    """Tells each level object of the player's hitboxes that meet it. A hitbox keeps minus the object's id."""
    for hitbox in (hitbox for hitbox in hitboxes if hitbox.source.owner == PLAYER_ID):
        x, y = (hitbox.entity.x, hitbox.entity.y) if hitbox.entity else (tick.player.x, tick.player.middle)
        for obj in tick.with_hook("on_struck"):
            is_new = -obj.id not in (hitbox.already_hit or ())
            if is_new and hitbox.overlaps(obj.rect) and is_in_sight(obj, x, y, tick.space):
                if hitbox.already_hit is not None:
                    hitbox.already_hit.append(-obj.id)
                obj.props.on_struck(
                    obj, tick, max(1, int(hitbox.hit.damage * hitbox.source.power + 0.5)), hitbox.source
                )


def is_in_sight(obj: LevelObject, x: float, y: float, space: Space) -> bool:
    """A lever cannot be struck through the gate that it opens."""
    left, bottom, right, top = obj.rect
    margin = 16 * SKIN
    nearest = max(left - margin, min(right + margin, x)), max(bottom - margin, min(top + margin, y))
    return nearest == (x, y) or space.clear_between(x, y, *nearest)


def throw(tick: TickContext, target: Actor, velocity: tuple[float, float], damage: int, source: DamageSource) -> None:
    """Hurts an actor through any invincibility, and sends it flying."""
    actors = all_actors(tick)
    if damage:
        apply_hit(
            ActiveHitbox(0, source, HitData(damage=damage), target.rect, target.x, ignores_invincibility=True),
            target,
            actors,
        )
    controller, ctx = actors[target.id]
    target.held = 0
    controller.on_thrown(ctx, *velocity)


def deal_damage(tick: TickContext, target: Actor, source: DamageSource, damage: int, is_poison: bool = False) -> None:
    """Damage that comes from no hitbox: a command's or a poison's. Only a command's on the player can be avoided."""
    exact = is_poison or target is not tick.player
    hitbox = ActiveHitbox(0, source, HitData(damage=damage), target.rect, target.x)
    hitbox.exact = hitbox.ignores_invincibility = exact
    hitbox.no_flinch = is_poison
    apply_hit(hitbox, target, all_actors(tick))
