"""What each move of a form can hit, how hard and how soon, measured by playing it on a flat floor."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from editor.analysis.presses import Press, name_in_events
from editor.analysis.weapon_reach import FLAT_LEVEL
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.moveset import MoveDef
from game.session import snapshots
from game.sim import conditions, rooms
from game.sim.context import PlayerContext, TickContext
from game.sim.intent import NO_INPUT, STICK_STEPS
from game.sim.physics.shapes import Rect, overlap
from game.sim.player import moves
from game.sim.state.player import Place, Progress
from game.sim.step import run_tick, step

MAX_TICKS = ticks(4)
AIR_HEIGHT = 30.0  # Tiles above the floor, for a move that starts in the air.


class AttackOption(NamedTuple):
    """A move that can start from rest. Its hits are measured from where the player's feet were, facing right."""

    name: str
    definition: MoveDef
    press: Press
    is_airborne: bool
    hits: tuple[tuple[float, tuple[Rect, ...]], ...]  # The damage of each hitbox, and the places that it passes.
    length: int  # Ticks from the press until the player is free.
    travel: float  # Tiles that it carries the player.

    @property
    def is_plain(self) -> bool:
        """Whether it is what tapping the attack button gives."""
        return self.press.button == "attack" and self.press.length == 1 and not self.definition.move.cost

    def damage_to(self, target: Rect) -> float:
        return sum(damage for damage, places in self.hits if any(overlap(place, target) for place in places))

    def can_start(self, ctx: PlayerContext) -> bool:
        if self.is_airborne == ctx.actor.grounded or not conditions.holds(ctx, self.definition.move.when):
            return False
        return not moves.refusal_of(ctx, moves.Candidate(self.definition, None, None))


def attack_options(tick: TickContext, form: str) -> list[AttackOption]:
    progress = tick.progress
    owned = tuple(progress.abilities.items()), tuple(progress.items), tuple(progress.charms)
    return _measured(tick.content.base, form, *owned)


@lru_cache(maxsize=32)
def _measured(
    content: Content,
    form: str,
    abilities: tuple[tuple[str, bool], ...],
    items: tuple[str, ...],
    charms: tuple[str, ...],
) -> list[AttackOption]:
    flat = replace(content, levels={"": FLAT_LEVEL})
    progress = Progress(Place(""), form, 0, abilities=dict(abilities), items=[*items], charms=[*charms])
    state = rooms.new_game(flat, "", progress=progress)
    state.cheats.infinite = True
    step(state, NO_INPUT, flat)
    start = snapshots.save(state)
    openers = [each for each in TickContext(state, flat).moveset.moves.values() if each.move.opener]
    tried = (_option(flat, start, each, is_airborne) for each in openers for is_airborne in (False, True))
    return [option for option in tried if option]


def _option(flat: Content, start: bytes, definition: MoveDef, is_airborne: bool) -> AttackOption | None:
    """None if the move's input does not start it from here."""
    if (press := Press.of(definition.move)) is None:
        return None
    state = snapshots.load(start, flat)
    player = state.room.player
    if is_airborne:
        player.place(player.x, player.y + AIR_HEIGHT)
        step(state, NO_INPUT, flat)
    x, y = player.x, player.y
    hits: dict[int, tuple[float, list[Rect]]] = {}
    intent, length, travel = NO_INPUT, 0, 0.0
    for count in range(MAX_TICKS):
        side, aim = press.stick(1, 0) if count <= press.length else (0, 0)
        held = flat.registry.button_bits[press.button] * (count < press.length)
        tick = rooms.reconcile(state, flat, intent := intent.then(side * STICK_STEPS, aim * STICK_STEPS, held))
        hitboxes = run_tick(tick, ())
        if tick.running_move is not None and tick.running_move.key == definition.key:
            length, travel = count + 1, abs(player.x - x)
        elif count > press.length and not (length and state.room.world.entities):
            break
        drop = y - player.y if is_airborne else 0.0  # A swing in the air is aimed from where the player then is.
        for hitbox in hitboxes if length else ():
            left, bottom, right, top = hitbox.rect
            places = hits.setdefault(hitbox.id, (hitbox.hit.damage * hitbox.source.power, []))[1]
            places += {(left - x, bottom - y + drop, right - x, top - y + drop)}.difference(places[-1:])
    found = tuple((damage, tuple(places)) for damage, places in hits.values())
    name = name_in_events(state.progress.form, definition.move)
    return AttackOption(name, definition, press, is_airborne, found, length, travel) if length else None
