"""Arena events. The arena is the level as drawn, under the changes that hold, so undoing one is forgetting it."""

from collections.abc import Iterator

from game.schema.bosses import TARGET_CLASSES, ArenaAction, ArenaEvent
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.level import Level, Thing
from game.sim import events
from game.sim.records import Change, Origin, World
from game.sim.scene import Scene


def schedule(key: str, origin: Origin, scene: Scene) -> None:
    scene.world.changes.append(Change(scene.new_id(), key, origin))


def advance(scene: Scene) -> None:
    """Begins the changes that are due, and forgets those that are over."""
    kept: list[Change] = []
    for change in scene.world.changes:
        event = scene.content.arena_events.get(change.key)
        if event is None or (change.begun and event.duration and change.clock >= ticks(event.duration)):
            continue
        if not change.begun and change.clock >= ticks(event.delay):
            change.begun, change.clock = True, 0
            kept = [other for other in kept if not (other.begun and other.key == change.key and _replaces(event))]
            scene.events.append(events.ArenaEvent(change.origin.attack, event.action, change.key))
        change.clock += 1
        kept.append(change)
    scene.world.changes = kept


def _replaces(event: ArenaEvent) -> bool:
    return event.action != "toggle_lighting"  # A second toggle undoes the first, so both must stay.


def holding(world: World, content: Content, *actions: ArenaAction) -> Iterator[tuple[Change, ArenaEvent]]:
    """The changes of these sorts that have begun, oldest first."""
    for change in world.changes:
        if change.begun and (event := content.arena_events.get(change.key)) and event.action in actions:
            yield change, event


def targets(event: ArenaEvent, level: Level) -> list[Thing]:
    things = level.all(TARGET_CLASSES.get(event.action, ""))
    return things if event.target is None else [thing for thing in things if thing.name == event.target]


def latest(world: World, content: Content, level: Level, *actions: ArenaAction) -> dict[int, tuple[Change, ArenaEvent]]:
    """For each thing that changes of these sorts touch, the last of them."""
    held = holding(world, content, *actions)
    return {thing.id: (change, event) for change, event in held for thing in targets(event, level)}


def darkness(world: World, content: Content) -> float:
    """From 0 to 1. Each toggle flips it."""
    toggles = [event.intensity for _, event in holding(world, content, "toggle_lighting")]
    return min(1.0, toggles[-1]) if len(toggles) % 2 else 0.0


def cutscene(world: World, content: Content) -> tuple[Change, ArenaEvent] | None:
    return next(holding(world, content, "trigger_cutscene"), None) if world.changes else None
