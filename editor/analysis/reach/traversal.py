"""The moves that the reach search tries from the ground, the air, a wall or water."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from game.schema.conditions import questions_in
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.memo import cache_by_identity
from game.schema.moveset import MoveDef
from game.session.script import HoldInput, hold
from game.sim import stats
from game.sim.context import PlayerContext
from game.sim.intent import BUTTON_BITS
from game.sim.physics.mover import floor_under
from game.sim.player.machine import is_locked
from game.sim.state.player import Player

Footing = Literal["ground", "air", "wall", "water"]
SIDES = ("left", "right")
STEERING = ("", *SIDES)
LOW_JUMP_SHARE = 0.75  # Below this share of a jump's height, no air move is tried.
POGO_DEPTH = 4.0  # Tiles. A downward swing is tried over a hazard this near.
HOLD_TICKS = (10, 30, 50)


class InputSegment(NamedTuple):
    """Buttons held for at least `held.ticks`, and then until the player has moved on or has stopped rising."""

    held: HoldInput
    until: Literal["done", "moved", "apex"]


TraversalMove = tuple[InputSegment, ...]


@cache
def segment(words: str, min_ticks: int = 1, until: Literal["done", "moved", "apex"] = "done") -> InputSegment:
    return InputSegment(hold(min_ticks, words.split()), until)


def footing(player: Player) -> Footing:
    if player.state == "wall_grab":
        return "wall"
    if player.state == "swim":
        return "water"
    return "ground" if player.grounded else "air"


def coyote_left(ctx: PlayerContext) -> int:
    """How many more ticks can pass before it is too late to jump from the ledge that the player just left."""
    return ticks(ctx.content.movement.jump.coyote) - (ctx.actor.now - ctx.actor.left_ledge_at) - 1


def _jump(side: str, wait: int = 1) -> TraversalMove:
    return segment(side, wait), segment(f"{side} jump", 1, "apex")


def moves_from(ctx: PlayerContext, worth_waiting: bool) -> Iterator[TraversalMove]:
    player = ctx.actor
    current_footing = footing(ctx.actor)
    if worth_waiting and current_footing != "air":
        yield (segment("", 30),)
    if current_footing == "ground":
        for side in SIDES:
            yield (segment(side, 8, "moved"),)
            yield segment(side), segment(f"{side} jump", 9), segment(side, 1, "apex")
        yield from map(_jump, STEERING)
        underfoot = ctx.tick.space.colliders(player.x - 1, player.y - 1, player.x + 1, player.y)
        if any(collider.material == "one_way" for collider in underfoot):
            yield segment(""), segment("down jump"), segment("", 8, "moved")
    elif current_footing == "wall":
        yield from ((segment(""), segment(f"{side} jump", 1, "apex")) for side in SIDES)
        yield from ((segment(direction, 8, "moved"),) for direction in ("down", *SIDES))
    elif current_footing == "water":
        yield from (
            (segment(direction, 8, "moved"),) for direction in ("up", "down", *SIDES, "left down", "right down")
        )
        yield from map(_jump, SIDES)
    else:
        yield from _air_moves(ctx)
    yield from _added_moves(ctx)
    if current_footing == "ground":
        yield from (
            (segment(f"form{number}"), segment("")) for number in _forms_that_travel_differently(ctx.content.base)
        )


@cache_by_identity
def _forms_that_travel_differently(content: Content) -> list[int]:
    """The number of the first form with each way of getting about, or none if they are all alike."""
    first: dict[str, int] = {}
    for number, (name, form) in enumerate(content.forms.items(), 1):
        moves = [each.move for each in content.move_index.moveset(name, "").moves.values() if _travels(each)]
        first.setdefault(repr((form.movement, moves)), number)
    return list(first.values()) if len(first) > 1 else []


def _travels(move: MoveDef) -> bool:
    return move.move.category == "movement"


def abilities_asked(move: MoveDef) -> list[str]:
    return [name for it in questions_in(move.move.when) if it.name == "ability" for name in it.arguments]


def _added_moves(ctx: PlayerContext) -> Iterator[TraversalMove]:
    """Holds the button of each plug-in's state and each `movement` move, for several lengths of time, and lets go."""
    registry = ctx.content.registry
    states = registry.added_player_states.values()
    wanted = [(it.buttons[0], 0) for it in states if it.buttons and not is_locked(ctx, it) and not it.refusal(ctx)]
    for move in filter(_travels, ctx.tick.moveset.moves.values()):
        if move.move.input and all(map(ctx.tick.has_ability, abilities_asked(move))):
            wanted.append((move.move.input.button, ticks(move.move.input.charge)))
    for (button, charge), direction, length in product(dict.fromkeys(wanted), (*STEERING, "up"), HOLD_TICKS):
        held = hold(charge + length, [*direction.split(), button], registry.button_bits)
        yield segment(direction), InputSegment(held, "done"), segment(direction, 1, "apex")


def _air_moves(ctx: PlayerContext) -> Iterator[TraversalMove]:
    player = ctx.actor
    floating = "jump" if ctx.tick.intent.held & BUTTON_BITS["jump"] else ""
    yield from ((segment(f"{side} {floating}", 8, "moved"),) for side in STEERING)
    if coyote_left(ctx) > 0:
        yield from (_jump(side, coyote_left(ctx)) for side in SIDES)
    if _is_low_over_ground(ctx):
        return
    if ctx.tick.has_ability("double_jump") and not player.double_jumped and coyote_left(ctx) <= 0:
        yield from map(_jump, STEERING)
    if ctx.tick.has_ability("aerial_dash") and stats.air_charges(ctx.tick):
        length = ticks(ctx.content.movement.dash.air_duration)
        for direction, after in (("up", ""), *((f"{side} {up}", side) for side in SIDES for up in ("", "up"))):
            yield segment(f"{direction} dash"), segment(after, length), segment(after, 1, "apex")
    below = ctx.tick.space.volumes(player.x - 1, player.y - POGO_DEPTH, player.x + 1, player.y)
    if any(volume.material == "hazard" for volume in below):
        yield from ((segment(f"{side} down attack", 12), segment(side, 1, "apex")) for side in SIDES)


def _is_low_over_ground(ctx: PlayerContext) -> bool:
    """Whether safe ground is so near that landing and jumping again gets further than any air move."""
    player = ctx.actor
    jump = ctx.content.movement.jump
    space = ctx.tick.space
    floor = floor_under(space, player.x, player.y, LOW_JUMP_SHARE * jump.speed**2 / (2 * jump.gravity))
    return floor is not None and not space.volumes(
        player.x - player.width, floor, player.x + player.width, player.y + player.height
    )
