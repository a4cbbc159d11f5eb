"""The player's side of a hit: the plunge's hitbox, parrying and dodging, and what taking and dealing a hit do."""

from game.schema.declare import ticks
from game.schema.patterns import HitData
from game.sim import stats
from game.sim.combat import statuses
from game.sim.combat.damage import Defence, HitResult, attack_side, contact_point
from game.sim.context import PlayerContext
from game.sim.events import Dodged, Parried, Pogoed, Refusal, Refused
from game.sim.hitboxes import ActiveHitbox
from game.sim.player import machine
from game.sim.player.movement import launch
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource


def plunge_hitbox(ctx: PlayerContext) -> ActiveHitbox:
    """The impact of a plunge, which lasts one tick."""
    player, plunge = ctx.actor, ctx.content.movement.plunge
    damage = ctx.tick.moveset.weapon.damage
    hit = HitData(damage=damage, knockback=plunge.knockback, stagger=plunge.stagger, break_level=plunge.break_level)
    power = plunge.damage_multiplier * statuses.factor(player, ctx.content, "might")
    square = player.x - plunge.radius, player.y - plunge.radius, player.x + plunge.radius, player.y + plunge.radius
    return ActiveHitbox(
        PLAYER_ID, DamageSource(PLAYER_ID, "plunge", power=power), hit, square, player.x, melee=True, round=True
    )


def is_dodging(ctx: PlayerContext) -> bool:
    """Whether a dash is in its invincible part."""
    player = ctx.actor
    if player.state != "dash":
        return False
    early = player.clock < ticks(ctx.content.movement.dash.invincible)
    return player.air_dash or early or ctx.tick.has_ability("invincible_dash")


def is_invincible(ctx: PlayerContext) -> bool:
    player = ctx.actor
    plunging = player.state == "plunge" and not player.has_plunge_landed
    shielded = statuses.has(player, ctx.content, "invincibility")
    return player.now < player.invincible_until or is_dodging(ctx) or plunging or shielded


def defence(ctx: PlayerContext, hitbox: ActiveHitbox) -> Defence:
    player, parry = ctx.actor, ctx.content.combat.parry
    is_open = player.state == "parry" and player.clock < ticks(parry.window)
    return Defence(
        parry="none" if not is_open else "perfect" if player.clock < ticks(parry.perfect) else "open",
        dodging=is_dodging(ctx) or hitbox.id in player.dodged,
        invincible=is_invincible(ctx),
        multiplier=ctx.content.rules.difficulty.damage,
        unharmed=ctx.tick.cheats.god,
    )


def on_hit_taken(ctx: PlayerContext, result: HitResult) -> None:
    player, hitbox = ctx.actor, result.hitbox
    if result.kind in ("parried", "perfect"):
        _on_parry(ctx, result)
    elif result.kind == "dodged" and hitbox.id not in player.dodged:
        player.dodged.append(hitbox.id)
        ctx.tick.events.append(Dodged(player.x, player.middle, hitbox.source.attack))
    elif result.kind == "landed" and not hitbox.no_flinch:
        _explain_missed_parry(ctx, hitbox)
        hurt = ctx.content.combat.hurt
        ctx.tick.hit_stop(ticks(ctx.content.rules.hit_stop.taken))
        machine.enter(ctx, "hurt" if player.hp else "dead")
        _make_invincible(ctx, hurt.invincible)
        player.vx = result.knockback_side * max(hurt.knockback, hitbox.hit.knockback)
        launch(player, hurt.lift)


def _make_invincible(ctx: PlayerContext, seconds: float) -> None:
    """Of two spans of invincibility that overlap, the longer stays."""
    ctx.actor.invincible_until = max(ctx.actor.invincible_until, ctx.actor.now + ticks(seconds))


def _on_parry(ctx: PlayerContext, result: HitResult) -> None:
    player, tick, hit_stop = ctx.actor, ctx.tick, ctx.content.rules.hit_stop
    perfect = result.kind == "perfect"
    player.parried_at = player.now
    _make_invincible(ctx, ctx.content.combat.parry.invincible)
    machine.enter(ctx, machine.free_state(ctx))
    stats.give(tick, "soul", ctx.content.stats.soul.parry)
    stats.refill_air_charges(tick, "parry")
    ctx.play("parry_success", again=True)
    tick.hit_stop(ticks(hit_stop.perfect_parry if perfect else hit_stop.parry))
    x, y = contact_point(result.hitbox, player)
    tick.events.append(Parried(x, y, result.hitbox.source.attack, "perfect" if perfect else "plain"))


def _explain_missed_parry(ctx: PlayerContext, hitbox: ActiveHitbox) -> None:
    player, parry, source = ctx.actor, ctx.content.combat.parry, hitbox.source
    if player.state != "parry":
        if source.parry != "unblockable":
            player.missed_parry_at = player.now
    elif ctx.tick.explain:
        if source.parry == "unblockable":
            why = Refusal("unblockable", subject=source.attack)
        elif attack_side(hitbox, player) != player.facing:
            why = Refusal("behind", subject=source.attack)
        elif source.parry == "perfect_only":
            why = Refusal("not_perfect", "player.combat.parry.perfect", player.clock + 1 - ticks(parry.perfect))
        else:
            why = Refusal("early", "player.combat.parry.window", player.clock + 1 - ticks(parry.window))
        ctx.tick.events.append(Refused("parry", why))


def on_hit_dealt(ctx: PlayerContext, result: HitResult) -> None:
    tick, hitbox = ctx.tick, result.hitbox
    if hitbox.exact or result.kind == "ignored":
        return
    if result.kind == "landed":
        stats.refill_air_charges(tick, "hit")
    if hitbox.melee and result.kind == "landed":
        soul = ctx.content.stats.soul
        stats.give(tick, "soul", soul.boss_hit if result.target.as_target == "boss" else soul.enemy_hit)
    if hitbox.melee:
        tick.hit_stop(ticks(ctx.content.rules.hit_stop.given))
    if pogos(ctx, hitbox):
        pogo(ctx)


def pogos(ctx: PlayerContext, hitbox: ActiveHitbox) -> bool:
    """Whether a hitbox is held open by a move that bounces the player."""
    move = hitbox.effect_ctx and ctx.content.moves.get(hitbox.effect_ctx.run.pattern)
    return bool(move and move.move.pogo)


def pogo(ctx: PlayerContext) -> None:
    player = ctx.actor
    if player.state == "air":
        launch(player, ctx.content.combat.swings.pogo_speed)
        ctx.tick.events.append(Pogoed(player.x, player.y))
