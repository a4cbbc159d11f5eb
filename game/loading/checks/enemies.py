"""Checks that an enemy's state machine can reach each state, and that the enemy has what those states need."""

from collections.abc import Iterator

from game.loading.checks.player import missing_clips
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.enemies import EnemyDef

FOE_CLIPS = ("idle", "move", "hurt", "death")

USES_FILES = ("enemies.", "bosses.", "clips.")
USES_NUMBERS_OF: tuple[str, ...] = ("enemies.",)


def check(content: Content) -> Iterator[Problem]:
    for name, definition in content.enemies.items():
        key = f"enemies.{name}"
        yield from missing_clips(content, definition.rig, FOE_CLIPS, key)
        if name in content.bosses:
            yield Problem(f"A boss is also called {name}. Rename one.", key)
        if definition.default_state == "dead":
            yield Problem("An enemy cannot start dead. Choose another state.", f"{key}.default_state")
        reached = _reachable_states(definition)
        for state, rows in definition.machine.items():
            if state == "dead" and rows:
                yield Problem("A dead enemy never runs again. Remove the rows of dead.", f"{key}.machine.dead")
            elif state not in reached:
                message = f"No row leads from {definition.default_state} to {state}. Add one, or remove the state."
                yield Problem(message, f"{key}.machine.{state}")
            if rows.get("no_health", "dead") != "dead":
                yield Problem("no_health always leads to dead. Remove this row.", f"{key}.machine.{state}.no_health")
        if any(content.registry.enemy_states[state].needs_attacks for state in reached) and not definition.attacks:
            yield Problem("It can be attacking but has no attack. Add one under [[attacks]].", f"{key}.machine")


def _reachable_states(definition: EnemyDef) -> list[str]:
    reached = [definition.default_state]
    for state in reached:
        reached += [to for to in definition.machine.get(state, {}).values() if to != "default" and to not in reached]
    return [*reached, "dead"]
