"""Follows doors, flags, forms and abilities from the start of the game, to find what can be reached and what traps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist
from pathlib import Path
from typing import NamedTuple

from editor.analysis.executor import Executor
from editor.analysis.reach.exploration import AbilitySet
from editor.analysis.reach.interactions import outcomes
from editor.analysis.reach.reachability import describe_abilities
from editor.analysis.reach.room_cache import RoomCache
from editor.analysis.reach.room_graph import Region, Spot, closure
from game.schema.conditions import questions_in
from game.schema.content import Content
from game.schema.level import Point
from game.schema.story import Story
from game.schema.usages import ACTION, CONDITION
from game.session import snapshots
from game.sim import rooms
from game.sim.context import TickContext
from game.sim.state.game import GameState
from game.sim.state.player import Progress, progress_id

MAX_SITUATIONS = 100_000


class WorldState(NamedTuple):
    """All about a game that can make a difference to where the player can go."""

    level: str
    graph: str  # Its key in the `RoomCache`.
    abilities: AbilitySet
    facts: frozenset[str]  # The flags that are on, the items held and the bosses beaten that some condition asks about.


class Situation(NamedTuple):
    state: WorldState
    spot: Spot  # The first of a region's.


@dataclass
class ItemPlace:
    item: str
    place: str
    is_reached: bool


@dataclass
class StrandedPlace:
    level: str
    position: Point
    abilities: list[str]
    facts: list[str]

    def __str__(self) -> str:
        facts = f" (and {', '.join(self.facts)})" if self.facts else ""
        where = f"{self.level} at ({self.position[0]:g}, {self.position[1]:g})"
        return f"In {where}, with {describe_abilities(frozenset(self.abilities))}{facts}, no way on was found."


@dataclass
class WorldReport:
    ending: str
    reaches_ending: bool
    levels: list[str]  # Those that were reached, the nearest first.
    unreached_levels: list[str]
    items: list[ItemPlace]
    stranded: list[StrandedPlace]
    warnings: list[str]


@dataclass
class WorldSearch:
    """Iterate over `run` to do the work, and then ask for the `report`."""

    content: Content
    cache_folder: Path | None = None
    _examples: dict[WorldState, bytes] = field(default_factory=dict)  # A snapshot of the first game to get to each.
    _following: dict[Situation, list[Situation]] = field(default_factory=dict)
    _taken: set[str] = field(default_factory=set)
    _items: set[str] = field(default_factory=set)
    _warnings: dict[str, None] = field(default_factory=dict)
    _regions: dict[tuple[str, AbilitySet], dict[Spot, Region]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        content = self.content
        self.rooms = RoomCache(content, self.cache_folder)
        self._story = content.one("story", Story)
        attacks = tuple(f"{each.key}." for each in content.moves.values() if each.move.category != "movement")
        conditions = (it.value for it in content.usages if it.kind == CONDITION and not it.key.startswith(attacks))
        self._asked_about = {
            word for text in conditions for it in questions_in(text) for word in (it.name, *it.arguments)
        }
        self._key_items = {name for name, item in content.items.items() if item.ability or name in self._asked_about}

    def run(self, executor: Executor, saved: Progress | None = None) -> Iterator[str]:
        """Searches from a new game, or from a saved one. Yields the name of each room that had to be searched."""
        content = self.content
        by_doors = closure(
            [self._story.start],
            lambda name: (
                door.props.level for door in content.levels[name].all("door") if door.props.level in content.levels
            ),
        )
        for name in by_doors:  # Asked for at once, these keep all the workers busy.
            for state, _ in self._arrivals(rooms.new_game(content, name)):
                self.rooms.get(state.graph, state.abilities)
        self._taken, self._items, self._examples = set(), set(), {}
        # Each step is from a situation, or from nowhere, to the spots at which the player may land in a new state.
        steps: list[tuple[Situation | None, WorldState, list[Spot]]]
        start = rooms.new_game(content, self._story.start, progress=saved)
        steps = [(None, *arrival) for arrival in self._arrivals(start)]
        while steps and not executor.stop.is_set():
            yield from self.rooms.search_wanted(executor)
            waiting = []
            for origin, state, spots in steps:
                if executor.stop.is_set():
                    return
                if self.rooms.get(state.graph, state.abilities) is None:
                    waiting.append((origin, state, spots))
                    continue
                for situation in dict.fromkeys(Situation(state, self._region(state, spot).spots[0]) for spot in spots):
                    if origin:
                        self._following[origin].append(situation)
                    if situation not in self._following:
                        self._following[situation] = []
                        steps += [(situation, *following) for following in self._steps_from(situation)]
                if len(self._following) > MAX_SITUATIONS:
                    self._warnings[f"The search stopped at its limit of {MAX_SITUATIONS:,} situations."] = None
                    return
            steps = waiting

    def _region(self, state: WorldState, spot: Spot) -> Region:
        """The region with a spot, or if the ground there has gone the region with the nearest."""
        if (by_spot := self._regions.get((state.graph, state.abilities))) is None:
            graph = self.rooms.get(state.graph, state.abilities)
            assert graph
            if not graph.is_complete:
                self._warnings[f"The search of {state.level} stopped before its end. More may be in reach."] = None
            by_spot = {each: region for region in graph.regions for each in region.spots}
            self._regions[state.graph, state.abilities] = by_spot
        if spot not in by_spot:
            position = self._position(state.level, spot)
            by_spot[spot] = by_spot[min(by_spot, key=lambda each: dist(position, self._position(state.level, each)))]
        return by_spot[spot]

    def _position(self, name: str, spot: Spot) -> Point:
        if not isinstance(spot, str):
            return spot[0] + 0.5, spot[1]
        level = self.content.levels[name]
        return (entrance.x, entrance.y) if (entrance := level.entrance(spot)) else level.spawn

    def _steps_from(self, situation: Situation) -> Iterator[tuple[WorldState, list[Spot]]]:
        state, region = situation.state, self._region(*situation)
        yield state, region.leads_to
        for touch in region.touches:
            game = snapshots.load(self._examples[state], self.content)
            for after in outcomes(game, self.content, self._key_items, touch):
                if after.room.world.clock == 0:  # It is a new room.
                    yield from self._arrivals(after)
                elif (changed := self._world_state(after)) != state:
                    yield changed, touch.landings

    def _arrivals(self, game: GameState) -> Iterator[tuple[WorldState, list[Spot]]]:
        name, player = game.room.world.level, game.room.player
        names = ("", *(obj.place_name for obj in self.content.levels[name].entrances))
        entrance = min(reversed(names), key=lambda spot: dist(self._position(name, spot), (player.x, player.y)))
        for after in outcomes(game, self.content, self._key_items):
            if after.room.world.level == name:
                yield self._world_state(after), [entrance]

    def _world_state(self, game: GameState) -> WorldState:
        content, progress = self.content, game.progress
        charms = [name for name in progress.items if name in content.items and content.items[name].slots]
        progress.charms = [name for name in dict.fromkeys(charms) if content.items[name].ability]
        tick = TickContext(game, content)
        self._taken.update(progress.taken)
        self._items.update(progress.items)
        abilities = (
            name for name in content.abilities if name in content.traversal_abilities or name in self._asked_about
        )
        state = WorldState(
            tick.world.level,
            self.rooms.key_of(tick),
            frozenset(filter(tick.has_ability, abilities)),
            frozenset(self._asked_about.intersection([*tick.flags, *progress.items, *progress.bosses])),
        )
        self._examples.setdefault(state, snapshots.save(game))
        return state

    def report(self) -> WorldReport:
        ending = self._story.ending
        levels = list(dict.fromkeys(situation.state.level for situation in self._following))
        unreached = [name for name, level in self.content.levels.items() if level.all("door") and name not in levels]
        stranded = list(self._stranded()) if ending in levels and not self._warnings else []
        items = list(self._item_places([*levels, *unreached]))
        return WorldReport(ending, ending in levels, levels, unreached, items, stranded, list(self._warnings))

    def _item_places(self, levels: list[str]) -> Iterator[ItemPlace]:
        for name in levels:
            for obj in self.content.levels[name].all("pickup"):
                yield ItemPlace(
                    obj.props.item, f"{name} at ({obj.x:g}, {obj.y:g})", progress_id(name, obj.id) in self._taken
                )
        for usage in self.content.usages:
            is_gift = usage.kind == ACTION and usage.value.action == "give_item"
            if is_gift or (usage.kind == "item" and usage.file.startswith("dialogue.")):
                item = usage.value.target if is_gift else usage.value
                yield ItemPlace(item, usage.key, item in self._items)

    def _stranded(self) -> Iterator[StrandedPlace]:
        """The first places from which the ending is out of reach, each with the least that the player can have."""
        led_from: dict[Situation, list[Situation]] = defaultdict(list)
        for situation, following in self._following.items():
            for each in following:
                led_from[each].append(situation)
        free = closure(
            (each for each in self._following if each.state.level == self._story.ending), led_from.__getitem__
        )
        named = set()
        for situation in self._following:
            state = situation.state
            position = self._position(state.level, situation.spot)
            is_first = situation not in free and any(each in free for each in led_from[situation])
            if is_first and (state.level, position) not in named:
                named.add((state.level, position))
                abilities = sorted(state.abilities.difference(self.content.stats.abilities))
                yield StrandedPlace(state.level, position, abilities, sorted(state.facts))
