"""A boss's skill as timeline bars, each with the keys that dragging it changes. Times ignore the difficulty."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.builtin.area import Area
from game.schema import content_keys
from game.schema.bosses import Skill
from game.schema.content import Content
from game.schema.declare import DT, Box
from game.schema.patterns import STAGES, TIMING_TEMPLATES, Pattern
from game.sim.state.boss import Boss


@dataclass(frozen=True)
class DragHandle:
    key: str
    value: float  # Seconds.


@dataclass(frozen=True)
class SkillBar:
    """One bar. Moving it adds to each setting in `move`, and dragging its end adds to the setting in `stretch`."""

    row: str
    label: str
    kind: str
    start: float
    end: float
    key: str  # The content key of what the bar shows.
    move: tuple[DragHandle, ...] = ()
    stretch: DragHandle | None = None
    usual: tuple[float, float] | None = None  # The template's least and most length.

    @property
    def is_unusual(self) -> bool:
        return bool(self.usual and self.stretch and not self.usual[0] <= self.stretch.value <= self.usual[1])


def patterns_of(content: Content, key: str) -> list[tuple[str, Pattern]]:
    """The keys and patterns of the skill with this key, in order."""
    boss = content_keys.boss_of(key)
    names = [content_keys.boss_file(boss, "patterns", name) for name in content.one(key, Skill).patterns]
    return [(name, content.tables[name]) for name in names if name in content.tables]


def bars_of(content: Content, key: str) -> list[SkillBar]:
    skill = content.one(key, Skill)
    now = 0.0
    recovery = 0.0
    stages: list[SkillBar] = []
    effects: list[SkillBar] = []
    for pattern_key, pattern in patterns_of(content, key):
        usual = TIMING_TEMPLATES[pattern.template] if pattern.template else {}
        for stage in STAGES:
            time = getattr(pattern, stage)
            recovery = now
            handle = DragHandle(f"{pattern_key}.{stage}", time)
            stages.append(SkillBar("stages", stage, stage, now, now + time, pattern_key, (), handle, usual.get(stage)))
            if stage == "active":
                effects += _effect_bars(pattern_key, pattern, now)
            now += time
    return [*stages, *effects, *_skill_level_bars(key, skill, recovery, now)]


def _effect_bars(pattern_key: str, pattern: Pattern, active: float) -> Iterator[SkillBar]:
    for effect in pattern.effects:
        key = content_keys.effect(pattern_key, effect.id)
        start = active + effect.at
        duration = getattr(effect, "duration", None)
        length = DT if duration is None else duration or max(DT, pattern.active - effect.at)
        stretch = None if duration is None else DragHandle(f"{key}.duration", length)
        if isinstance(effect, Area):  # From its first warning until its last copy is gone.
            length = effect.warning + effect.ripple * max(0, effect.count - 1) + effect.lifetime
            stretch = DragHandle(f"{key}.lifetime", effect.lifetime)
        move = (DragHandle(f"{key}.at", effect.at),)
        kind = "hitbox" if effect.type in ("strike", "area", "projectile") else "effect"
        yield SkillBar(effect.id, effect.type, kind, start, start + length, key, move, stretch)


def _skill_level_bars(skill_key: str, skill: Skill, recovery: float, end: float) -> Iterator[SkillBar]:
    """Yields the bars of what the skill itself defines: its poise, windows and arena events."""
    if poise := skill.poise:
        key = f"{skill_key}.poise"
        start, stop = DragHandle(f"{key}.start", poise.start), DragHandle(f"{key}.end", poise.end or end)
        yield SkillBar(
            "poise", poise.tier, "poise", start.value, stop.value, key, (start, stop)[: 1 + bool(poise.end)], stop
        )
    for window in skill.windows:
        # A window that an answer opens has no time of its own, and is drawn from the recovery like the rest.
        key = content_keys.skill_window(skill_key, window.id)
        start_at = window.delay + recovery * (window.trigger != "phase_transition")
        label = window.weak_point if window.trigger == "attack_recovery" else f"on {window.trigger}"
        move = (DragHandle(f"{key}.delay", window.delay),)
        stretch = DragHandle(f"{key}.duration", window.duration)
        yield SkillBar(f"{window.id} ", label, "window", start_at, start_at + window.duration, key, move, stretch)
    for event in skill.arena_events:
        key = content_keys.skill_arena_event(skill_key, event.id)
        length = event.duration or max(DT, end - event.delay)
        label = event.action if event.duration else f"{event.action}, for good"
        move = (DragHandle(f"{key}.delay", event.delay),)
        stretch = DragHandle(f"{key}.duration", length)
        yield SkillBar(f"{event.id}  ", label, "arena", event.delay, event.delay + length, key, move, stretch)


def playhead(bars: list[SkillBar], boss: Boss) -> float | None:
    """The time on a skill's bars that a boss has reached, or None if the boss is performing no skill."""
    if not boss.skill or not boss.pattern_run:
        return None
    stages = [bar for bar in bars if bar.kind in STAGES]
    bar = stages[min(boss.skill.pattern * len(STAGES) + max(0, boss.pattern_run.stage), len(stages) - 1)]
    return min(bar.end, bar.start + boss.pattern_run.clock * DT)


def boxes_of(content: Content, key: str) -> dict[str, Box]:
    """The skill's hitboxes and custom weak points that are placed relative to the boss, by key."""
    holders = {
        f"{content_keys.effect(name, effect.id)}.box": effect
        for name, pattern in patterns_of(content, key)
        for effect in pattern.effects
        if getattr(effect, "anchor", "self") == "self"
    }
    windows = {f"{content_keys.skill_window(key, window.id)}.box": window for window in content.one(key, Skill).windows}
    return {name: box for name, holder in {**holders, **windows}.items() if (box := getattr(holder, "box", None))}
