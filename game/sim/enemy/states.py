"""The built-in states of an enemy's machine."""

from game.schema import content_keys as keys
from game.schema.declare import DT, ticks
from game.sim.combat import patterns, statuses
from game.sim.context import EnemyContext
from game.sim.controller import ledge_ahead
from game.sim.definitions import EnemyState
from game.sim.enemy.senses import patrol_route
from game.sim.physics.maths import normalized
from game.sim.physics.shapes import SKIN
from game.sim.state.attacks import DamageSource, ParryRule, PatternRun


class EnemyIdle(EnemyState):
    name = "idle"

    def update(self, ctx: EnemyContext) -> None:
        stand_still(ctx)


class Patrolling(EnemyState):
    """Follows its route. With none it walks to and fro between walls and ledges."""

    name = "patrolling"

    def update(self, ctx: EnemyContext) -> None:
        enemy, gait = ctx.actor, ctx.definition.gait
        waypoints, mode = patrol_route(ctx)
        if not waypoints:
            if not _is_blocked(ctx, enemy.facing):
                enemy.vx = enemy.facing * gait.patrol_speed * statuses.speed_factor(enemy, ctx.content)
                enemy.vy = enemy.vy if gait.gravity else 0.0
                return
            stand_still(ctx)
            if not _is_blocked(ctx, -enemy.facing):  # On a perch with no way off it would turn on every tick.
                enemy.facing = -enemy.facing
        elif mode == "once" and enemy.waypoint >= len(waypoints):
            stand_still(ctx)
        else:
            lap = (*waypoints, *waypoints[-2:0:-1]) if mode == "back_and_forth" else waypoints
            if not _head_for(ctx, *lap[enemy.waypoint % len(lap)], gait.patrol_speed):
                enemy.waypoint += 1


class Pursuit(EnemyState):
    name = "pursuit"

    def update(self, ctx: EnemyContext) -> None:
        player = ctx.tick.player
        _head_for(ctx, player.x, player.middle - ctx.actor.height / 2, ctx.definition.gait.pursuit_speed)


class Attacking(EnemyState):
    """Stands, and makes its attacks in turn."""

    name = "attacking"
    needs_attacks = True

    def update(self, ctx: EnemyContext) -> None:
        enemy, tick, attacks = ctx.actor, ctx.tick, ctx.definition.attacks
        stand_still(ctx)
        if not attacks:
            return
        if enemy.pattern_run is None:
            enemy.face(tick.player)
            if enemy.cooldown or not (tick.cheats.ai or enemy.forced) or statuses.has(enemy, ctx.content, "silence"):
                return
            attack = attacks[enemy.attacks_made % len(attacks)]
            rule: ParryRule = "parryable" if attack.parryable else "unblockable"
            power = statuses.factor(enemy, ctx.content, "might")
            name = keys.attack_id(enemy.kind, attack.id)
            source = DamageSource(enemy.id, name, tick.new_id(), rule, attack.parryable, power)
            enemy.pattern_run = PatternRun(source, keys.enemy_pattern(enemy.kind, attack.id))
        run = enemy.pattern_run
        pattern = ctx.content.patterns.get(run.pattern)
        if run.stage <= patterns.TELEGRAPH:
            enemy.face(tick.player)
        if pattern and patterns.advance(ctx, run, pattern, lengths := patterns.base_lengths(pattern)):
            patterns.animate(ctx, run, pattern, lengths)
        else:
            end_attack(ctx)


class EnemyDead(EnemyState):
    name = "dead"


def stand_still(ctx: EnemyContext) -> None:
    ctx.actor.vx = 0.0
    if not ctx.definition.gait.gravity:
        ctx.actor.vy = 0.0


def end_attack(ctx: EnemyContext) -> None:
    """Every attack ends here, whether it finished or not, and its cooldown starts."""
    enemy, attacks = ctx.actor, ctx.definition.attacks
    if enemy.pattern_run:
        enemy.cooldown = ticks(attacks[enemy.attacks_made % len(attacks)].cooldown) if attacks else 0
        enemy.pattern_run = None
        enemy.attacks_made += 1


def _is_blocked(ctx: EnemyContext, side: int) -> bool:
    """Whether a wall, a ledge or the end of the map is on this side."""
    enemy = ctx.actor
    at_the_end = enemy.x + enemy.width / 2 >= ctx.tick.level.width if side > 0 else enemy.x <= enemy.width / 2
    walks = bool(ctx.definition.gait.gravity)
    return enemy.blocked_side == side or at_the_end or (walks and ledge_ahead(enemy, side, ctx.tick))


def _head_for(ctx: EnemyContext, x: float, y: float, speed: float) -> bool:
    """Sets off toward a point. Returns False if the enemy is there, or can get no nearer."""
    enemy = ctx.actor
    flies = not ctx.definition.gait.gravity
    speed *= statuses.speed_factor(enemy, ctx.content)
    dx, dy = x - enemy.x, y - enemy.y if flies else 0.0
    if dy and not enemy.vy and _is_blocked_vertically(ctx, dy):
        dy = 0.0
    if max(abs(dx), abs(dy)) <= speed * DT:
        stand_still(ctx)
        return False
    if dx:
        enemy.facing = 1 if dx > 0 else -1
    if flies:
        across, up = normalized(dx, dy)
        enemy.vx, enemy.vy = across * speed, up * speed
        return enemy.blocked_side != enemy.facing
    enemy.vx = enemy.facing * speed
    if ledge_ahead(enemy, enemy.facing, ctx.tick):
        enemy.vx = 0.0
        return False
    return enemy.blocked_side != enemy.facing


def _is_blocked_vertically(ctx: EnemyContext, dy: float) -> bool:
    """Whether a floor or a ceiling stops a flyer from going up or down."""
    left, bottom, right, top = ctx.actor.rect
    edge = top if dy > 0 else bottom
    return ctx.tick.space.solid_in(left + SKIN, edge - SKIN, right - SKIN, edge + SKIN) is not None
