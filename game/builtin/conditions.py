"""The built-in conditions. The actor of `ctx` is the one who asks: an enemy, a boss or the player."""

from typing import Any

from game.api import BossContext, Condition, EnemyContext, distance_to_player, max_hp, overlap, stat_amount, ticks


class FoeCondition(Condition):
    for_player = False


class EnemyCondition(FoeCondition):
    for_bosses = False


class BossCondition(FoeCondition):
    for_enemies = False


# About the one who asks.


class Grounded(Condition):
    """It stands on something."""

    name = "grounded"

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.actor.grounded)


class Falling(Condition):
    """It is in the air and on its way down."""

    name = "falling"

    def holds(self, ctx: Any) -> bool:
        return not ctx.actor.grounded and ctx.actor.vy < 0


class HpBelow(Condition):
    """It has less than this share of its HP."""

    name = "hp_below"
    takes = ("number",)

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.actor.hp < max_hp(ctx.tick, ctx.actor) * self.value)


class HasStatus(Condition):
    """It has the status."""

    name = "has_status"
    takes = ("status",)

    def holds(self, ctx: Any) -> bool:
        return any(active.status == self.subject for active in ctx.actor.statuses)


# Where the player is.


class PlayerInRange(FoeCondition):
    """The player is within this many tiles, measured only across."""

    name = "player_in_range"
    takes = ("number",)

    def holds(self, ctx: Any) -> bool:
        return bool(abs(ctx.tick.player.x - ctx.actor.x) <= self.value)


class PlayerAbove(FoeCondition):
    """The player's feet are more than this many tiles above its own."""

    name = "player_above"
    takes = ("number",)

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.tick.player.y > ctx.actor.y + self.value)


class PlayerBelow(FoeCondition):
    """The player's feet are more than this many tiles under its own."""

    name = "player_below"
    takes = ("number",)

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.tick.player.y < ctx.actor.y - self.value)


class PlayerBehind(FoeCondition):
    """It faces away from the player."""

    name = "player_behind"

    def holds(self, ctx: Any) -> bool:
        return bool((ctx.tick.player.x - ctx.actor.x) * ctx.actor.facing < 0)


class PlayerIn(Condition):
    """The player touches a level object with this name, such as a marker."""

    name = "player_in"
    takes = ("object",)

    def holds(self, ctx: Any) -> bool:
        return any(overlap(obj.rect, ctx.tick.player.rect) for obj in ctx.tick.level.all_named(self.subject))


class PlayerGrounded(Condition):
    """The player stands on something."""

    name = "player_grounded"

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.tick.player.grounded)


class PlayerInState(Condition):
    """The player is in this state, such as wall_grab, air, spring or attack."""

    name = "player_state"
    takes = ("player_state",)

    def holds(self, ctx: Any) -> bool:
        return self.subject in (ctx.tick.player.state, ctx.tick.player.action)


# What the player has.


class JustParried(Condition):
    """The player has parried within player.combat.parry.counter_window, and has not swung since."""

    name = "just_parried"

    def holds(self, ctx: Any) -> bool:
        player = ctx.tick.player
        return bool(player.within(ctx.content.combat.parry.counter_window, player.parried_at))


class JustSwitched(Condition):
    """The player changed form where one swing could follow another, and that window is still open."""

    name = "just_switched"

    def holds(self, ctx: Any) -> bool:
        player = ctx.tick.player
        since = max(player.switched_in_combo_at, player.combo_from_ended_at)
        return player.switched_in_combo_at >= 0 and bool(player.within(ctx.content.combat.swings.combo_window, since))


class HasAbility(Condition):
    """The player has the ability."""

    name = "ability"
    takes = ("ability",)

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.tick.has_ability(self.subject))


class InForm(Condition):
    """The player is in this form."""

    name = "form"
    takes = ("form",)

    def holds(self, ctx: Any) -> bool:
        return bool(ctx.tick.progress.form == self.subject)


class HasItem(Condition):
    """The player has the item. A charm counts only while it is equipped."""

    name = "item"
    takes = ("item",)

    def holds(self, ctx: Any) -> bool:
        return self.subject in ctx.content.working_items(ctx.tick.progress.items, ctx.tick.progress.charms)


class HasAtLeast(Condition):
    """The player has at least this much of a stat, such as geo or soul."""

    name = "has"
    takes = ("stat", "number")

    def holds(self, ctx: Any) -> bool:
        return stat_amount(ctx.tick, self.subject) >= self.value


class Beaten(Condition):
    """The player has beaten this boss."""

    name = "beaten"
    takes = ("boss",)

    def holds(self, ctx: Any) -> bool:
        return self.subject in ctx.tick.progress.bosses


class Alive(Condition):
    """An enemy or a boss of this kind lives in the room, besides the one who asks."""

    name = "alive"
    takes = ("foe",)

    def holds(self, ctx: Any) -> bool:
        return any(foe.kind == self.subject and foe.hp > 0 and foe is not ctx.actor for foe in ctx.tick.foes)


# For enemies.


class NoHealth(EnemyCondition):
    """It has no HP."""

    name = "no_health"

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.hp <= 0


class SawTarget(EnemyCondition):
    """It sees the player."""

    name = "saw_target"
    needs_senses = True

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.sees_target


class ReachTarget(EnemyCondition):
    """The player is within its attack range."""

    name = "reach_target"
    needs_senses = True

    def holds(self, ctx: EnemyContext) -> bool:
        senses = ctx.definition.senses
        return bool(senses and distance_to_player(ctx) <= senses.attack_range)


class WithoutAttackRange(EnemyCondition):
    """The player is past its attack range and margin, and it is not in the middle of an attack."""

    name = "without_attack_range"

    def holds(self, ctx: EnemyContext) -> bool:
        senses = ctx.definition.senses
        if ctx.actor.is_attacking:
            return False
        return senses is None or distance_to_player(ctx) > senses.attack_range + senses.margin


class LoseTarget(EnemyCondition):
    """It has not seen the player for as long as its memory lasts."""

    name = "lose_target"

    def holds(self, ctx: EnemyContext) -> bool:
        enemy, senses = ctx.actor, ctx.definition.senses
        return not enemy.sees_target and ctx.tick.clock - enemy.seen_at >= (ticks(senses.memory) if senses else 0)


class KilledTarget(EnemyCondition):
    """The player is dead."""

    name = "killed_target"

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.tick.player.hp <= 0


class CompletePatrol(EnemyCondition):
    """It has come to the end of a route that it walks once."""

    name = "complete_patrol"

    def holds(self, ctx: EnemyContext) -> bool:
        spawn = ctx.tick.level.by_id.get(ctx.actor.object_id)
        if spawn is None or spawn.props.type != "enemy" or spawn.props.route_mode != "once":
            return False
        return 0 < len(spawn.route) <= ctx.actor.waypoint


class InStateFor(EnemyCondition):
    """It has been in its state for this many seconds."""

    name = "after"
    takes = ("number",)

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.clock > ticks(self.value)


# For bosses.


class LastSkillParried(BossCondition):
    """The player parried its latest skill."""

    name = "last_skill_parried"

    def holds(self, ctx: BossContext) -> bool:
        return bool((use := ctx.actor.latest_use) and use.parried)


class LastSkillHit(BossCondition):
    """Its latest skill hit the player."""

    name = "last_skill_hit"

    def holds(self, ctx: BossContext) -> bool:
        return bool((use := ctx.actor.latest_use) and use.hit)


class InPhase(BossCondition):
    """It is in the phase with this number."""

    name = "phase"
    takes = ("number",)

    def holds(self, ctx: BossContext) -> bool:
        return ctx.actor.phase == self.value


class Broken(BossCondition):
    """This part of it is broken."""

    name = "broken"
    takes = ("part",)

    def holds(self, ctx: BossContext) -> bool:
        return self.subject in ctx.actor.broken_parts


class HasResource(BossCondition):
    """It has at least this much of a resource."""

    name = "resource"
    takes = ("resource", "number")

    def holds(self, ctx: BossContext) -> bool:
        resource = ctx.definition.resources.get(self.subject)
        return bool(resource and ctx.actor.resources.get(self.subject, resource.start) >= self.value)
