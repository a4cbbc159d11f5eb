"""Checks that each boss has an arena, and that each arena event's target is in it."""

from collections.abc import Iterator

from game.loading.problems import Problem, suggest
from game.schema import content_keys as keys
from game.schema.content import Content
from game.sim.arena import action_of


def check(content: Content) -> Iterator[Problem]:
    for boss in sorted(content.bosses.keys() - content.levels.keys()):
        message = f"The boss has no arena. Make levels/{boss}.tmx."
        yield Problem(message, f"bosses.{boss}.boss", severity="warning")
    for key, event in content.arena_events.items():
        boss = keys.boss_of(key)
        action = action_of(event, content)
        kind = action.target_class
        if action.is_cutscene and not event.duration:
            yield Problem("A cutscene must end. Give it a duration.", key)
        if not kind:
            if event.target:
                yield Problem(f"{event.action} acts on the whole arena. Remove its target.", f"{key}.target")
            continue
        names = [obj.name for obj in content.levels[boss].all(kind)] if boss in content.levels else []
        if not names or (event.target and event.target not in names):
            wanted = f"{kind} named {event.target!r}" if event.target else kind
            yield Problem(f"The arena {boss} has no {wanted}. {suggest(event.target or '', names)}", f"{key}.target")
