"""Checks that a pattern's hits have a blow, its effects start in time, and its durations suit its template."""

from collections.abc import Iterator

from game.loading.problems import Problem
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.patterns import TIMING_TEMPLATES


def check(content: Content) -> Iterator[Problem]:
    for key, pattern in content.patterns.items():
        if pattern.blow and pattern.shared_blow:
            yield Problem("The pattern has both a blow and a shared_blow. Remove one.", f"{key}.shared_blow")
        for effect in pattern.effects:
            entry_key = keys.effect(key, effect.id)
            if effect.hits and not (pattern.blow or pattern.shared_blow):
                yield Problem(f"{effect.id} hits, but the pattern has no blow. Add a blow or a shared_blow.", entry_key)
            if effect.for_foes_only and key.startswith("forms."):
                yield Problem(f"{effect.id} would call an enemy against the player. Forms cannot summon.", entry_key)
            if effect.at and ticks(effect.at) >= max(1, ticks(pattern.active)):
                message = f"{effect.id} starts at {effect.at:g} s, after the active stage, so it never happens."
                yield Problem(message, f"{entry_key}.at", severity="warning")
        for stage, (low, high) in TIMING_TEMPLATES[pattern.template].items() if pattern.template else ():
            if not low <= (time := getattr(pattern, stage)) <= high:
                usual = f"{low:g} to {high:g}" if low < high else f"{low:g}"
                message = f"{stage} is {time:g} s, and a {pattern.template} usually has {usual}."
                yield Problem(message, f"{key}.{stage}", severity="warning")
