"""The player's side of a hit: the swing's hitbox, the guard, and what giving and taking a hit do."""

from game.schema.declare import ticks
from game.schema.patterns import Blow
from game.sim.combat import statuses
from game.sim.combat.dangers import Danger, placed
from game.sim.combat.hits import Defence, Outcome, contact, side_of
from game.sim.events import Dodged, Parried, Pogoed, Refusal, Refused
from game.sim.player import machine, stats
from game.sim.player.frame import Frame
from game.sim.player.movement import launch
from game.sim.player.states.dashes import is_descending, is_dodging
from game.sim.player.states.locomotion import called_for
from game.sim.records import PLAYER_ID, Origin


def swing_danger(f: Frame) -> Danger | None:
    me, swing = f.me, f.me.swing
    if swing is None or swing.hitbox not in ("open", "closing") or swing.form not in f.content.forms:
        return None
    weapon, might = f.content.forms[swing.form].weapon, statuses.factor(me, f.content, "might")
    if swing.attack == "plunge":
        plunge = f.movement.plunge
        blow = Blow(
            damage=weapon.damage, knockback=plunge.knockback, stagger=plunge.stagger, break_level=plunge.break_level
        )
        origin = Origin(PLAYER_ID, "plunge", power=plunge.damage_multiplier * might)
        square = me.x - plunge.radius, me.y - plunge.radius, me.x + plunge.radius, me.y + plunge.radius
        return Danger(swing.id, origin, blow, square, me.x, swing.struck, melee=True, round=True)
    attack = weapon.attacks[swing.attack]
    blow = Blow(
        damage=weapon.damage, knockback=weapon.knockback, stagger=weapon.stagger, break_level=attack.break_level
    )
    power = getattr(f.content.combat.damage, swing.attack) * might
    origin = Origin(
        PLAYER_ID, swing.attack, 0, "unblockable" if swing.attack == "parry_counter" else "parryable", power=power
    )
    return Danger(swing.id, origin, blow, placed(attack.box, me.x, me.y, me.facing), me.x, swing.struck, melee=True)


def is_invincible(f: Frame) -> bool:
    me = f.me
    shielded = statuses.has(me, f.content, "invincibility")
    return me.now < me.invincible_until or is_dodging(f) or is_descending(f) or shielded


def defence(f: Frame, danger: Danger) -> Defence:
    me, parry = f.me, f.content.combat.parry
    is_open = me.state == "parry" and me.clock < ticks(parry.window)
    return Defence(
        parry="none" if not is_open else "perfect" if me.clock < ticks(parry.perfect) else "open",
        dodging=is_dodging(f) or danger.id in me.dodged,
        invincible=is_invincible(f),
        multiplier=f.content.rules.difficulty.damage,
        unharmed=f.scene.cheats.god,
    )


def protect(f: Frame, seconds: float) -> None:
    """Invincibility. Of two that overlap the longer stays."""
    f.me.invincible_until = max(f.me.invincible_until, f.me.now + ticks(seconds))


def take(f: Frame, outcome: Outcome) -> None:
    me, danger = f.me, outcome.danger
    if outcome.result in ("parried", "perfect"):
        _parried(f, outcome)
    elif outcome.result == "dodged" and danger.id not in me.dodged:
        me.dodged.append(danger.id)
        f.scene.events.append(Dodged(me.x, me.middle, danger.origin.attack))
    elif outcome.result == "landed" and not danger.lingering:
        _explain_miss(f, danger)
        hurt = f.content.combat.hurt
        f.scene.freeze(ticks(f.content.rules.hit_stop.taken))
        machine.force(f, "hurt" if me.hp else "dead")
        protect(f, hurt.invincible)
        me.vx = outcome.push * max(hurt.knockback, danger.blow.knockback)
        launch(me, hurt.lift)


def _parried(f: Frame, outcome: Outcome) -> None:
    me, stops, perfect = f.me, f.content.rules.hit_stop, outcome.result == "perfect"
    me.parried_at = me.now
    protect(f, f.content.combat.parry.invincible)
    machine.force(f, called_for(f))
    stats.give(f, "soul", f.content.stats.soul.parry)
    stats.refill_charges(f, "parry")
    f.play("parry_success", again=True)
    f.scene.freeze(ticks(stops.perfect_parry if perfect else stops.parry))
    place = contact(outcome.danger, me)
    f.scene.events.append(Parried(*place, outcome.danger.origin.attack, "perfect" if perfect else "plain"))


def _explain_miss(f: Frame, danger: Danger) -> None:
    me, parry, rule = f.me, f.content.combat.parry, danger.origin.parry
    if me.state != "parry":
        if rule != "unblockable":
            me.missed_parry_at = me.now
    elif f.scene.explain:
        if rule == "unblockable":
            why = Refusal("unblockable", subject=danger.origin.attack)
        elif side_of(danger, me) != me.facing:
            why = Refusal("behind", subject=danger.origin.attack)
        elif rule == "perfect_only":
            why = Refusal("not_perfect", "player.combat.parry.perfect", me.clock + 1 - ticks(parry.perfect))
        else:
            why = Refusal("early", "player.combat.parry.window", me.clock + 1 - ticks(parry.window))
        f.scene.events.append(Refused("parry", why))


def gave(f: Frame, outcome: Outcome) -> None:
    """After one of the player's own hits."""
    if outcome.result == "landed":
        stats.refill_charges(f, "hit")
    if not outcome.danger.melee or outcome.result == "ignored":
        return
    if outcome.result == "landed":
        soul = f.content.stats.soul
        stats.give(f, "soul", soul.boss_hit if outcome.target.as_target == "boss" else soul.enemy_hit)
    f.scene.freeze(ticks(f.content.rules.hit_stop.given))
    if outcome.danger.origin.attack == "down_attack":
        pogo(f)


def pogo(f: Frame) -> None:
    if f.me.state == "air":
        launch(f.me, f.content.combat.swings.pogo_speed)
        f.scene.events.append(Pogoed(f.me.x, f.me.y))
