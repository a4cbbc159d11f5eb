"""A boss's part in each phase of a tick."""

from typing import Any

from game.schema.content import BossDef
from game.schema.declare import DT, ticks
from game.sim import actions, coins, conditions, stats
from game.sim.boss import counters, flight, parts, resources, selection, sequences, skills, windows
from game.sim.boss.selection import distance_to_player
from game.sim.combat import patterns, statuses
from game.sim.combat.damage import Defence, HitResult
from game.sim.context import BossContext
from game.sim.controller import FoeController, fit_to_definition, ledge_ahead, move_foe, run_own_actions
from game.sim.events import BossDied, EndReason, PhaseStarted
from game.sim.hitboxes import ActiveHitbox, Hurtbox
from game.sim.state.attacks import DamageSource
from game.sim.state.boss import Boss


class BossController(FoeController[BossContext]):
    def create(self, definition: BossDef, **fields: Any) -> Boss:
        return Boss(home_x=fields["x"], home_y=fields["y"], **fields)

    def decide(self, ctx: BossContext) -> None:
        boss, tick = ctx.actor, ctx.tick
        fit_to_definition(ctx)
        boss.idle_ticks += 1
        boss.vx = 0.0
        if not flight.gravity_of(ctx):
            flight.keep_height(ctx)
        if boss.dead:
            return
        if boss.stagger_immunity:
            boss.stagger_immunity -= 1
        if ctx.definition.resources:
            resources.drift(ctx)
        if boss.queued_skills or tick.entered_states:
            selection.queue_reactions(ctx)
        if tick.player.hp > 0 and (boss.passives or ctx.definition.passives):
            skills.advance_passives(ctx)
        if boss.skill:
            skills.advance(ctx)
        if boss.stagger:
            boss.stagger -= 1
            boss.idle_ticks = 0
        elif not boss.skill:
            _between_skills(ctx)
        elif boss.sequence:
            sequences.advance(ctx)
        if boss.skill and boss.skill.clock == 0:  # It has just started.
            skills.advance(ctx)

    def move(self, ctx: BossContext) -> None:
        boss = ctx.actor
        move_foe(boss, flight.gravity_of(ctx), ctx.tick)
        if boss.y + boss.height < 0:
            boss.place(boss.home_x, boss.home_y)

    def on_clip_event(self, ctx: BossContext, name: str) -> None:
        boss = ctx.actor
        if name == "window" and boss.skill and (use := boss.find_use(boss.skill.use)):
            windows.trigger(ctx, use, "manual")

    def hitboxes(self, ctx: BossContext) -> list[ActiveHitbox]:
        found = super().hitboxes(ctx)
        if ctx.actor.passives and ctx.actor.hp > 0:
            for passive in ctx.actor.passives.values():
                found += patterns.attached_hitboxes(ctx, passive.pattern_run)
        return found

    def hurtboxes(self, ctx: BossContext) -> list[Hurtbox]:
        found = super().hurtboxes(ctx)
        if ctx.definition.parts:
            found += parts.hurtboxes(ctx)
        if window := windows.settings_of(ctx, ctx.actor.window):
            found.append(Hurtbox(windows.weak_point_rect(ctx, window), True, window.multiplier))
        return found

    def defence(self, ctx: BossContext, hitbox: ActiveHitbox) -> Defence:
        return Defence(multiplier=1 + ctx.actor.damage_bonus, poise=skills.poise(ctx))

    def on_hit_taken(self, ctx: BossContext, result: HitResult) -> None:
        counters.on_hit_taken(ctx, result)

    def on_hit_dealt(self, ctx: BossContext, result: HitResult) -> None:
        counters.on_hit_dealt(ctx, result)

    def after_hits(self, ctx: BossContext, hitboxes: list[ActiveHitbox]) -> None:
        if ctx.tick.world.actions and ctx.actor.hp > 0:
            counters.backfire_hazards(ctx, hitboxes)

    def on_summon_killed(self, ctx: BossContext, summoned_by: DamageSource) -> None:
        if ctx.tick.player.hp > 0:
            counters.apply_counters(ctx, summoned_by.use, "summon_kill")

    def end_tick(self, ctx: BossContext) -> None:
        """Opens and closes the boss's windows, and changes its phase."""
        boss = ctx.actor
        if boss.dead:
            return
        super().end_tick(ctx)
        if (boss.window or boss.pending_windows) and (forced_stagger := windows.advance(ctx)):
            counters.stagger_boss(ctx, forced_stagger)
        if _is_phase_due(ctx) and not skills.is_in_transition(ctx) and not skills.is_gated(ctx):
            _next_phase(ctx)

    def handle_death(self, ctx: BossContext) -> bool:
        boss, tick = ctx.actor, ctx.tick
        if boss.dead:
            return False
        boss.dead = True
        boss.stagger = 0
        self.end_fight(ctx, "death")
        boss.idle_ticks = 0
        coins.drop(tick, boss, ctx.definition.geo)
        tick.events.append(BossDied(boss.x, boss.middle, boss.kind, boss.id))
        stats.give(tick, "kill_points", ctx.content.stats.kill_points.boss)
        run_own_actions(ctx, "on_death")
        placed = ctx.content.boss_starts(tick.world.level) if boss.object_id else ()
        absent = [tick.level.by_id[each.object_id] for each in placed if each.object_id in tick.world.absent]
        is_another_due = any(conditions.holds(tick.player_context(), obj.props.when) for obj in absent)
        if not (tick.in_boss_fight or is_another_due):  # Bosses that fight together or in turn are beaten together.
            fought = [each.kind for each in placed if each.object_id not in tick.world.absent]
            tick.progress.bosses = list(
                dict.fromkeys([*tick.progress.bosses, *fought, *(each.kind for each in tick.room.bosses)])
            )
        return True

    def corpse_ticks_left(self, ctx: BossContext) -> int:
        return ticks(ctx.content.rules.foes.boss_corpse_time) - ctx.actor.idle_ticks

    def end_fight(self, ctx: BossContext, reason: EndReason) -> None:
        """Ends all that is running, with the usual events, and takes back all that this boss has made."""
        boss, tick = ctx.actor, ctx.tick
        sequences.finish(ctx, reason)
        windows.close(ctx)
        boss.pending_windows = []
        boss.queued_skills = []
        boss.full_resources = []
        boss.passives = {}
        boss.statuses = []
        actions.cancel(tick, boss.id)
        owners = [boss.id]
        for foe in tick.foes:
            if foe.summoned_by and foe.summoned_by.owner == boss.id:
                owners.append(foe.id)
                foe.hp = 0
                foe.pattern_run = None
        tick.world.entities = [entity for entity in tick.world.entities if entity.source.owner not in owners]
        tick.player.statuses = [status for status in tick.player.statuses if status.source.owner not in owners]


def _between_skills(ctx: BossContext) -> None:
    boss, definition = ctx.actor, ctx.definition
    willing = ctx.tick.cheats.ai and ctx.tick.player.hp > 0
    has_turn = not (definition.takes_turns and any(other.skill or other.sequence for other in ctx.tick.room.bosses))
    exposed = boss.window is not None or bool(boss.pending_windows)
    if _is_phase_due(ctx):
        _next_phase(ctx)
    elif (
        willing
        and has_turn
        and boss.queued_skills
        and (boss.queued_skills[0].resource or not (exposed or boss.sequence))
    ):
        selection.start_queued_skill(ctx)
    elif willing and not boss.sequence and not exposed:
        haste = statuses.factor(boss, ctx.content, "haste")
        rest = definition.phase(boss.phase).rest / haste if boss.has_acted else definition.intro
        if has_turn and boss.idle_ticks > ticks(rest) and not statuses.has(boss, ctx.content, "silence"):
            selection.draw_skill(ctx)
        if not boss.skill and not boss.sequence:
            _keep_distance(ctx)
    if boss.sequence:
        sequences.advance(ctx)


def _keep_distance(ctx: BossContext) -> None:
    """Walks until the player is at the phase's distance, give or take the boss's own half width."""
    boss = ctx.actor
    phase = ctx.definition.phase(boss.phase)
    excess = distance_to_player(ctx) - phase.distance
    boss.face(ctx.tick.player)
    if (boss.has_acted or boss.idle_ticks > ticks(ctx.definition.intro)) and abs(excess) > boss.width / 2:
        side = boss.facing if excess > 0 else -boss.facing
        boss.vx = side * min(phase.speed * statuses.speed_factor(boss, ctx.content), abs(excess) / DT)
        if ledge_ahead(boss, side, ctx.tick):
            boss.vx = 0.0


def _is_phase_due(ctx: BossContext) -> bool:
    boss, phases = ctx.actor, ctx.definition.phases
    has_next = boss.phase < len(phases)
    return has_next and boss.hp <= phases[boss.phase].threshold * ctx.definition.hp and ctx.tick.player.hp > 0


def _next_phase(ctx: BossContext) -> None:
    enter_phase(ctx, ctx.actor.phase + 1)
    if transition := ctx.definition.phase(ctx.actor.phase).transition:
        selection.start(ctx, transition)


def enter_phase(ctx: BossContext, number: int) -> None:
    boss, events = ctx.actor, ctx.content.action_calls
    sequences.finish(ctx, "phase")
    actions.cancel(ctx.tick, boss.id, lambda it: it.key not in events or events[it.key].reverts_on_phase_end)
    boss.phase = number
    boss.stagger = 0
    boss.passives = {}
    ctx.tick.events.append(PhaseStarted(boss.x, boss.middle, number, boss.id))
