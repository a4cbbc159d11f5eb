"""Explores a level by trying moves from a state. Each cell keeps the first arrivals with the most resources left."""

import heapq
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from editor.analysis.reach.traversal import (
    Footing,
    TraversalMove,
    abilities_asked,
    coyote_left,
    footing,
    forms_that_move_differently,
    is_cooling_down,
    moves_from,
)
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.level import Point
from game.schema.player import Ability
from game.session import snapshots
from game.sim import stats
from game.sim.context import TickContext
from game.sim.intent import Intent
from game.sim.physics.mover import floor_under
from game.sim.state.game import GameState
from game.sim.state.player import Player
from game.sim.step import step

AbilitySet = frozenset[Ability]

MAX_NODES = 60_000
MAX_SEGMENT_TICKS = ticks(3)
PLATFORM_REACH = 9  # Tiles. Within this of a moving platform's route, where the platform is makes a difference.
AIR_CELL = 2  # Tiles across. Elsewhere, and upward, a cell is one tile.
FAST_FALL = -8  # Tiles a second.
BUILT_IN_ABILITY_IN_USE: dict[Ability, Callable[[Player], bool]] = {
    "double_jump": lambda player: player.double_jumped,
    "aerial_dash": lambda player: player.charges_spent > 0,
    "swim": lambda player: player.state == "swim",
}


@dataclass(eq=False, slots=True)
class SearchNode:
    """A state that was reached, and the move that led to it."""

    snapshot: bytes
    intent: Intent
    footing: Footing
    path: list[Point]
    parent: "SearchNode | None" = None
    intents: list[Intent] = field(default_factory=list)
    elapsed: int = 0
    abilities: AbilitySet = frozenset()  # The granted abilities that were used on the way.
    air_moves_used: int = 0  # Air jumps and dashes since the last footing.
    is_carried: bool = False  # It stands on a level object, and not on the terrain.
    is_end: bool = False
    leads_to: list[tuple[AbilitySet, "SearchNode"]] = field(default_factory=list)  # With the abilities used.

    def route(self) -> list[Intent]:
        """The input that leads here from the start."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return [intent for node in reversed(nodes) for intent in node.intents]


def fewest_abilities_first(node: SearchNode) -> tuple[float, ...]:
    """The cheapest order for a whole level: no cell is searched again because a better node came late."""
    return len(node.abilities), node.air_moves_used, node.elapsed


def explore_from(
    states: Iterable[GameState],
    content: Content,
    intent: Intent,
    is_end: Callable[[SearchNode, GameState], bool],
    rank: Callable[[SearchNode], tuple[float, ...]] = fewest_abilities_first,
    granted: AbilitySet = frozenset(),
) -> Iterator[SearchNode]:
    """Yields the nodes that can be reached unhurt, lowest `rank` first, and goes no further from an end node.

    Not having used a `granted` ability counts as a resource, so one search answers for every combination of them.
    """
    order = itertools.count()
    frontier: list[tuple[tuple[float, ...], int, SearchNode]] = []
    visited: dict[Hashable, list[tuple[tuple[int, ...], SearchNode]]] = {}
    dominated: set[SearchNode] = set()
    for state in states:
        player = state.room.player
        start = SearchNode(snapshots.save(state), intent, footing(player), [(player.x, player.y)])
        start.is_carried = bool(player.platform_id)
        heapq.heappush(frontier, (rank(start), next(order), start))
        yield start
    while frontier:
        if (current := heapq.heappop(frontier)[2]) in dominated:
            continue
        tick = TickContext(snapshots.load(current.snapshot, content), content, current.intent)
        worth_waiting = bool(tick.enemy_contexts() or _platforms_near(tick))
        for move in moves_from(tick.player_context(), worth_waiting):
            after = snapshots.load(current.snapshot, content)
            if (node := _play_move(move, current, after, content, granted)) is None:
                continue
            node.is_end = is_end(node, after)
            if not node.is_end:
                place, resources = _cell_and_resources(TickContext(after, content, node.intent))
                resources += tuple(ability not in node.abilities for ability in content.traversal_abilities)
                rivals = visited.setdefault(place, [])
                if better := next(
                    (rival for rival_resources, rival in rivals if _dominates(rival_resources, resources)), None
                ):
                    current.leads_to.append((node.abilities, better))
                    continue
                for rival in (rival for rival_resources, rival in rivals if _dominates(resources, rival_resources)):
                    dominated.add(rival)
                    rival.leads_to.append((rival.abilities, node))
                rivals.append((resources, node))
                heapq.heappush(frontier, (rank(node), next(order), node))
            current.leads_to.append((node.abilities, node))
            yield node


def _is_in_use(ability: Ability, player: Player, content: Content) -> bool:
    """Any other ability is in use while a state or a move that needs it runs."""
    if in_use := BUILT_IN_ABILITY_IN_USE.get(ability):
        return in_use(player)
    if player.pattern_run and (move := content.moves.get(player.pattern_run.pattern)):
        return ability in abilities_asked(move)
    return any(
        content.registry.player_states[name].ability == ability for name in (player.state, player.action) if name
    )


def cell_at(x: float, y: float, width: int = 1) -> tuple[int, int]:
    return int(x // width), int((y + 0.01) // 1)


def _cell(player: Player) -> tuple[int, int]:
    return cell_at(player.x, player.y, AIR_CELL if player.state == "air" else 1)


def _dominates(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return all(map(int.__ge__, one, other))


def _play_move(
    move: TraversalMove, origin: SearchNode, state: GameState, content: Content, granted: AbilitySet
) -> SearchNode | None:
    """Plays a move on `state` until it ends or the footing changes. None if the player is hurt or out of bounds."""
    room = state.room
    intent = origin.intent
    abilities = origin.abilities
    intents = []
    path = []
    player = room.player
    last_footing = origin.footing
    unused = granted - origin.abilities
    hp = player.hp
    start = _cell(player)
    width = content.levels[room.world.level].width
    for held, until in move:
        count = 0
        segment_over = False
        while not segment_over:
            intent = intent.then(held.x, held.y, held.buttons)
            step(state, intent, content)
            count += 1
            intents.append(intent)
            path.append((player.x, player.y))
            if player.hp < hp or not 0 <= player.x <= width:
                return None
            for ability in unused:
                if _is_in_use(ability, player, content):
                    abilities |= {ability}
            new_footing = footing(player)
            settled = state.room is not room or (
                new_footing != last_footing and (new_footing != "air" or until == "moved")
            )
            moved = _cell(player) != start or not (player.vx or player.vy)
            finished = until == "done" or (moved if until == "moved" else player.vy <= 0)
            last_footing = new_footing
            segment_over = settled or count >= MAX_SEGMENT_TICKS or (count >= held.ticks and finished)
        if settled:
            break
    elapsed = origin.elapsed + len(path)
    air_moves_used = player.double_jumped + player.charges_spent
    snapshot, is_carried = snapshots.save(state), bool(player.platform_id)
    return SearchNode(
        snapshot, intent, last_footing, path, origin, intents, elapsed, abilities, air_moves_used, is_carried
    )


def _cell_and_resources(tick: TickContext) -> tuple[Hashable, tuple[int, ...]]:
    """A state's search cell, and the resources that the player has there. More of each is never worse."""
    ctx = tick.player_context()
    player = tick.player
    current_footing = footing(player)
    heading = player.heading if player.running else 0
    # One cell can lie both over and under a ledge.
    floor = floor_under(tick.space, player.x, player.y, 1.0, player.width)
    place = (
        current_footing,
        _cell(player),
        floor is None,
        player.wall_grip.side if player.wall_grip else 0,
        _platforms_near(tick),
        forms_that_move_differently(tick.content.base)[tick.progress.form],
        *tick.world.absent,
    )
    can_leave_wall = not player.wall_grip or player.y <= player.wall_grip.height
    resources = (
        heading < 0,
        heading > 0,
        not player.double_jumped,
        player.vy > FAST_FALL,
        coyote_left(ctx) > 0,
        can_leave_wall,
        not is_cooling_down(ctx),
    )
    return place, (*resources, stats.air_charges(ctx.tick))


def _platforms_near(tick: TickContext) -> tuple[tuple[float, float, bool], ...]:
    """Roughly where each moving platform near the player is, and which way it goes."""
    player = tick.player
    found = []
    for collider in tick.space.platforms:
        platform = tick.level.by_id[collider.object_id]
        xs = [platform.x + x - platform.route[0][0] for x, _ in platform.route]
        if xs and min(xs) - PLATFORM_REACH < player.x < max(xs) + PLATFORM_REACH:
            found.append((collider.left // 3, collider.top // 3, (collider.dx, collider.dy) > (0, 0)))
    return tuple(found)
