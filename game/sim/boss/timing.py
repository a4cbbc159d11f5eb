"""A boss's times under the difficulty. Patterns store only the unscaled ones."""

from game.schema.bosses import Skill, Window
from game.schema.declare import ticks
from game.schema.patterns import Pattern
from game.schema.rules import DifficultyScalers, Rules
from game.sim.combat.patterns import StageLengths


def stage_lengths(skill: Skill, index: int, pattern: Pattern, rules: Rules) -> StageLengths:
    """The ticks in each stage of one of a skill's patterns."""
    difficulty = rules.difficulty
    if skill.category == "phase":
        telegraph = windup = recovery = difficulty.transition
    else:
        telegraph, windup, recovery = difficulty.telegraph, 1.0, difficulty.recovery
    rest = pattern.recovery * recovery
    if index == len(skill.patterns) - 1 and not skill.has_weak_point:
        rest = max(rest, rules.foes.safe_recovery)
    return (
        ticks(pattern.telegraph * telegraph),
        ticks(pattern.windup * windup),
        max(1, ticks(pattern.active)),
        ticks(rest),
    )


def window_length(window: Window, difficulty: DifficultyScalers) -> int:
    scalers = {"attack_recovery": difficulty.recovery, "phase_transition": difficulty.transition}
    return ticks(window.duration * scalers.get(window.trigger, 1.0))
