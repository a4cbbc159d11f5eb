"""Checks that a pattern's hits have a blow, its effects start in time, and its durations suit its template."""

from collections.abc import Iterator
from typing import Any

from game.loading.problems import Problem, suggest
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.patterns import TIMING_TEMPLATES, Pattern

NO_LIMIT = 10**9  # Ticks.

USES_FILES = USES_NUMBERS_OF = (*keys.ATTACK_FILES, "plugins.")


def check(content: Content) -> Iterator[Problem]:
    for key, pattern in content.patterns.items():
        if pattern.blow and pattern.shared_blow:
            yield Problem("The pattern has both a blow and a shared_blow. Remove one.", f"{key}.shared_blow")
        for effect in pattern.effects:
            entry_key = keys.effect(key, effect.id)
            if effect.hits and not (pattern.shared_blow or key in content.hit_data):
                yield Problem(f"{effect.id} hits, but the pattern has no blow. Add a blow or a shared_blow.", entry_key)
            if effect.for_foes_only and key in content.moves:
                yield Problem(f"{effect.id} would call an enemy against the player. Moves cannot summon.", entry_key)
            if effect.follow_ups():
                yield from _follow_up_problems(entry_key, effect, pattern)
            if entry_key in content.follow_up_effects or (
                key in content.moves and content.moves[key].move.timed_by_clip
            ):
                continue
            active = max(1, ticks(pattern.active))
            if 0 < effect.span(active)[1] < effect.span(NO_LIMIT)[1] and hasattr(effect, "volleys"):
                message = f"The active stage ends before the last volley of {effect.id}. Lengthen it."
                yield Problem(message, f"{key}.active", severity="warning")
            if effect.at and ticks(effect.at) >= active:
                message = f"{effect.id} starts at {effect.at:g} s, after the active stage, so it never happens."
                yield Problem(message, f"{entry_key}.at", severity="warning")
        for stage, (low, high) in TIMING_TEMPLATES[pattern.template].items() if pattern.template else ():
            if not low <= (time := getattr(pattern, stage)) <= high:
                usual = f"{low:g} to {high:g}" if low < high else f"{low:g}"
                message = f"{stage} is {time:g} s, and a {pattern.template} usually has {usual}."
                yield Problem(message, f"{key}.{stage}", severity="warning")


def _follow_up_problems(key: str, effect: Any, pattern: Pattern) -> Iterator[Problem]:
    by_id = {each.id: each for each in pattern.effects}
    for name in effect.follow_ups():
        if name not in by_id:
            yield Problem(f"{effect.id} bursts into {name!r}, which the pattern lacks. {suggest(name, by_id)}", key)
        elif not by_id[name].can_follow_up:
            yield Problem(f"{effect.id} cannot burst into a {by_id[name].type}, which needs a body.", key)
    reached = list(effect.follow_ups())
    for name in reached:
        reached += [each for each in (by_id[name].follow_ups() if name in by_id else ()) if each not in reached]
    if effect.id in reached:
        yield Problem(f"{effect.id} bursts into itself, so it would never end. Burst into another effect.", key)
