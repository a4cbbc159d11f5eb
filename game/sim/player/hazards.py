"""What the level itself does to the player: hazards, deep water, falls and being crushed."""

from game.schema.patterns import HitData
from game.sim import stats
from game.sim.combat.damage import resolve_hit
from game.sim.context import PlayerContext
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import SKIN
from game.sim.player import combat, safe_ground
from game.sim.state.actor import LEVEL_ID
from game.sim.state.attacks import DamageSource
from game.sim.state.base import NEVER


def pogo_off_hazards(ctx: PlayerContext, hitbox: ActiveHitbox) -> None:
    """A move with `pogo` bounces off a hazard, once."""
    if (
        hitbox.already_hit is None
        or LEVEL_ID in hitbox.already_hit
        or not (ctx.actor.pattern_run and combat.pogos(ctx, hitbox))
    ):
        return
    if any(volume.material == "hazard" for volume in ctx.tick.space.volumes(*hitbox.rect)):
        hitbox.already_hit.append(LEVEL_ID)
        stats.refill_air_charges(ctx.tick, "hit")
        combat.pogo(ctx)


def apply_hazards(ctx: PlayerContext) -> None:
    player, space = ctx.actor, ctx.tick.space
    half = player.width / 2 - SKIN
    if player.y + player.height < 0:
        _hurt_and_return(ctx, "fall", ctx.content.stats.hazard_damage)
    elif player.crushed:
        _hurt_and_return(ctx, "crush", ctx.content.stats.hazard_damage)
    elif volumes := space.volumes(player.x - half, player.y + SKIN, player.x + half, player.y + player.height - SKIN):
        if any(volume.material == "hazard" for volume in volumes):
            _hurt_and_return(ctx, "hazard", ctx.content.stats.hazard_damage)
        elif space.water_at(player.x, player.middle) and not ctx.tick.has_ability("swim"):
            _hurt_and_return(ctx, "water", player.hp)


def _hurt_and_return(ctx: PlayerContext, cause: str, damage: int) -> None:
    """Hurts the player through any invincibility, and returns one who lives to the last safe ground."""
    player, source = ctx.actor, DamageSource(LEVEL_ID, cause)
    hitbox = ActiveHitbox(
        LEVEL_ID, source, HitData(damage=damage), player.rect, player.x, ignores_invincibility=True, exact=True
    )
    combat.on_hit_taken(ctx, resolve_hit(hitbox, player, combat.defence(ctx, hitbox), ctx.tick))
    if player.hp:
        x, y = safe_ground.find(ctx.tick)
        player.place(x, y)
        player.platform_id = safe_ground.platform_under(ctx.tick, x, y)
        player.wall_grip = None
        player.left_ledge_at = NEVER
