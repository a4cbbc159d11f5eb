"""Searches a room from all of its ground at once, and reduces the result to regions and what each one touches."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil, floor
from typing import NamedTuple, TypeVar

from msgspec import Struct

from editor.analysis.executor import PackedContent
from editor.analysis.reach.compartments import STEP, Compartments
from editor.analysis.reach.exploration import MAX_NODES, AbilitySet, SearchNode, cell_at, explore_from
from game.schema.content import Content
from game.schema.level import Level, LevelObject, Point, TerrainShape
from game.session import snapshots
from game.sim import rooms
from game.sim.commands import Teleport
from game.sim.context import TickContext
from game.sim.hits import is_in_sight
from game.sim.intent import NO_INPUT
from game.sim.physics.mover import floor_under
from game.sim.physics.shapes import SKIN, Collider, Rect, overlap
from game.sim.state.game import GameState
from game.sim.state.player import Place

V = TypeVar("V", bound=Hashable)
Spot = tuple[int, int] | str  # A cell of ground that stays still, or the name of an entrance. The spawn's is "".
Vertex = Spot | SearchNode
STRIKE_REACH = 1.0  # Tiles from the player's body. Nearer than this, an object can be struck.
WAYS_TO_TOUCH = ("update", "is_usable", "on_struck")


class Touch(Struct, array_like=True):
    """An object that the player can come to, one of the `WAYS_TO_TOUCH` it, from where, and where they then land."""

    object_id: int
    hook: str
    position: Point
    landings: list[Spot]


class Region(Struct, array_like=True):
    """Spots between which the player can go both ways."""

    spots: list[Spot]
    leads_to: list[Spot]
    touches: list[Touch]


class RoomGraph(Struct):
    abilities: AbilitySet  # Those that the player had in the search.
    regions: list[Region]
    is_complete: bool
    is_all_open: bool  # Only walls and water keep the player from any object, so no ability but `swim` adds a way.

    def holds_for(self, abilities: AbilitySet) -> bool:
        has_more = self.abilities < abilities and "swim" not in abilities - self.abilities
        return self.abilities == abilities or (self.is_all_open and has_more)


class RoomJob(NamedTuple):
    packed: PackedContent  # Has the room as `frozen_level` gives it.
    objects: tuple[LevelObject, ...]  # All of the room's own.
    abilities: AbilitySet


class _TouchingMove(NamedTuple):
    origin: SearchNode
    edge: int  # Its index in the origin's `leads_to`.
    object_id: int
    hook: str
    position: Point
    gap: float  # From the middle of the object.


def closure(starts: Iterable[V], following: Callable[[V], Iterable[V]]) -> dict[V, None]:
    """All that can be reached from the starts, the nearest first."""
    found = dict.fromkeys(starts)
    queue = list(found)
    for vertex in queue:
        for each in following(vertex):
            if each not in found:
                found[each] = None
                queue.append(each)
    return found


def moves_the_player(obj: LevelObject, content: Content) -> bool:
    """Whether a search has to run an object, since it may move or give way."""
    has_route = bool(obj.route) and obj.props.type == "platform"
    return has_route or obj.props.type in ("crumbling", "bounce_pad") or type(obj.props) in content.registry.added


def frozen_level(tick: TickContext) -> Level:
    """The room as it now stands, with nothing that can change it. A shut gate is a wall, and an open one is gone."""
    level, content = tick.level, tick.content
    colliders = {collider.object_id: collider for collider in (*tick.space.platforms, *tick.space.traps)}
    shapes, objects = list(level.shapes), []
    for obj in level.objects:
        if not moves_the_player(obj, content):
            if collider := colliders.get(obj.id):
                left, bottom, right, top = collider.rect
                shapes.append(
                    TerrainShape(collider.material, ((left, bottom), (right, bottom), (right, top), (left, top)))
                )
        elif obj.props.type == "platform":
            objects += [replace(obj, props=replace(obj.props, when="", hidden=False))] * (obj.id in colliders)
        elif obj.id not in tick.world.absent or not obj.props.when:
            objects.append(replace(obj, props=replace(obj.props, when="")))
    return replace(level, shapes=tuple(shapes), objects=tuple(objects), map_layers=())


def search_room(job: RoomJob) -> RoomGraph:
    """The easiest moves are tried first, and the search ends as soon as harder ones could add nothing."""
    content = job.packed.open()
    level = next(iter(content.levels.values()))
    with_entrances = replace(level, objects=(*level.objects, *(obj for obj in job.objects if obj.props.is_entrance)))
    entrances = dict(_entrances(replace(content, levels={"": with_entrances})))
    content = replace(content, levels={"": level})
    starts = [*entrances.values(), *_on_all_ground(content)]
    for state in starts:
        state.progress.abilities = {name: name in job.abilities for name in content.traversal_abilities}
    recorder = _TouchRecorder(job.objects, content)
    body = content.movement.body
    compartments = Compartments(level, TickContext(starts[0], content).space, "swim" in job.abilities, body.height)
    search = explore_from(starts, content, NO_INPUT, recorder.record)
    nodes = list(islice(search, len(starts)))
    while True:
        more = list(islice(search, len(nodes) // 2 + len(starts)))
        nodes += more
        vertices: dict[SearchNode, Vertex] = {node: _spot_of(node) or node for node in nodes}
        vertices.update(zip(nodes, entrances, strict=False))
        regions = list(_regions(vertices, recorder.moves))
        feet = {vertex: node.path[-1] for node, vertex in vertices.items()}
        dead_ends = [(feet[region.spots[0]], region) for region in regions if not region.leads_to]
        is_all_open = is_settled = len(dead_ends) == 1 and recorder.touches_all(dead_ends[0][1], lambda _: True)
        if not is_settled and min(body.width, body.height) >= STEP:  # A smaller body fits where the grid sees no gap.
            is_settled = _has_settled_each_compartment(dead_ends, compartments, recorder)
            if content.registry.plugins:  # One may pass through walls, now or with another ability.
                is_settled = is_settled and not _has_passed_a_wall(nodes, compartments)
            else:
                is_all_open = is_settled
        if is_settled or not more or len(nodes) > MAX_NODES:
            return RoomGraph(job.abilities, regions, is_settled or not more, is_all_open)


def _has_settled_each_compartment(
    dead_ends: list[tuple[Point, Region]], compartments: Compartments, recorder: "_TouchRecorder"
) -> bool:
    """Whether each compartment has just one region that cannot be left, with a way to each of its objects."""
    dry = [(feet, region) for feet, region in dead_ends if not compartments.drowns_at(feet)]
    parts = {compartments.at(feet): region for feet, region in dry}
    return len(parts) == len(dry) and all(
        recorder.touches_all(region, partial(compartments.touches, part)) for part, region in parts.items()
    )


def _has_passed_a_wall(nodes: list[SearchNode], compartments: Compartments) -> bool:
    moves = ((node.path[-1], after.path[-1]) for node in nodes for _, after in node.leads_to)
    return any(compartments.at(start) != compartments.at(end) for start, end in moves)


def _entrances(content: Content) -> Iterator[tuple[str, GameState]]:
    """The player as they come in at the spawn and at each entrance."""
    for name in ("", *(obj.place_name for obj in content.levels[""].entrances)):
        state = rooms.new_game(content, "")
        rooms.enter_room(TickContext(state, content), Place("", name), "retry", through_door=True)
        yield name, state


def _on_all_ground(content: Content) -> Iterator[GameState]:
    """The player standing on each tile's width of each flat top."""
    level, body = content.levels[""], content.movement.body
    fresh = snapshots.save(rooms.new_game(content, ""))
    tops = (
        Collider.of(shape.material, shape.points) for shape in level.shapes if shape.material in ("solid", "one_way")
    )
    places = {(column + 0.5, top.top) for top in tops for column in range(floor(top.left), ceil(top.right))}
    space = TickContext(snapshots.load(fresh, content), content).space
    for x, y in sorted(places):
        box = x - body.width / 2, y + SKIN, x + body.width / 2, y + body.height
        is_open = 0 < x < level.width and y < level.height and not space.solid_in(*box) and not space.volumes(*box)
        if is_open and floor_under(space, x, y + SKIN, 2 * SKIN) is not None:
            state = snapshots.load(fresh, content)
            Teleport(x, y).apply(TickContext(state, content))
            yield state


def _spot_of(node: SearchNode) -> Spot | None:
    return cell_at(*node.path[-1]) if node.footing == "ground" and not (node.is_carried or node.is_end) else None


class _TouchRecorder:
    """Notes each move that brings the player to an object."""

    def __init__(self, objects: Iterable[LevelObject], content: Content) -> None:
        self.moves: list[_TouchingMove] = []
        self._body = body = content.movement.body
        reaches = dict(zip(WAYS_TO_TOUCH, (-SKIN, content.stats.gathering.reach - SKIN, STRIKE_REACH), strict=True))
        # Each with the box in which the player's feet must be.
        self._targets = [
            (
                obj,
                hook,
                (
                    left - body.width / 2 - reach,
                    bottom - body.height - reach,
                    right + body.width / 2 + reach,
                    top + reach,
                ),
            )
            for obj in objects
            for left, bottom, right, top in [obj.rect]
            for hook, reach in reaches.items()
            if hook in obj.props.hooks()
        ]
        self._content = content

    def record(self, node: SearchNode, state: GameState) -> bool:
        """Returns whether the move went into a door that is always there, which ends a route."""
        origin = node.parent or node
        xs, ys = zip(*node.path, strict=True)
        swept = min(xs) - SKIN, min(ys) - SKIN, max(xs) + SKIN, max(ys) + SKIN
        is_end = False
        for obj, hook, (left, bottom, right, top) in (each for each in self._targets if overlap(swept, each[2])):
            inside = [(x, y) for x, y in (origin.path[-1], *node.path) if left < x < right and bottom < y < top]
            if obj.props.type == "door" and origin.path[-1] in inside:  # Coming in by a door is not leaving by it.
                continue
            gaps = {(x, y): abs(x - obj.x) + abs(y + self._body.height / 2 - obj.y - obj.height / 2) for x, y in inside}
            position = min(gaps, key=gaps.__getitem__, default=None)
            if position and (hook != "on_struck" or self._is_in_sight(obj, position, state)):
                self.moves.append(_TouchingMove(origin, len(origin.leads_to), obj.id, hook, position, gaps[position]))
                is_end |= obj.props.type == "door" and not obj.props.when
        return is_end

    def touches_all(self, region: Region, counts: Callable[[Rect], bool]) -> bool:
        """Whether a region has a way to each object that counts, and a place to land after each that is not a door."""
        doors = {obj.id for obj, _, _ in self._targets if obj.props.type == "door"}
        touched = {(it.object_id, it.hook) for it in region.touches if it.landings or it.object_id in doors}
        return all((obj.id, hook) in touched for obj, hook, _ in self._targets if counts(obj.rect))

    def _is_in_sight(self, obj: LevelObject, feet: Point, state: GameState) -> bool:
        return is_in_sight(obj, feet[0], feet[1] + self._body.height / 2, TickContext(state, self._content).space)


def _regions(vertices: dict[SearchNode, Vertex], moves: list[_TouchingMove]) -> Iterator[Region]:
    forward: dict[Vertex, dict[Vertex, None]] = defaultdict(dict)
    backward: dict[Vertex, dict[Vertex, None]] = defaultdict(dict)
    for node, vertex in vertices.items():
        for _, target in node.leads_to:
            if target in vertices:
                forward[vertex][vertices[target]] = backward[vertices[target]][vertex] = None
    possible = [(move, move.origin.leads_to[move.edge]) for move in moves if move.origin in vertices]
    possible = [(move, edge) for move, edge in possible if edge[1] in vertices]

    def spots_in(found: Iterable[Vertex]) -> list[Spot]:
        return [vertex for vertex in found if not isinstance(vertex, SearchNode)]

    def as_far_as_spots(starts: Iterable[Vertex]) -> dict[Vertex, None]:
        return closure(starts, lambda vertex: forward[vertex] if isinstance(vertex, SearchNode) else ())

    left = dict.fromkeys(spots_in(vertices.values()))
    while left:
        start: Vertex = next(iter(left))
        # A spot that is already in a region cannot be on a way round back to this one.
        onward = closure(
            [start], lambda vertex: forward[vertex] if vertex in left or isinstance(vertex, SearchNode) else ()
        )
        spots = spots_in(closure([start], lambda vertex: filter(onward.__contains__, backward[vertex])))  # noqa: B023
        spots = [spot for spot in spots if left.pop(spot, True) is None]
        near = as_far_as_spots(following for spot in spots for following in forward[spot])
        own = {*spots, *(vertex for vertex in near if isinstance(vertex, SearchNode))}
        by_object: dict[tuple[int, str], list[tuple[_TouchingMove, Vertex]]] = defaultdict(list)
        for move, (_, target) in possible:
            if vertices[move.origin] in own:
                by_object[move.object_id, move.hook].append((move, vertices[target]))
        touches = [
            Touch(
                *key,
                min(found, key=lambda each: each[0].gap)[0].position,
                spots_in(as_far_as_spots(it for _, it in found)),
            )
            for key, found in by_object.items()
        ]
        yield Region(spots, [spot for spot in spots_in(near) if spot not in own], touches)
