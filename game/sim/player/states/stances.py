"""The states in which the player cannot steer: parry, drinking a spring, interact, hurt, held and dead."""

from game.schema.declare import ticks
from game.sim import coins, interaction, stats
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.events import Healed, PlayerDied, Refusal
from game.sim.player import safe_ground
from game.sim.player.movement import apply_gravity, move_and_collide

LATE_PARRY = 20  # Ticks after a hit in which a parry is explained as late, and not as interrupted.


class StandingState(PlayerState):
    """The player stands still, or falls straight down."""

    def move(self, ctx: PlayerContext) -> None:
        ctx.actor.vx = 0.0
        move_and_collide(ctx, apply_gravity(ctx))


class Parry(StandingState):
    name = "parry"
    buttons = ("parry",)

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        return None if ctx.tick.has_ability("parry") else Refusal("locked", subject="parry")

    def explain_refusal(self, ctx: PlayerContext, refusal: Refusal) -> Refusal:
        late = ctx.actor.pressed_at["parry"] - ctx.actor.missed_parry_at
        return Refusal("late", "player.combat.parry.window", late) if 0 < late <= LATE_PARRY else refusal

    def enter(self, ctx: PlayerContext) -> None:
        ctx.actor.facing = ctx.tick.side or ctx.actor.facing
        ctx.play("parry_pose", again=True)

    def update(self, ctx: PlayerContext) -> bool:
        parry = ctx.content.combat.parry
        return ctx.actor.clock < ticks(parry.window) + ticks(parry.recovery)


class DrinkSpring(StandingState):
    name = "spring"
    buttons = ("spring",)

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        player, tick = ctx.actor, ctx.tick
        if not player.grounded:
            return Refusal("not_grounded")
        if not tick.progress.springs and not tick.cheats.infinite:
            return Refusal("no_charge", "player.stats.springs.max", subject="spring")
        return Refusal("full_hp") if player.hp >= stats.max_hp(tick.progress, ctx.content) else None

    def enter(self, ctx: PlayerContext) -> None:
        stats.pay(ctx.tick, "springs", 1)
        ctx.actor.spring_has_healed = False
        ctx.play("spring", again=True)

    def update(self, ctx: PlayerContext) -> bool:
        player, springs = ctx.actor, ctx.content.stats.springs
        if not player.spring_has_healed and player.clock >= ticks(springs.windup):
            player.spring_has_healed = True
            before = player.hp
            stats.give(ctx.tick, "hp", springs.heal)
            ctx.tick.events.append(Healed(player.x, player.middle, player.hp - before))
        return player.clock < ticks(springs.windup) + ticks(springs.recovery)


class Interact(StandingState):
    name = "interact"
    buttons = ("interact",)

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        return interaction.use_refusal(ctx.tick) if ctx.actor.grounded else Refusal("not_grounded")

    def enter(self, ctx: PlayerContext) -> None:
        ctx.play("interact", again=True)

    def update(self, ctx: PlayerContext) -> bool:
        if ctx.actor.clock < ticks(ctx.content.stats.gathering.interact_time):
            return True
        interaction.use_nearest(ctx.tick)
        return False


class Hurt(PlayerState):
    name = "hurt"

    def enter(self, ctx: PlayerContext) -> None:
        ctx.actor.running = False
        ctx.actor.heading_ticks = 0
        ctx.play("hurt", again=True)

    def update(self, ctx: PlayerContext) -> bool:
        return ctx.actor.clock < ticks(ctx.content.combat.hurt.duration)

    def move(self, ctx: PlayerContext) -> None:
        move_and_collide(ctx, apply_gravity(ctx))


class Held(PlayerState):
    """In a grab, which moves the player."""

    name = "held"
    priority = 95
    interrupted_by = ("hurt", "dead")

    def enter(self, ctx: PlayerContext) -> None:
        ctx.play("hurt", again=True)

    def update(self, ctx: PlayerContext) -> bool:
        ctx.actor.held -= 1
        return ctx.actor.held > 0

    def exit(self, ctx: PlayerContext) -> None:
        ctx.actor.held = 0


class Dead(StandingState):
    name = "dead"

    def enter(self, ctx: PlayerContext) -> None:
        ctx.actor.hp = 0
        ctx.actor.statuses = []
        ctx.tick.progress.soul = 0
        coins.drop_on_death(ctx.tick, *safe_ground.find(ctx.tick))  # Never in water or among thorns.
        ctx.play("death", again=True)

    def update(self, ctx: PlayerContext) -> bool:
        if ctx.actor.clock >= ticks(ctx.content.combat.hurt.death_delay):
            ctx.tick.events.append(PlayerDied())
            ctx.tick.leaving_for = ctx.tick.progress.home
        return True

    def exit(self, ctx: PlayerContext) -> None:
        ctx.actor.hp = stats.max_hp(ctx.tick.progress, ctx.content)
