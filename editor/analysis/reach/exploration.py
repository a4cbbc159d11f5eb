"""Spreads out from a state by trying moves, and keeps the first to reach each tile with the most left in hand."""

import heapq
import itertools
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from editor.analysis.reach.traversal import Footing, TraversalMove, coyote_left, footing, moves_from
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

MAX_SEGMENT_TICKS = ticks(3)
PLATFORM_REACH = 9  # Tiles. Within this of a moving platform's route, where the platform is makes a difference.
AIR_CELL = 2  # Tiles across. Elsewhere, and upward, a cell is one tile.
FAST_FALL = -8  # Tiles a second.
ABILITY_IN_USE: dict[Ability, Callable[[Player], bool]] = {
    "double_jump": lambda me: me.double_jumped,
    "aerial_dash": lambda me: me.charges_spent > 0,
    "swim": lambda me: me.state == "swim",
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
    kit: AbilitySet = frozenset()  # The lent abilities that were used on the way.
    spent: int = 0  # Air jumps and dashes since the last footing.
    is_end: bool = False
    leads_to: list[tuple[AbilitySet, "SearchNode"]] = field(
        default_factory=list
    )  # With the kit that has been used by then.

    def route(self) -> list[Intent]:
        """The input that leads here from the start."""
        spots = [self]
        while parent := spots[-1].parent:
            spots.append(parent)
        return [intent for spot in reversed(spots) for intent in spot.intents]


def fewest_abilities_first(spot: SearchNode) -> tuple[float, ...]:
    """The order in which a whole level costs least: no tile is searched from twice because a richer spot came late."""
    return len(spot.kit), spot.spent, spot.elapsed


def explore(
    state: GameState,
    content: Content,
    intent: Intent,
    is_end: Callable[[SearchNode, GameState], bool],
    rank: Callable[[SearchNode], tuple[float, ...]] = fewest_abilities_first,
    lent: AbilitySet = frozenset(),
) -> Iterator[SearchNode]:
    """Yields what can be reached unhurt, searching from the lowest rank first. It goes no further than an end.

    Not having used a `lent` ability counts as something in hand, so one search answers for every combination of them.
    """
    me, order = state.room.player, itertools.count()
    start = SearchNode(snapshots.save(state), intent, footing(me), [(me.x, me.y)])
    waiting = [(rank(start), next(order), start)]
    claims: dict[Hashable, list[tuple[tuple[int, ...], SearchNode]]] = {}
    outdone: set[SearchNode] = set()
    yield start
    while waiting:
        if (here := heapq.heappop(waiting)[2]) in outdone:
            continue
        tick = TickContext(snapshots.load(here.snapshot, content), content, here.intent)
        for move in moves_from(
            tick.player_context(), worth_waiting=bool(tick.enemy_contexts() or _platforms_near(tick))
        ):
            after = snapshots.load(here.snapshot, content)
            if (spot := _play_move(move, here, after, content, lent)) is None:
                continue
            spot.is_end = is_end(spot, after)
            if not spot.is_end:
                place, in_hand = _cell_and_resources(TickContext(after, content, spot.intent))
                in_hand += tuple(ability not in spot.kit for ability in ABILITY_IN_USE)
                rivals = claims.setdefault(place, [])
                if better := next((rival for had, rival in rivals if _dominates(had, in_hand)), None):
                    here.leads_to.append((spot.kit, better))
                    continue
                for rival in (rival for had, rival in rivals if _dominates(in_hand, had)):
                    outdone.add(rival)
                    rival.leads_to.append((rival.kit, spot))
                rivals.append((in_hand, spot))
                heapq.heappush(waiting, (rank(spot), next(order), spot))
            here.leads_to.append((spot.kit, spot))
            yield spot


def _cell(me: Player) -> Point:
    return me.x // (AIR_CELL if me.state == "air" else 1), (me.y + 0.01) // 1


def _dominates(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return all(map(int.__ge__, one, other))


def _play_move(
    move: TraversalMove, origin: SearchNode, state: GameState, content: Content, lent: AbilitySet
) -> SearchNode | None:
    """Plays a move into the state, until it is over or the player has found other footing. None if it goes wrong."""
    room, intent, kit, intents, path = state.room, origin.intent, origin.kit, [], []
    me, was, unused = room.player, origin.footing, lent - origin.kit
    hp, start, width = me.hp, _cell(me), content.levels[room.world.level].width
    for held, until in move:
        count, over = 0, False
        while not over:
            intent = intent.then(held.x, held.y, held.buttons)
            step(state, intent, content)
            count += 1
            intents.append(intent)
            path.append((me.x, me.y))
            if me.hp < hp or not 0 <= me.x <= width:
                return None
            for ability in unused:
                if ABILITY_IN_USE[ability](me):
                    kit |= {ability}
            now = footing(me)
            settled = state.room is not room or (now != was and (now != "air" or until == "moved"))
            moved = _cell(me) != start or not (me.vx or me.vy)
            finished = until == "done" or (moved if until == "moved" else me.vy <= 0)
            was, over = now, settled or count >= MAX_SEGMENT_TICKS or (count >= held.ticks and finished)
        if settled:
            break
    elapsed, spent = origin.elapsed + len(path), me.double_jumped + me.charges_spent
    return SearchNode(snapshots.save(state), intent, was, path, origin, intents, elapsed, kit, spent)


def _cell_and_resources(tick: TickContext) -> tuple[Hashable, tuple[int, ...]]:
    """A state's place, and what it has in hand there. More of each is never worse."""
    f, me = tick.player_context(), tick.player
    where, heading = footing(me), me.heading if me.running else 0
    floor = floor_under(tick.space, me.x, me.y, 1.0, me.width)  # One cell can lie both over and under a ledge.
    place = where, _cell(me), floor is None, me.wall_grip.side if me.wall_grip else 0, _platforms_near(tick)
    can_leave_wall = not me.wall_grip or me.y <= me.wall_grip.height
    in_hand = heading < 0, heading > 0, not me.double_jumped, me.vy > FAST_FALL, coyote_left(f) > 0, can_leave_wall
    return place, (*in_hand, stats.air_charges(f.tick))


def _platforms_near(tick: TickContext) -> tuple[tuple[float, float, bool], ...]:
    """Roughly where each moving platform near the player is, and which way it goes."""
    me, found = tick.player, []
    for piece in tick.space.platforms:
        thing = tick.level.by_id[piece.object_id]
        xs = [thing.x + x - thing.route[0][0] for x, _ in thing.route]
        if xs and min(xs) - PLATFORM_REACH < me.x < max(xs) + PLATFORM_REACH:
            found.append((piece.left // 3, piece.top // 3, (piece.dx, piece.dy) > (0, 0)))
    return tuple(found)
