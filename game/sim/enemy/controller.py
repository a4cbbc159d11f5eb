"""An enemy's part in each phase of a tick."""

from game.schema.enemies import EnemyState
from game.schema.patterns import TIERS
from game.sim.animation.mixer import Mixer
from game.sim.combat import foes
from game.sim.combat.dangers import Danger
from game.sim.combat.effects import face
from game.sim.combat.hits import Defence, Outcome, contact
from game.sim.enemy.records import Enemy
from game.sim.enemy.senses import TRIGGERS, Mind, look
from game.sim.enemy.states import STATES, end_swing, stand
from game.sim.events import Blocked, EnemyChanged, EnemyDied
from game.sim.records import Coin
from game.sim.scene import Call, Scene


def born(name: str, x: float, y: float, scene: Scene) -> Enemy:
    kind = scene.content.enemies[name]
    enemy = Enemy(
        id=scene.new_id(),
        kind=name,
        x=float(x),
        y=float(y),
        width=kind.body.width,
        height=kind.body.height,
        hp=kind.hp,
        state=kind.default_state,
        mixer=Mixer.playing("idle"),
    )
    face(enemy, scene.player)
    return enemy


def summon(call: Call, present: list[Enemy], scene: Scene) -> None:
    """Answers a call, if the caller still lives and has room for another."""
    owner = call.origin.owner
    fellows = [each for each in present if each.hp > 0 and each.summoned_by and each.summoned_by.owner == owner]
    if len(fellows) < call.limit and scene.player.hp > 0 and any(foe.id == owner and foe.hp > 0 for foe in scene.foes):
        present.append(born(call.kind, call.x, call.y, scene))
        present[-1].summoned_by = call.origin


def decide(m: Mind) -> None:
    """Checks the rows, then runs the state. A stagger suspends both."""
    me, kind = m.me, m.kind
    me.width, me.height, me.hp = kind.body.width, kind.body.height, min(me.hp, kind.hp)
    me.clock += 1
    if me.hp <= 0:  # `dies` has the last word on this tick, before any row.
        return
    me.cooldown = max(0, me.cooldown - 1)
    if me.stagger:
        me.stagger -= 1
        return
    look(m)
    just_forced = me.ordered and me.clock == 1  # That was this tick's one change.
    if m.scene.cheats.ai and not just_forced:
        for trigger, goal in kind.machine.get(me.state, {}).items():
            if TRIGGERS[trigger](m):
                change(m, kind.target(goal), trigger)
                break
    if m.scene.cheats.ai or me.performance or me.ordered:
        STATES[me.state](m)
    else:
        stand(m)


def change(m: Mind, state: EnemyState, trigger: str) -> None:
    me = m.me
    if (state == me.state and trigger != "forced") or me.state == "dead":
        return
    end_swing(m)
    m.scene.events.append(EnemyChanged(me.id, me.state, state, trigger))
    me.state, me.clock, me.ordered = state, 0, trigger == "forced"
    if state == "dead":
        me.hp, me.afflictions = 0, []
        if m.kind.geo and not me.summoned_by:
            m.scene.world.coins.append(Coin(me.x, me.middle, m.kind.geo))
        m.scene.events.append(EnemyDied(me.x, me.middle, me.id, me.kind))


def travel(m: Mind) -> None:
    me, gravity = m.me, m.kind.gait.gravity
    foes.travel(me, gravity, m.scene, drop=not gravity)
    if me.y + me.height < 0:
        me.hp = 0


def defence(m: Mind, danger: Danger) -> Defence:
    me, kind = m.me, m.kind
    guarding = not me.performance and not me.stagger and danger.blow.break_level <= TIERS[kind.shield]
    return Defence(parry="open" if guarding else "none", poise=kind.poise)


def take(m: Mind, outcome: Outcome) -> None:
    me, blow = m.me, outcome.danger.blow
    if outcome.result == "parried":
        m.scene.events.append(Blocked(*contact(outcome.danger, me), outcome.danger.origin.attack))
    elif outcome.result == "landed" and not outcome.danger.lingering:
        me.seen_at = m.scene.world.clock
        if m.kind.senses and not me.performance:
            face(me, m.scene.player)
        if outcome.broke_poise:
            end_swing(m)
            foes.reel(me, blow.stagger, m.scene)
            me.vx = outcome.push * blow.knockback


def dies(m: Mind) -> bool:
    """`no_health` leads to dead from every state, stagger or not. True on the one tick that an enemy dies."""
    me = m.me
    if me.hp > 0:
        return False
    if me.state == "dead":
        return me.clock == 0  # A row led there on this tick.
    if m.kind.immortal and me.y + me.height >= 0:
        me.hp = m.kind.hp
        return False
    change(m, "dead", "no_health")
    return True
