"""Checks that a boss's phases are consistent, and that each skill has valid tags, a counter and a window."""

from collections.abc import Iterator
from typing import get_args

from game.builtin.projectile import Projectile
from game.loading.checks.enemies import FOE_CLIPS
from game.loading.checks.player import missing_clips
from game.loading.problems import Problem
from game.schema import content_keys as keys
from game.schema.bosses import NEVER_DRAWN, Phase, RewardSize, Skill, ThreatLevel
from game.schema.content import BossDef, Content
from game.schema.patterns import Pattern

USES_FILES = ("bosses.", "clips.", "rules")
USES_NUMBERS_OF: tuple[str, ...] = ("bosses.", "rules")


def check(content: Content) -> Iterator[Problem]:
    for key in (key for key in content.tables if key.startswith("bosses.")):
        if (boss := keys.boss_of(key)) == "shared":
            if key.count(".") > 2:
                yield Problem("bosses/shared holds only blows, so no boss can have that name. Rename it.", key)
        elif keys.boss_settings(boss) not in content.documents:
            yield Problem(f"The folder {boss} has no boss.toml. Add one.", key)
    safe_recovery = content.rules.foes.safe_recovery
    for name, definition in content.bosses.items():
        folder_key = f"bosses.{name}"
        yield from missing_clips(content, definition.rig, FOE_CLIPS, f"{folder_key}.boss")
        if definition.flight and not definition.gravity:
            message = "A boss that flies still falls when it dies or drops. Give it gravity."
            yield Problem(message, f"{folder_key}.boss.gravity", severity="warning")
        yield from _phase_problems(content, folder_key, definition)
        patterns = content.folder(f"{folder_key}.patterns", Pattern)
        for skill_name, skill in definition.skills.items():
            key = f"{folder_key}.skills.{skill_name}"
            used = [patterns[each] for each in skill.patterns if each in patterns]
            for subkey, message in (
                *_tag_problems(skill, used, content),
                *_counter_and_window_problems(skill, used, definition, safe_recovery),
                *_reaction_and_phase_problems(skill, definition),
            ):
                yield Problem(message, f"{key}.{subkey}")
            if skill_name in definition.sequences:
                yield Problem(f"A sequence is also called {skill_name}. Rename one.", key)
            yield from _balance_problems(skill, key)
        for resource_name, resource in definition.resources.items():
            for field in ("start", "reset_to"):
                if (getattr(resource, field) or 0) > resource.max:
                    key = f"{folder_key}.resources.{resource_name}.{field}"
                    yield Problem(f"{field} is over the max of {resource.max:g}. Lower it.", key)


def _phase_problems(content: Content, folder: str, definition: BossDef) -> Iterator[Problem]:
    thresholds = [phase.threshold for phase in definition.phases]
    unusable = (key for key in content.documents if key not in content.tables)
    if 1 not in thresholds and not any(key.startswith(f"{folder}.phases.") for key in unusable):
        yield Problem("The boss has no first phase. Add a file to phases/ with threshold = 1.", f"{folder}.boss")
    for name, phase in content.folder(f"{folder}.phases", Phase).items():
        key = f"{folder}.phases.{name}"
        if thresholds.count(phase.threshold) > 1:
            yield Problem("Another phase has the same threshold. Change one.", f"{key}.threshold")
        if (transition := definition.skills.get(phase.transition or "")) and transition.category != "phase":
            yield Problem(f'{phase.transition} opens a phase, so give it category = "phase".', f"{key}.transition")
        for choice in phase.choices:
            entry_key = f"{key}.choices.{choice.id}"
            if (skill := definition.skills.get(choice.id)) and skill.category in NEVER_DRAWN:
                yield Problem(f"{choice.id} is a {skill.category} skill, which is never drawn. Remove it.", entry_key)
            if choice.min_range > choice.max_range:
                yield Problem("min_range is over max_range, so it is never drawn.", entry_key, severity="warning")


def _tag_problems(skill: Skill, patterns: list[Pattern], content: Content) -> Iterator[tuple[str, str]]:
    tags = skill.tags
    parryable = "parryable" in tags or "perfect_parry_only" in tags
    if "unblockable" in tags and parryable:
        yield "tags", "unblockable contradicts a parry tag. Remove one."
    if "exposes_weak_point" in tags and not skill.windows:
        yield "tags", "exposes_weak_point needs a window. Add one."
    if "grants_player_resource" in tags and not any(each.soul or each.spirit for each in skill.counters):
        yield "tags", "grants_player_resource needs a counter that grants soul or spirit. Add one."
    if "arena_hazard" in tags:
        dangerous = [name for name, action in content.registry.actions.items() if action.hurts]
        if not any(event.action in dangerous for event in skill.arena_events):
            yield "tags", f"arena_hazard needs an arena event that leaves a danger: {' or '.join(dangerous)}."
    shoots = any(isinstance(effect, Projectile) for pattern in patterns for effect in pattern.effects)
    if "can_be_reflected" in tags and not (parryable and (shoots or not patterns)):
        yield "tags", "can_be_reflected needs a projectile and a parry tag. Add them."
    for counter in skill.counters:
        if counter.answer in ("parry", "perfect_parry") and not parryable:
            yield f"counters.{counter.id}", "No parry stops this skill. Tag it parryable or perfect_parry_only."


def _counter_and_window_problems(
    skill: Skill, patterns: list[Pattern], definition: BossDef, safe_recovery: float
) -> Iterator[tuple[str, str]]:
    if skill.category == "passive":
        return
    if not skill.counters:
        yield "counters", "Every skill needs an answer. Add one under [[counters]]."
    if not skill.windows:
        yield "windows", "Every skill needs a window. Add one under [[windows]]."
    elif patterns and patterns[-1].recovery < safe_recovery and not skill.has_weak_point:
        remedy = "Lengthen its last pattern's recovery, or give a window a weak point other than full_body."
        yield "windows", f"Its recovery of {patterns[-1].recovery:g} s is under {safe_recovery:g}. {remedy}"
    for window in skill.windows:
        if window.weak_point == "custom" and not window.box:
            yield f"windows.{window.id}", "A custom weak point needs a box. Add one."
        elif window.weak_point not in ("custom", "full_body", *definition.weak_points):
            yield f"windows.{window.id}", f"The boss has no {window.weak_point}. Add it to weak_points in boss.toml."
    for counter in skill.counters:
        if (counter.answer == "specific_skill") != bool(counter.skill):
            yield f"counters.{counter.id}", "specific_skill and `skill` go together. Give both or neither."


def _reaction_and_phase_problems(skill: Skill, definition: BossDef) -> Iterator[tuple[str, str]]:
    if (skill.category == "reactive") != bool(skill.reaction):
        yield "category", "A reactive skill and [reaction] go together. Give both or neither."
    if definition.phases and max(skill.phases, default=0) > len(definition.phases):
        yield "phases", f"The boss has only {len(definition.phases)} phases."


def _balance_problems(skill: Skill, key: str) -> Iterator[Problem]:
    if notes := skill.balance:
        # The lowest threat pairs with a small reward, and each step up with the next.
        mismatch = get_args(RewardSize).index(notes.reward) - 1 - get_args(ThreatLevel).index(notes.threat)
        if abs(mismatch) > 1:
            message = f"A reward of {notes.reward} is far from a threat of {notes.threat}."
            yield Problem(message, f"{key}.balance.reward", severity="warning")
