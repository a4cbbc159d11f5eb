"""Measures where the player's plain attack hits, by pressing the button on a flat floor."""

from dataclasses import replace
from functools import lru_cache

from game.schema.content import Content
from game.schema.declare import Box, ticks
from game.schema.level import Level, TerrainShape
from game.sim import rooms
from game.sim.context import TickContext
from game.sim.intent import BUTTON_BITS, NO_INPUT
from game.sim.state.player import Place, Progress
from game.sim.step import run_tick

FLAT_LEVEL = Level(
    "floor", 400.0, 60.0, (200.0, 1.0), (TerrainShape("solid", ((0, 0), (400, 0), (400, 1), (0, 1))),), ()
)
MAX_TICKS = ticks(1.5)
MAX_REACH = 6.0  # Tiles. A weapon that shoots is used from no further than this.


def swing_box(tick: TickContext) -> Box:
    """The box, from the player's feet, round all that the attack button hits from rest."""
    progress = tick.progress
    return _measured(tick.content.base, progress.form, tuple(progress.items), tuple(progress.charms))


@lru_cache(maxsize=32)
def _measured(content: Content, form: str, items: tuple[str, ...], charms: tuple[str, ...]) -> Box:
    flat = replace(content, levels={"": FLAT_LEVEL})
    state = rooms.new_game(flat, "", progress=Progress(Place(""), form, 0, items=[*items], charms=[*charms]))
    player = state.room.player
    x, y = player.x, player.y
    rects = []
    intent = NO_INPUT
    for count in range(MAX_TICKS):
        tick = rooms.reconcile(state, flat, intent := intent.then(0, 0, 0 if count else BUTTON_BITS["attack"]))
        rects += [hitbox.rect for hitbox in run_tick(tick, ()) if hitbox.rect[2] - x <= MAX_REACH]
    lefts, bottoms, rights, tops = zip(*(rects or [player.rect]), strict=True)
    left, bottom, right, top = min(lefts), min(bottoms), max(rights), max(tops)
    return Box(x=(left + right) / 2 - x, y=(bottom + top) / 2 - y, width=right - left, height=top - bottom)
