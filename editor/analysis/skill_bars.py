"""A boss's skill as timeline bars, each with the keys that dragging it changes. Times ignore the difficulty."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from editor.analysis.weapon_reach import FLAT_LEVEL
from editor.documents.messages import Message, message
from game.language import N_
from game.schema import content_keys
from game.schema.bosses import Skill
from game.schema.content import Content
from game.schema.declare import DT, Box, ticks
from game.schema.patterns import STAGES, TIMING_TEMPLATES, Pattern
from game.sim import rooms
from game.sim.combat import entities
from game.sim.state.attacks import DamageSource, Entity
from game.sim.state.boss import Boss

MAX_LIFETIME = ticks(600)
STAGES_ROW = message(N_("stages"))
STAGE_NAMES = {name: message(name) for name in (N_("telegraph"), N_("windup"), N_("active"), N_("recovery"))}


@dataclass(frozen=True)
class DragHandle:
    key: str
    value: float  # Seconds.
    rate: float = 1.0  # What the setting gains for each second that the bar is dragged.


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
            stages.append(
                SkillBar(
                    STAGES_ROW, STAGE_NAMES[stage], stage, now, now + time, pattern_key, (), handle, usual.get(stage)
                )
            )
            if stage == "active":
                effects += effect_bars(content, pattern_key, now, max(DT, time))
            now += time
    return [*stages, *effects, *_skill_level_bars(key, skill, recovery, now)]


def effect_bars(content: Content, pattern_key: str, active_start: float, active_length: float) -> Iterator[SkillBar]:
    """A bar for each effect. An emitter's covers its volleys, and an area's lasts as long as its zones."""
    for effect in content.patterns[pattern_key].effects:
        key = content_keys.effect(pattern_key, effect.id)
        start = active_start + effect.at
        length = max(1, effect.span(ticks(active_length))[1]) * DT
        stretch = DragHandle(f"{key}.duration", length) if hasattr(effect, "duration") else None
        label = effect.type
        if (volleys := getattr(effect, "volleys", 0)) > 1:
            label = Message.ngettext("{count} volley", "{count} volleys", volleys)
            stretch = DragHandle(f"{key}.interval", effect.interval, 1 / (volleys - 1))
        elif not volleys and effect.entity_type and hasattr(effect, "lifetime"):
            length = _entity_lifetime(content, pattern_key, key)
            stretch = DragHandle(f"{key}.lifetime", effect.lifetime)
        kind = "hitbox" if effect.hits else "effect"
        if key in content.follow_up_effects:
            yield SkillBar(
                effect.id, message(N_("where a shot ends")), "effect", start, start + max(length, active_length), key
            )
        else:
            yield SkillBar(
                effect.id, label, kind, start, start + length, key, (DragHandle(f"{key}.at", effect.at),), stretch
            )


@lru_cache(maxsize=16)
def _entity_lifetime(content: Content, pattern_key: str, key: str) -> float:
    """Starts an effect on a flat floor, and times how long what it leaves there lasts."""
    flat = _on_flat_floor(content)
    tick = rooms.reconcile(rooms.new_game(flat, ""), flat)
    origin: Any = Entity(0, DamageSource(0, ""), pattern_key, key, tick.player.x, tick.player.y)
    entities.start_follow_up(tick, origin, key, 1)
    for count in range(MAX_LIFETIME):
        entities.move_all(tick)
        if not tick.world.entities:
            return max(1, count) * DT
    return MAX_LIFETIME * DT


@lru_cache(maxsize=1)
def _on_flat_floor(content: Content) -> Content:
    return replace(content, levels={"": FLAT_LEVEL})


def _skill_level_bars(skill_key: str, skill: Skill, recovery: float, end: float) -> Iterator[SkillBar]:
    """Yields the bars of what the skill itself defines: its poise, windows and arena events."""
    if poise := skill.poise:
        key = f"{skill_key}.poise"
        start, stop = DragHandle(f"{key}.start", poise.start), DragHandle(f"{key}.end", poise.end or end)
        yield SkillBar(
            message(N_("poise")),
            poise.tier,
            "poise",
            start.value,
            stop.value,
            key,
            (start, stop)[: 1 + bool(poise.end)],
            stop,
        )
    for window in skill.windows:
        # A window that an answer opens has no time of its own, and is drawn from the recovery like the rest.
        key = content_keys.skill_window(skill_key, window.id)
        start_at = window.delay + recovery * (window.trigger != "phase_transition")
        label: str = (
            window.weak_point
            if window.trigger == "attack_recovery"
            else message(N_("on {trigger}"), trigger=window.trigger)
        )
        move = (DragHandle(f"{key}.delay", window.delay),)
        stretch = DragHandle(f"{key}.duration", window.duration)
        yield SkillBar(f"{window.id} ", label, "window", start_at, start_at + window.duration, key, move, stretch)
    for index, event in enumerate(skill.arena_events):
        key = content_keys.skill_arena_event(skill_key, event.id or str(index))
        length = event.duration or max(DT, end - event.delay)
        label = event.action if event.duration else message(N_("{action}, for good"), action=event.action)
        move = (DragHandle(f"{key}.delay", event.delay),)
        stretch = DragHandle(f"{key}.duration", length)
        yield SkillBar(f"{event.id or index}  ", label, "arena", event.delay, event.delay + length, key, move, stretch)


def playhead(bars: list[SkillBar], boss: Boss) -> float | None:
    """The time on a skill's bars that a boss has reached, or None if the boss is performing no skill."""
    if not boss.skill or not boss.pattern_run:
        return None
    stages = [bar for bar in bars if bar.kind in STAGES]
    bar = stages[min(boss.skill.pattern * len(STAGES) + max(0, boss.pattern_run.stage), len(stages) - 1)]
    return min(bar.end, bar.start + boss.pattern_run.clock * DT)


def boxes_in_pattern(key: str, pattern: Pattern) -> dict[str, Box]:
    """The pattern's hitboxes that are placed relative to the attacker and are not turned, by key."""
    upright = (it for it in pattern.effects if getattr(it, "anchor", "self") == "self" and not getattr(it, "angle", 0))
    return {
        f"{content_keys.effect(key, it.id)}.box": it.box for it in upright if isinstance(getattr(it, "box", None), Box)
    }


def boxes_of(content: Content, key: str) -> dict[str, Box]:
    """The skill's hitboxes and custom weak points, by key."""
    windows = content.one(key, Skill).windows
    boxes = {name: box for pattern in patterns_of(content, key) for name, box in boxes_in_pattern(*pattern).items()}
    return boxes | {f"{content_keys.skill_window(key, window.id)}.box": window.box for window in windows if window.box}
