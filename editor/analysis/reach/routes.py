"""A way from where a game stands to a door or a pickup, past whatever lives in the room."""

import itertools
import math

from editor.analysis.reach.exploration import SearchNode, explore
from game.schema.level import LevelObject
from game.session import snapshots
from game.session.game import Game
from game.sim.intent import Intent
from game.sim.state.game import GameState
from game.sim.state.player import progress_id

MAX_NODES = 30_000
TICKS_PER_TILE = 20  # Far more than a tile takes, so that the search makes for its goal and does not fan out.


def route_to(game: Game, goal: LevelObject) -> list[Intent] | None:
    """Input that gets there unhurt, if any is found."""
    here = game.state.room.world.level

    def has_arrived(state: GameState) -> bool:
        me = state.room.player
        if goal.props.type == "door":
            return state.room.world.level == getattr(goal.props, "level", None)
        return progress_id(here, goal.id) in state.progress.taken and me.grounded

    def rank(spot: SearchNode) -> tuple[float, ...]:
        return (spot.elapsed + TICKS_PER_TILE * math.dist(spot.path[-1], (goal.x, goal.y)),)

    def is_end(spot: SearchNode, state: GameState) -> bool:
        return state.room.world.level != here or has_arrived(state)

    spots = itertools.islice(explore(game.state, game.content, game.last_intent, is_end, rank), MAX_NODES)
    return next(
        (spot.route() for spot in spots if spot.is_end and has_arrived(snapshots.load(spot.snapshot, game.content))),
        None,
    )
