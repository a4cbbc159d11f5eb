"""What a tick asks of every actor, in order, and the answers that all foes share."""

from typing import Any, Generic, TypeVar

from game.schema import content_keys as keys
from game.schema.declare import DT, ticks
from game.sim import actions, conditions
from game.sim.combat import patterns
from game.sim.combat.damage import Defence, HitResult
from game.sim.context import ActorContext, FoeContext, TickContext
from game.sim.events import EndReason, Staggered
from game.sim.hitboxes import ActiveHitbox, Hurtbox
from game.sim.physics.maths import move_toward
from game.sim.physics.mover import floor_under, move
from game.sim.physics.shapes import SKIN
from game.sim.state.actor import Actor
from game.sim.state.attacks import DamageSource

HOLD_TICKS = 2  # A grab renews its hold on each tick, so one that is cut short for any reason lets go by itself.
Ctx = TypeVar("Ctx", bound=ActorContext[Any, Any])


class Controller(Generic[Ctx]):
    """The behaviour of one type of actor. It keeps no state of its own."""

    def decide(self, ctx: Ctx) -> None:
        """Chooses what to do, and sets the velocity."""

    def move(self, ctx: Ctx) -> None:
        pass

    def animate(self, ctx: Ctx) -> None:
        pass

    def hitboxes(self, ctx: Ctx) -> list[ActiveHitbox]:
        """What the actor hurts others with now."""
        raise NotImplementedError

    def hurtboxes(self, ctx: Ctx) -> list[Hurtbox]:
        """Where the actor can be hit now."""
        return [Hurtbox(ctx.actor.rect)]

    def defence(self, ctx: Ctx, hitbox: ActiveHitbox) -> Defence:
        raise NotImplementedError

    def on_hit_taken(self, ctx: Ctx, result: HitResult) -> None:
        pass

    def on_hit_dealt(self, ctx: Ctx, result: HitResult) -> None:
        pass

    def hold(self, ctx: Ctx) -> bool:
        """Makes the actor helpless for a grab. Returns False if it cannot be held."""
        raise NotImplementedError

    def on_thrown(self, ctx: Ctx, vx: float, vy: float) -> None:
        raise NotImplementedError

    def after_hits(self, ctx: Ctx, hitboxes: list[ActiveHitbox]) -> None:
        """Runs once all of a tick's hits are resolved, with all of its hitboxes."""

    def end_tick(self, ctx: Ctx) -> None:
        """Runs last, for an actor that has lived through the tick's hits."""

    def handle_death(self, ctx: Ctx) -> bool:
        """Runs in place of `end_tick` for an actor with no HP. Returns True on the one tick that the actor dies."""
        raise NotImplementedError

    def on_summon_killed(self, ctx: Ctx, summoned_by: DamageSource) -> None:
        pass


class FoeController(Controller[Ctx]):
    def create(self, definition: Any, **fields: Any) -> Any:
        """Makes the foe's state from the fields that every foe has."""
        raise NotImplementedError

    def on_spawn(self, ctx: Ctx) -> None:
        pass

    def hold(self, ctx: Ctx) -> bool:
        foe = ctx.actor
        if foe.pattern_run is None:
            foe.stagger = max(foe.stagger, HOLD_TICKS)
        return foe.pattern_run is None

    def on_thrown(self, ctx: Ctx, vx: float, vy: float) -> None:
        foe = ctx.actor
        foe.vx, foe.vy = vx, vy
        foe.stagger = max(foe.stagger, ticks(ctx.content.combat.hurt.duration))

    def end_tick(self, ctx: Ctx) -> None:
        if ctx.definition.triggers:
            _run_triggers(ctx)

    def corpse_ticks_left(self, ctx: Ctx) -> int:
        """For a dead foe, the ticks until its corpse is removed."""
        raise NotImplementedError

    def end_fight(self, ctx: Ctx, reason: EndReason) -> None:
        """Stops the foe and takes back what it has made, because the player has died or left."""

    def animate(self, ctx: Ctx) -> None:
        """Outside its patterns a foe plays one of four clips."""
        foe, clips = ctx.actor, ctx.clips
        if foe.hp <= 0 or foe.pattern_run is None:
            foe.mixer.play(clips, "death" if foe.hp <= 0 else "hurt" if foe.stagger else "move" if foe.vx else "idle")
        for name in foe.mixer.advance(clips):
            self.on_clip_event(ctx, name)

    def on_clip_event(self, ctx: Ctx, name: str) -> None:
        pass

    def hitboxes(self, ctx: Ctx) -> list[ActiveHitbox]:
        foe, touch = ctx.actor, ctx.definition.touch
        run = foe.pattern_run
        found = patterns.attached_hitboxes(ctx, run) if run and run.hitboxes else []
        if touch and foe.hp > 0 and not foe.stagger:
            left, bottom, right, top = rect = foe.rect
            if ctx.definition.solid:  # The player comes up against it, and never into it.
                rect = left - 2 * SKIN, bottom - 2 * SKIN, right + 2 * SKIN, top + 2 * SKIN
            found.append(ActiveHitbox(foe.id, DamageSource(foe.id, f"{foe.kind}.touch"), touch, rect, foe.x))
        return found


def run_own_actions(ctx: FoeContext, setting: str) -> None:
    """Runs the list of actions at this place in a foe's own file."""
    foe = ctx.actor
    file = keys.boss_settings(foe.kind) if foe.as_target == "boss" else f"enemies.{foe.kind}"
    actions.run_list(ctx.tick, f"{file}.{setting}", DamageSource(foe.id, foe.kind))


def _run_triggers(ctx: FoeContext) -> None:
    before = ctx.actor.true_triggers
    ctx.actor.true_triggers = [each.id for each in ctx.definition.triggers if conditions.holds(ctx, each.when)]
    for name in ctx.actor.true_triggers:
        if name not in before:
            run_own_actions(ctx, f"triggers.{name}.actions")


def fit_to_definition(ctx: FoeContext) -> None:
    """Takes up a change of the foe's size or most HP in the content."""
    foe, definition = ctx.actor, ctx.definition
    foe.width, foe.height = definition.body.width, definition.body.height
    if foe.hp > definition.hp:
        foe.hp = definition.hp


def move_foe(foe: Actor, gravity: float, tick: TickContext, through_one_ways: bool = False) -> None:
    """Moves a foe at the velocity that an effect has set, or else under gravity and, while it reels, drag."""
    if foe.held:
        foe.held -= 1
        return
    if foe.pattern_run and foe.pattern_run.sets_velocity:
        move(foe, tick.space, foe.vx * DT, foe.vy * DT, drop=through_one_ways)
        return
    rules = tick.content.rules.foes
    vy_before = foe.vy
    if foe.stagger or foe.hp <= 0:
        foe.vx = move_toward(foe.vx, 0.0, rules.drag * DT)
        if not gravity:
            foe.vy = move_toward(foe.vy, 0.0, rules.drag * DT)
    if gravity:
        foe.vy = max(foe.vy - gravity * tick.gravity * DT, -rules.max_fall)
    move(foe, tick.space, foe.vx * DT, (vy_before + foe.vy) / 2 * DT, drop=through_one_ways)


def ledge_ahead(foe: Actor, side: int, tick: TickContext) -> bool:
    """Whether a step to this side would take a walker off its ground, or into water or a hazard."""
    if not foe.grounded:
        return False
    x = foe.x + side * (foe.width / 2 + abs(foe.vx) * DT + SKIN)
    slope = foe.width + abs(foe.vx) * DT
    drop = slope if foe.on_slope else min(slope, foe.height) / 2
    floor = floor_under(tick.space, x, foe.y + foe.height / 2, foe.height / 2 + drop + 2 * SKIN)
    walled = floor is None and tick.space.solid_in(x - SKIN, foe.y, x + SKIN, foe.y + foe.height)
    return (floor is None and not walled) or bool(tick.space.volumes(x - SKIN, foe.y, x + SKIN, foe.middle))


def stagger(foe: Actor, seconds: float, tick: TickContext) -> None:
    foe.stagger = max(foe.stagger, ticks(seconds))
    tick.events.append(Staggered(foe.x, foe.middle, foe.as_target, foe.id))
