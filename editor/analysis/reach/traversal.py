"""The moves that the reach search tries from the ground, the air, a wall or water."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from game.schema.conditions import questions_in
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.moveset import MoveDef
from game.session.script import HoldInput, hold
from game.sim import conditions, stats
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
STICKS = {  # For each direction that a move's input can ask for.
    "any": (*STEERING, "up"),
    "up": tuple(f"up {side}" for side in STEERING),
    "down": tuple(f"down {side}" for side in STEERING),
    "forward": SIDES,
    "back": SIDES,
    "neutral": ("",),
}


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


def is_cooling_down(ctx: PlayerContext) -> bool:
    player, moves = ctx.actor, ctx.content.moves
    return any(
        player.within(moves[f"{key}.pattern"].move.cooldown, started_at)
        for key, started_at in player.cooling_down.items()
        if f"{key}.pattern" in moves
    )


def _jump(side: str, wait: int = 1) -> TraversalMove:
    return segment(side, wait), segment(f"{side} jump", 1, "apex")


def moves_from(ctx: PlayerContext, worth_waiting: bool) -> Iterator[TraversalMove]:
    player = ctx.actor
    current_footing = footing(ctx.actor)
    if (worth_waiting or is_cooling_down(ctx)) and current_footing != "air":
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
    yield from _plugin_states(ctx)
    yield from _movement_moves(ctx)
    if current_footing == "ground":
        kinds = forms_that_move_differently(ctx.content.base)
        others = sorted(set(kinds.values()) - {kinds[ctx.tick.progress.form]})
        yield from ((segment(f"form{number}"), segment("")) for number in others)


@lru_cache(maxsize=4)
def forms_that_move_differently(content: Content) -> dict[str, int]:
    """For each form, the number of the first one that has its movement settings."""
    settings = [form.movement for form in content.forms.values()]
    return {name: settings.index(form.movement) + 1 for name, form in content.forms.items()}


@lru_cache(maxsize=4)
def _movement_moves_by_form(content: Content) -> list[tuple[MoveDef, list[str]]]:
    """Each `movement` move that has an input, with the forms that have it."""
    found: dict[str, tuple[MoveDef, list[str]]] = {}
    for form in content.forms:
        for each in content.move_index.moveset(form, "").moves.values():
            if each.move.category == "movement" and each.move.input:
                found.setdefault(each.key, (each, []))[1].append(form)
    return list(found.values())


def abilities_asked(move: MoveDef) -> list[str]:
    return [name for it in questions_in(move.move.when) if it.name == "ability" for name in it.arguments]


def _plugin_states(ctx: PlayerContext) -> Iterator[TraversalMove]:
    """Holds the button of each plug-in's state for several lengths of time, and lets go."""
    registry = ctx.content.registry
    states = registry.added_player_states.values()
    buttons = [it.buttons[0] for it in states if it.buttons and not is_locked(ctx, it) and not it.refusal(ctx)]
    for button, direction, length in product(dict.fromkeys(buttons), (*STEERING, "up"), HOLD_TICKS):
        held = hold(length, [*direction.split(), button], registry.button_bits)
        yield segment(direction), InputSegment(held, "done"), segment(direction, 1, "apex")


def _movement_moves(ctx: PlayerContext) -> Iterator[TraversalMove]:
    """Each `movement` move whose condition holds, in each direction that its input allows.

    For another form's move the player changes form, and changes back as soon as it has begun.
    """
    forms, own = list(ctx.content.forms), ctx.tick.progress.form
    for definition, owners in _movement_moves_by_form(ctx.content.base):
        move, wanted = definition.move, definition.move.input
        form = own if own in owners else owners[0]
        if not wanted or not _holds_in_form(ctx, move.when, form):
            continue
        change, change_back = ("" if form == own else f"form{forms.index(each) + 1}" for each in (form, own))
        is_running = ctx.tick.running_move is not None and ctx.tick.running_move.key == definition.key
        pattern = move.pattern
        for stick in STICKS[wanted.direction]:
            words = [*stick.split(), wanted.button]
            charge = 0 if is_running else ticks(wanted.charge)
            held = hold(charge + (8 if move.while_held else 2), words, ctx.content.registry.button_bits)
            if is_running:
                yield (InputSegment(held, "moved"),)
            elif move.while_held:
                yield segment(f"{stick} {change}"), InputSegment(held, "moved")
            else:
                length = ticks(pattern.telegraph + pattern.windup + pattern.active) + 1
                rest = segment(stick), segment(f"{stick} {change_back}", length, "apex")
                yield segment(f"{stick} {change}"), InputSegment(held, "done"), *rest


def _holds_in_form(ctx: PlayerContext, condition: str, form: str) -> bool:
    progress = ctx.tick.progress
    own, progress.form = progress.form, form
    try:
        return conditions.holds(ctx, condition)
    finally:
        progress.form = own


def _air_moves(ctx: PlayerContext) -> Iterator[TraversalMove]:
    player = ctx.actor
    # Where a held jump would start a move such as a glide, that is one of the movement moves, and here it is let go.
    is_taken = any(conditions.holds(ctx, it.move.when) for it in ctx.tick.moveset.by_input.get(("jump", "hold"), ()))
    floating = "jump" if ctx.tick.intent.held & BUTTON_BITS["jump"] and not is_taken else ""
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
