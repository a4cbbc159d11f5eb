"""Finds what reads and what writes each flag."""

from collections import defaultdict
from dataclasses import dataclass, field

from game.schema.conditions import questions_in
from game.schema.content import Content
from game.schema.usages import ACTION, CONDITION, Usage

FLAG = "flag"  # The kind of a reference that sets a flag, and of an action's target that is one.


@dataclass
class FlagUsages:
    readers: list[Usage] = field(default_factory=list)
    writers: list[Usage] = field(default_factory=list)


def flag_usages(content: Content) -> dict[str, FlagUsages]:
    """Every flag that the content declares, reads or writes, by name."""
    found: dict[str, FlagUsages] = defaultdict(FlagUsages, {name: FlagUsages() for name in content.saved_flags})
    registry = content.registry
    for usage in content.usages:
        if usage.kind == FLAG:
            found[usage.value].writers.append(usage)
        elif usage.kind == ACTION and usage.value.target:
            if getattr(registry.actions.get(usage.value.action), "target_kind", "") == FLAG:
                found[usage.value.target].writers.append(usage)
        elif usage.kind == CONDITION:
            for question in questions_in(usage.value):
                if not question.arguments and question.name not in registry.conditions:
                    found[question.name].readers.append(usage)
    return dict(sorted(found.items()))
