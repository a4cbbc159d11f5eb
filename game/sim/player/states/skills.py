"""Casting the current form's soul skill or one of its spirit skills."""

from typing import ClassVar

from game.schema import content_keys as keys
from game.schema.forms import SkillSlot
from game.sim import stats
from game.sim.combat import patterns, statuses
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.events import Refusal, SkillCast
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource, PatternRun
from game.sim.state.player import ARMS_LAYER


class SkillState(PlayerState):
    runs_over_movement = True
    buttons: ClassVar[tuple[SkillSlot, ...]]  # Each casts the skill in the slot of its name.
    stat: ClassVar[stats.Stat]  # What pays for it.

    def _slot(self, ctx: PlayerContext) -> SkillSlot:
        return next((slot for slot in self.buttons if slot == ctx.tick.button), self.buttons[0])

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        tick, slot = ctx.tick, self._slot(ctx)
        if statuses.has(ctx.actor, ctx.content, "silence"):
            return Refusal("silenced")
        if not stats.can_afford(tick, slot):
            key = keys.form_skill_cost(tick.progress.form, slot)
            return Refusal("cost", key, stats.skill_funds(tick, slot), stats.skill_cost(tick, slot), self.stat)
        return None

    def enter(self, ctx: PlayerContext) -> None:
        player, tick, slot = ctx.actor, ctx.tick, self._slot(ctx)
        modifier = stats.skill_modifier(tick, slot)
        stats.pay(tick, self.stat, stats.skill_cost(tick, slot))
        power = modifier.damage * statuses.factor(player, ctx.content, "might")
        source = DamageSource(PLAYER_ID, modifier.skill, tick.new_id(), power=power, reach=modifier.reach)
        player.pattern_run = PatternRun(source, keys.form_pattern(tick.progress.form, slot))
        player.facing = tick.side or player.facing
        tick.events.append(SkillCast(player.x, player.middle, modifier.skill))
        self.update(ctx)

    def update(self, ctx: PlayerContext) -> bool:
        run = ctx.actor.pattern_run
        assert run
        pattern = ctx.content.patterns.get(run.pattern)
        if pattern is None or not patterns.advance(ctx, run, pattern, lengths := patterns.base_lengths(pattern)):
            return False
        patterns.animate(ctx, run, pattern, lengths, ARMS_LAYER)
        return True

    def exit(self, ctx: PlayerContext) -> None:
        ctx.actor.pattern_run = None
        ctx.actor.mixer.rest(ctx.clips, ARMS_LAYER)


class SoulSkill(SkillState):
    name = "soul_skill"
    buttons = ("soul",)
    stat = "soul"


class SpiritSkill(SkillState):
    name = "spirit_skill"
    buttons = ("spirit1", "spirit2")
    stat = "spirit"
