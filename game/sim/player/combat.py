"""The player's side of a hit: the swing's hitbox, parrying and dodging, and what taking and dealing a hit do."""

from game.schema.declare import ticks
from game.schema.patterns import HitData
from game.sim import stats
from game.sim.combat import statuses
from game.sim.combat.damage import Defence, HitResult, attack_side, contact_point
from game.sim.context import PlayerContext
from game.sim.events import Dodged, Parried, Pogoed, Refusal, Refused
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import place_box
from game.sim.player import machine
from game.sim.player.movement import launch
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource, ParryRule


def swing_hitbox(ctx: PlayerContext) -> ActiveHitbox | None:
    player, content, swing = ctx.actor, ctx.content, ctx.actor.swing
    if swing is None or swing.hitbox not in ("open", "closing") or swing.form not in content.forms:
        return None
    x, y = player.x, player.y
    weapon = content.forms[swing.form].weapon
    might = statuses.factor(player, content, "might")
    if swing.attack == "plunge":
        plunge = content.movement.plunge
        hit = HitData(
            damage=weapon.damage, knockback=plunge.knockback, stagger=plunge.stagger, break_level=plunge.break_level
        )
        source = DamageSource(PLAYER_ID, "plunge", power=plunge.damage_multiplier * might)
        square = x - plunge.radius, y - plunge.radius, x + plunge.radius, y + plunge.radius
        return ActiveHitbox(swing.id, source, hit, square, x, swing.already_hit, melee=True, round=True)
    attack = weapon.attacks[swing.attack]
    hit = HitData(
        damage=weapon.damage, knockback=weapon.knockback, stagger=weapon.stagger, break_level=attack.break_level
    )
    parry: ParryRule = "unblockable" if swing.attack == "parry_counter" else "parryable"
    source = DamageSource(PLAYER_ID, swing.attack, 0, parry, power=getattr(content.combat.damage, swing.attack) * might)
    rect = place_box(attack.box, x, y, player.facing)
    return ActiveHitbox(swing.id, source, hit, rect, x, swing.already_hit, melee=True)


def is_dodging(ctx: PlayerContext) -> bool:
    """Whether a dash is in its invincible part."""
    player = ctx.actor
    if player.state != "dash":
        return False
    early = player.clock < ticks(ctx.content.movement.dash.invincible)
    return player.air_dash or early or ctx.tick.has_ability("invincible_dash")


def is_invincible(ctx: PlayerContext) -> bool:
    player = ctx.actor
    plunging = player.state == "plunge" and player.swing is None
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
    if not hitbox.melee:
        return
    if result.kind == "landed":
        soul = ctx.content.stats.soul
        stats.give(tick, "soul", soul.boss_hit if result.target.as_target == "boss" else soul.enemy_hit)
    tick.hit_stop(ticks(ctx.content.rules.hit_stop.given))
    if hitbox.source.attack == "down_attack":
        pogo(ctx)


def pogo(ctx: PlayerContext) -> None:
    player = ctx.actor
    if player.state == "air":
        launch(player, ctx.content.combat.swings.pogo_speed)
        ctx.tick.events.append(Pogoed(player.x, player.y))
