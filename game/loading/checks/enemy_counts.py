"""Checks that summons form no cycle, and that no level places more enemies than a room can hold."""

from collections.abc import Iterator

from game.builtin.support import Summon
from game.loading.problems import Problem
from game.schema import content_keys as keys
from game.schema.content import Content

USES_NUMBERS_OF: tuple[str, ...] = ("enemies.", "rules")


def check(content: Content) -> Iterator[Problem]:
    limit = content.rules.limits.foes
    summons = {name: dict(_summons_of(name, content)) for name in content.enemies}
    for name, own in summons.items():
        for key, kind in own.items():
            if chain := _summon_chain(kind, name, summons):
                cycle = " summons ".join([name, *chain])
                message = f"{cycle}, so they multiply until the room has {limit:,} foes. Summon another kind."
                yield Problem(message, f"{key}.enemy", severity="warning")
    for name, level in content.levels.items():
        if (count := len(level.with_hook.get("foe", ()))) > limit:
            message = f"It places {count:,} enemies, and only the first {limit:,} appear. Raise rules.limits.foes."
            yield Problem(message, file=level.file or f"level {name}", severity="warning")


def _summons_of(name: str, content: Content) -> Iterator[tuple[str, str]]:
    """The key of each summon that an enemy has, and the kind that it calls."""
    for attack in content.enemies[name].attacks:
        for effect in attack.pattern.effects:
            if isinstance(effect, Summon):
                yield keys.effect(keys.enemy_pattern(name, attack.id), effect.id), effect.enemy


def _summon_chain(start: str, goal: str, summons: dict[str, dict[str, str]]) -> list[str]:
    """The shortest chain of summons that leads from one enemy kind to another. It is empty if there is none."""
    chains = {start: [start]}
    queue = [start]
    for kind in queue:
        for summoned in summons.get(kind, {}).values():
            if summoned not in chains:
                chains[summoned] = [*chains[kind], summoned]
                queue.append(summoned)
    return chains.get(goal, [])
