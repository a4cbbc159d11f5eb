"""What an enemy does in each state, once a tick."""

from collections.abc import Callable

from game.schema.declare import DT, ticks
from game.schema.enemies import EnemyState
from game.sim.combat import statuses
from game.sim.combat.effects import face
from game.sim.combat.foes import ledge_ahead
from game.sim.combat.performance import animate, lengths_of, perform, track_target
from game.sim.enemy.senses import Mind
from game.sim.physics.angles import unit
from game.sim.physics.shapes import SKIN
from game.sim.records import Origin, ParryRule, Performance


def stand(m: Mind) -> None:
    m.me.vx = 0.0
    if not m.kind.gait.gravity:
        m.me.vy = 0.0


def patrol(m: Mind) -> None:
    me, speed = m.me, m.kind.gait.patrol_speed
    waypoints, mode = m.route
    if not waypoints:
        if not _barred(m, me.facing):
            me.vx, me.vy = me.facing * speed * statuses.pace(me, m.scene.content), me.vy if m.kind.gait.gravity else 0.0
            return
        stand(m)
        if not _barred(m, -me.facing):  # On a perch with no way off it would turn on every tick.
            me.facing = -me.facing
    elif mode == "once" and me.waypoint >= len(waypoints):
        stand(m)
    else:
        lap = (*waypoints, *waypoints[-2:0:-1]) if mode == "back_and_forth" else waypoints
        if not _head_for(m, *lap[me.waypoint % len(lap)], speed):
            me.waypoint += 1


def _barred(m: Mind, side: int) -> bool:
    """Whether a wall, a ledge or the end of the map is on this side."""
    me = m.me
    at_the_end = me.x + me.width / 2 >= m.scene.level.width if side > 0 else me.x <= me.width / 2
    return me.bumped == side or at_the_end or bool(m.kind.gait.gravity and ledge_ahead(me, side, m.scene))


def pursue(m: Mind) -> None:
    player = m.scene.player
    _head_for(m, player.x, player.middle - m.me.height / 2, m.kind.gait.pursuit_speed)


def _head_for(m: Mind, x: float, y: float, speed: float) -> bool:
    """Sets off toward a point. Returns False if it is there, or can get no nearer."""
    me, flies = m.me, not m.kind.gait.gravity
    speed *= statuses.pace(me, m.scene.content)
    dx, dy = x - me.x, y - me.y if flies else 0.0
    if dy and not me.vy and _pressed_against(m, dy):
        dy = 0.0
    if max(abs(dx), abs(dy)) <= speed * DT:
        stand(m)
        return False
    if dx:
        me.facing = 1 if dx > 0 else -1
    if flies:
        ahead, up = unit(dx, dy)
        me.vx, me.vy = ahead * speed, up * speed
        return me.bumped != me.facing
    me.vx = me.facing * speed
    if ledge_ahead(me, me.facing, m.scene):
        me.vx = 0.0
        return False
    return me.bumped != me.facing


def _pressed_against(m: Mind, dy: float) -> bool:
    """Whether a floor or a roof stops a flyer from going up or down."""
    left, bottom, right, top = m.me.rect
    edge = top if dy > 0 else bottom
    return m.scene.space.solid_in(left + SKIN, edge - SKIN, right - SKIN, edge + SKIN) is not None


def attack(m: Mind) -> None:
    me, scene, attacks = m.me, m.scene, m.kind.attacks
    stand(m)
    if not attacks:
        return
    current = attacks[me.attacks_made % len(attacks)]
    if me.performance is None:
        face(me, scene.player)
        if me.cooldown or not (scene.cheats.ai or me.ordered) or statuses.has(me, scene.content, "silence"):
            return
        rule: ParryRule = "parryable" if current.parryable else "unblockable"
        power = statuses.factor(me, scene.content, "might")
        origin = Origin(me.id, f"{me.kind}.{current.id}", scene.new_id(), rule, current.parryable, power)
        me.performance = Performance(origin, f"enemies.{me.kind}.attacks.{current.id}.pattern")
    run, pattern = me.performance, scene.content.patterns.get(me.performance.pattern)
    track_target(run, me, scene.player)
    if pattern and perform(run, pattern, lengths := lengths_of(pattern), me, scene):
        animate(run, pattern, lengths, me, scene.content.clips[m.kind.rig], 0)
    else:
        end_swing(m)


def end_swing(m: Mind) -> None:
    """Every swing ends here, whether it finished or not, and its cooldown starts."""
    me, attacks = m.me, m.kind.attacks
    if me.performance:
        me.cooldown = ticks(attacks[me.attacks_made % len(attacks)].cooldown) if attacks else 0
        me.performance, me.attacks_made = None, me.attacks_made + 1


STATES: dict[EnemyState, Callable[[Mind], None]] = {
    "idle": stand,
    "patrolling": patrol,
    "pursuit": pursue,
    "attacking": attack,
    "dead": lambda m: None,
}
