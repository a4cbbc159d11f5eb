"""Finds input that takes the player to a level object, past the enemies in the room."""

import itertools
import math

from editor.analysis.reach.exploration import SearchNode, explore_from
from game.schema.level import LevelObject
from game.session import snapshots
from game.session.game import Game
from game.sim.intent import Intent
from game.sim.physics.shapes import SKIN, overlap
from game.sim.state.game import GameState
from game.sim.state.player import progress_id

MAX_NODES = 30_000
TICKS_PER_TILE = 20  # Far more than a tile takes, so that the search makes for its goal and does not fan out.


def route_to(game: Game, goal: LevelObject, within: float = 0.5) -> list[Intent] | None:
    """Input that reaches a level object unhurt, or None if the search finds none.

    A door is gone through and a pickup is taken. Any other route ends on the ground, `within` tiles of the object.
    """
    here = game.state.room.world.level

    def has_arrived(state: GameState) -> bool:
        player = state.room.player
        if goal.props.type == "door":
            return state.room.world.level == getattr(goal.props, "level", None)
        if goal.props.type == "pickup":
            return progress_id(here, goal.id) in state.progress.taken and player.grounded
        left, bottom, right, top = goal.rect
        is_near = overlap(player.rect, (left - within, bottom - SKIN, right + within, top + SKIN))
        return state.room.world.level == here and is_near and player.grounded

    def rank(node: SearchNode) -> tuple[float, ...]:
        return (node.elapsed + TICKS_PER_TILE * math.dist(node.path[-1], (goal.x, goal.y)),)

    def is_end(node: SearchNode, state: GameState) -> bool:
        return state.room.world.level != here or has_arrived(state)

    nodes = itertools.islice(explore_from([game.state], game.content, game.last_intent, is_end, rank), MAX_NODES)
    return next(
        (node.route() for node in nodes if node.is_end and has_arrived(snapshots.load(node.snapshot, game.content))),
        None,
    )
