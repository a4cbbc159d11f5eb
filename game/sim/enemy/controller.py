"""An enemy's part in each phase of a tick."""

from typing import Any

from game.schema.declare import ticks
from game.schema.enemies import EnemyDef
from game.schema.patterns import POISE_TIERS
from game.sim import coins, conditions, stats
from game.sim.combat.damage import Defence, HitResult, contact_point
from game.sim.context import EnemyContext
from game.sim.controller import FoeController, fit_to_definition, move_foe, run_own_actions, stagger
from game.sim.enemy.senses import look_for_player
from game.sim.enemy.states import end_attack, stand_still
from game.sim.events import Blocked, EnemyChanged, EnemyDied
from game.sim.hitboxes import ActiveHitbox
from game.sim.state.enemy import Enemy
from game.sim.state.player import progress_id


class EnemyController(FoeController[EnemyContext]):
    def create(self, definition: EnemyDef, **fields: Any) -> Enemy:
        return Enemy(state=definition.default_state, **fields)

    def on_spawn(self, ctx: EnemyContext) -> None:
        if ctx.definition.on_enter:
            run_own_actions(ctx, f"on_enter.{ctx.actor.state}")

    def decide(self, ctx: EnemyContext) -> None:
        """Checks the rows of the machine, and then runs the state. A stagger suspends both."""
        enemy, definition, registry = ctx.actor, ctx.definition, ctx.content.registry
        fit_to_definition(ctx)
        enemy.clock += 1
        if enemy.hp <= 0:  # `handle_death` changes its state on this tick, before any row can.
            return
        if enemy.cooldown:
            enemy.cooldown -= 1
        if enemy.stagger:
            enemy.stagger -= 1
            return
        look_for_player(ctx)
        just_forced = enemy.forced and enemy.clock == 1  # That was this tick's one change of state.
        if ctx.tick.cheats.ai and not just_forced:
            for trigger, goal in definition.machine.get(enemy.state, {}).items():
                if conditions.holds(ctx, trigger):
                    change_state(ctx, definition.next_state(goal), trigger)
                    break
        if ctx.tick.cheats.ai or enemy.pattern_run or enemy.forced:
            registry.enemy_states[enemy.state].update(ctx)
        else:
            stand_still(ctx)

    def move(self, ctx: EnemyContext) -> None:
        enemy, gravity = ctx.actor, ctx.definition.gait.gravity
        move_foe(enemy, gravity, ctx.tick, through_one_ways=not gravity)
        if enemy.crushed or enemy.y + enemy.height < 0:
            enemy.hp = 0

    def defence(self, ctx: EnemyContext, hitbox: ActiveHitbox) -> Defence:
        enemy, definition = ctx.actor, ctx.definition
        shield_holds = hitbox.hit.break_level <= POISE_TIERS[definition.shield]
        guarding = shield_holds and not enemy.pattern_run and not enemy.stagger
        return Defence(parry="open" if guarding else "none", poise=definition.poise)

    def on_hit_taken(self, ctx: EnemyContext, result: HitResult) -> None:
        enemy, tick, hitbox = ctx.actor, ctx.tick, result.hitbox
        if result.kind == "parried":
            tick.events.append(Blocked(*contact_point(hitbox, enemy), hitbox.source.attack, enemy.id))
        elif result.kind == "landed" and not hitbox.no_flinch:
            enemy.seen_at = tick.world.clock
            if ctx.definition.senses and not enemy.pattern_run:
                enemy.face(tick.player)
            if result.broke_poise:
                end_attack(ctx)
                stagger(enemy, hitbox.hit.stagger, tick)
                enemy.vx = result.knockback_side * hitbox.hit.knockback

    def handle_death(self, ctx: EnemyContext) -> bool:
        """`no_health` leads to dead from every state, stagger or not."""
        enemy, tick = ctx.actor, ctx.tick
        if enemy.state == "dead" and enemy.clock:  # With no clock, a row led there on this tick.
            return False
        if enemy.state != "dead" and ctx.definition.immortal and enemy.y + enemy.height >= 0:
            enemy.hp = ctx.definition.hp
            return False
        change_state(ctx, "dead", "no_health")
        if enemy.object_id:
            tick.progress.slain.append(progress_id(tick.world.level, enemy.object_id))
        if not enemy.summoned_by:
            stats.give(tick, "kill_points", getattr(ctx.content.stats.kill_points, ctx.definition.rank))
        return True

    def corpse_ticks_left(self, ctx: EnemyContext) -> int:
        return ticks(ctx.content.rules.foes.corpse_time) - ctx.actor.clock


def change_state(ctx: EnemyContext, state: str, trigger: str) -> None:
    """`trigger` is what the event reports: that of the row, or `forced` for a command."""
    enemy, tick = ctx.actor, ctx.tick
    if (state == enemy.state and trigger != "forced") or enemy.state == "dead":
        return
    end_attack(ctx)
    tick.events.append(EnemyChanged(enemy.id, enemy.state, state, trigger))
    if ctx.definition.on_exit:
        run_own_actions(ctx, f"on_exit.{enemy.state}")
    enemy.state = state
    enemy.clock = 0
    enemy.forced = trigger == "forced"
    if state == "dead":
        enemy.hp = 0
        enemy.statuses = []
        if not enemy.summoned_by:
            coins.drop(tick, enemy, ctx.definition.geo)
        tick.events.append(EnemyDied(enemy.x, enemy.middle, enemy.id, enemy.kind))
    if ctx.definition.on_enter:
        run_own_actions(ctx, f"on_enter.{state}")
