"""Checks that each boss has an arena, and that each arena event's target is in it."""

from collections.abc import Iterator

from game.loading.problems import Problem, suggest
from game.schema import content_keys as keys
from game.schema.bosses import TARGET_CLASSES
from game.schema.content import Content


def check(content: Content) -> Iterator[Problem]:
    for boss in sorted(content.bosses.keys() - content.levels.keys()):
        message = f"The boss has no arena. Make levels/{boss}.tmx."
        yield Problem(message, f"bosses.{boss}.boss", severity="warning")
    for key, event in content.arena_events.items():
        boss = keys.boss_of(key)
        kind = TARGET_CLASSES.get(event.action)
        if event.action == "trigger_cutscene" and not event.duration:
            yield Problem("A cutscene must end. Give it a duration.", key)
        if kind is None:
            if event.target:
                yield Problem(f"{event.action} acts on the whole arena. Remove its target.", f"{key}.target")
            continue
        names = [obj.name for obj in content.levels[boss].all(kind)] if boss in content.levels else []
        if not names or (event.target and event.target not in names):
            wanted = f"{kind} named {event.target!r}" if event.target else kind
            yield Problem(f"The arena {boss} has no {wanted}. {suggest(event.target or '', names)}", f"{key}.target")
