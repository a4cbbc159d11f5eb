"""The states that take the whole body and hold it in place: parry, spring, interact, hurt and dead."""

from game.schema.declare import ticks
from game.sim.events import Healed, PlayerDied, Refusal
from game.sim.player import stats, surroundings
from game.sim.player.frame import Frame
from game.sim.player.movement import fall
from game.sim.player.states.base import State


class Parry(State):
    def refusal(self, f: Frame) -> Refusal | None:
        return None if f.can("parry") else Refusal("locked", subject="parry")

    def enter(self, f: Frame) -> None:
        f.me.facing = f.side or f.me.facing
        f.play("parry_pose", again=True)

    def update(self, f: Frame) -> bool:
        parry = f.content.combat.parry
        return f.me.clock < ticks(parry.window) + ticks(parry.recovery)


class Spring(State):
    def refusal(self, f: Frame) -> Refusal | None:
        if not f.me.grounded:
            return Refusal("not_grounded")
        if not f.progress.springs and not f.scene.cheats.infinite:
            return Refusal("no_charge", "player.stats.springs.max", subject="spring")
        return Refusal("full_hp") if f.me.hp >= stats.max_hp(f.progress, f.content) else None

    def enter(self, f: Frame) -> None:
        stats.pay(f, "springs", 1)
        f.me.drunk = False
        f.play("spring", again=True)

    def update(self, f: Frame) -> bool:
        me, springs = f.me, f.content.stats.springs
        if not me.drunk and me.clock >= ticks(springs.windup):
            before, me.drunk = me.hp, True
            stats.give(f, "hp", springs.heal)
            f.scene.events.append(Healed(me.x, me.middle, me.hp - before))
        return me.clock < ticks(springs.windup) + ticks(springs.recovery)


class Interact(State):
    def refusal(self, f: Frame) -> Refusal | None:
        return surroundings.why_not_use(f) if f.me.grounded else Refusal("not_grounded")

    def enter(self, f: Frame) -> None:
        f.play("interact", again=True)

    def update(self, f: Frame) -> bool:
        if f.within(f.me.entered_at, f.content.stats.gathering.interact_time):
            return True
        surroundings.use(f)
        return False


class Hurt(State):
    def enter(self, f: Frame) -> None:
        f.me.running, f.me.heading_ticks = False, 0
        f.play("hurt", again=True)

    def update(self, f: Frame) -> bool:
        return f.within(f.me.entered_at, f.content.combat.hurt.duration)

    def move(self, f: Frame) -> None:
        fall(f)


class Dead(State):
    def enter(self, f: Frame) -> None:
        f.me.hp, f.progress.soul, f.me.afflictions = 0, 0, []
        f.play("death", again=True)

    def update(self, f: Frame) -> bool:
        if not f.within(f.me.entered_at, f.content.combat.hurt.death_delay):
            f.scene.events.append(PlayerDied())
            f.leaving = f.progress.home
        return True

    def exit(self, f: Frame) -> None:
        f.me.hp = stats.max_hp(f.progress, f.content)
