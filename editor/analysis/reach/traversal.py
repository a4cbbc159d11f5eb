"""The moves that the search tries from each sort of place."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from game.schema.declare import ticks
from game.session.script import Hold, hold
from game.sim import stats
from game.sim.context import PlayerContext
from game.sim.intent import BUTTON_BITS
from game.sim.physics.mover import floor_under
from game.sim.state.player import Player

Footing = Literal["ground", "air", "wall", "water"]
SIDES = ("left", "right")
STEERING = ("", *SIDES)
LOW_JUMP_SHARE = 0.75  # Of the height of a jump.
POGO_DEPTH = 4.0  # Tiles. A downward swing is tried over a hazard this near.


class InputSegment(NamedTuple):
    """Buttons held for at least `held.ticks`, and then until the player has moved on or has stopped rising."""

    held: Hold
    until: Literal["done", "moved", "apex"]


TraversalMove = tuple[InputSegment, ...]


@cache
def segment(words: str, least: int = 1, until: Literal["done", "moved", "apex"] = "done") -> InputSegment:
    return InputSegment(hold(least, words.split()), until)


def footing(me: Player) -> Footing:
    return "wall" if me.state == "wall_grab" else "water" if me.state == "swim" else "ground" if me.grounded else "air"


def coyote_left(f: PlayerContext) -> int:
    """The ticks that can pass with a jump still to be had from the ledge just left."""
    return ticks(f.content.movement.jump.coyote) - (f.actor.now - f.actor.left_ledge_at) - 1


def _jump(side: str, wait: int = 1) -> TraversalMove:
    return segment(side, wait), segment(f"{side} jump", 1, "apex")


def moves_from(f: PlayerContext, worth_waiting: bool) -> Iterator[TraversalMove]:
    me, where = f.actor, footing(f.actor)
    if worth_waiting and where != "air":
        yield (segment("", 30),)
    if where == "ground":
        for side in SIDES:
            yield (segment(side, 8, "moved"),)
            yield segment(side), segment(f"{side} jump", 9), segment(side, 1, "apex")
        yield from map(_jump, STEERING)
        if any(piece.material == "one_way" for piece in f.tick.space.colliders(me.x - 1, me.y - 1, me.x + 1, me.y)):
            yield segment(""), segment("down jump"), segment("", 8, "moved")
    elif where == "wall":
        yield from ((segment(""), segment(f"{side} jump", 1, "apex")) for side in SIDES)
        yield from ((segment(way, 8, "moved"),) for way in ("down", *SIDES))
    elif where == "water":
        yield from ((segment(way, 8, "moved"),) for way in ("up", "down", *SIDES, "left down", "right down"))
        yield from map(_jump, SIDES)
    else:
        yield from _air_moves(f)


def _air_moves(f: PlayerContext) -> Iterator[TraversalMove]:
    me, floating = f.actor, "jump" if f.tick.intent.held & BUTTON_BITS["jump"] else ""
    yield from ((segment(f"{side} {floating}", 8, "moved"),) for side in STEERING)
    if coyote_left(f) > 0:
        yield from (_jump(side, coyote_left(f)) for side in SIDES)
    if _is_low_over_ground(f):
        return
    if f.tick.has_ability("double_jump") and not me.double_jumped and coyote_left(f) <= 0:
        yield from map(_jump, STEERING)
    if f.tick.has_ability("aerial_dash") and stats.air_charges(f.tick):
        length = ticks(f.content.movement.dash.air_duration)
        for way, after in (("up", ""), *((f"{side} {up}", side) for side in SIDES for up in ("", "up"))):
            yield segment(f"{way} dash"), segment(after, length), segment(after, 1, "apex")
    if any(zone.material == "hazard" for zone in f.tick.space.volumes(me.x - 1, me.y - POGO_DEPTH, me.x + 1, me.y)):
        yield from ((segment(f"{side} down attack", 12), segment(side, 1, "apex")) for side in SIDES)


def _is_low_over_ground(f: PlayerContext) -> bool:
    """Then landing and jumping afresh gets further than anything that can be spent in the air."""
    me, jump, space = f.actor, f.content.movement.jump, f.tick.space
    floor = floor_under(space, me.x, me.y, LOW_JUMP_SHARE * jump.speed**2 / (2 * jump.gravity))
    return floor is not None and not space.volumes(me.x - me.width, floor, me.x + me.width, me.y + me.height)
