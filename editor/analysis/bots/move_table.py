"""The table of a bot's moves and the path of each, measured by playing them on a flat floor."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.weapon_reach import FLAT_LEVEL
from game.schema.content import Content
from game.schema.declare import ticks
from game.sim import rooms
from game.sim.context import TickContext
from game.sim.intent import BUTTON_BITS, NO_INPUT, STICK_STEPS
from game.sim.player.combat import is_dodging
from game.sim.state.player import Place, Progress
from game.sim.step import step

MoveKind = Literal["walk", "parry", "dash", "jump"]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

HORIZON = 112  # Ticks of each move's path that are measured.
WALKS = (3, 6, 10, 15, 21, 28, 36, 45)  # Ticks.
WAITS = range(1, 47, 2)  # Ticks of standing before a timed move. The first ends a run, so that all begin alike.
TIMED: tuple[tuple[MoveKind, int], ...] = (
    ("parry", 0),
    ("dash", -1),
    ("dash", 1),
    ("jump", -1),
    ("jump", 0),
    ("jump", 1),
)
FIRST_TIMED = 1 + 2 * len(WALKS)


class BotMove(NamedTuple):
    """A move that stands still for `wait` ticks, and then acts for `length` ticks."""

    kind: MoveKind
    side: int
    wait: int
    length: int

    @property
    def end(self) -> int:
        return self.wait + self.length

    def input_at(self, tick: int) -> tuple[int, int]:
        """The stick's side and the held buttons on one tick of the move."""
        if not self.wait <= tick < self.end:
            return 0, 0
        held = self.kind == "jump" or (self.kind != "walk" and tick == self.wait)
        return self.side, BUTTON_BITS[self.kind] if held else 0


@dataclass(frozen=True)
class MoveTable:
    """A row for each move, and a column for each tick. Row 0 stands still; each timed move has a row for each wait."""

    moves: list[BotMove]
    dx: Floats
    dy: Floats
    dodging: Flags
    parrying: Flags
    perfect: Flags
    kinds: NDArray[np.str_]
    waits: Ints
    ends: Ints


@lru_cache(maxsize=16)
def move_table_of(content: Content, form: str) -> MoveTable:
    flat_content = replace(content, levels={"": FLAT_LEVEL})
    rows = [_measure(flat_content, form, BotMove("walk", 0, 0, 0))]
    rows += [_measure(flat_content, form, BotMove("walk", side, 0, length)) for side in (-1, 1) for length in WALKS]
    for kind, side in TIMED:
        move, path = _measure(flat_content, form, BotMove(kind, side, 0, HORIZON))
        rows += [(move._replace(wait=wait), np.pad(path, ((wait, 0), (0, 0)))[:HORIZON]) for wait in WAITS]
    moves = [move for move, _ in rows]
    paths = np.array([path for _, path in rows])
    kinds = np.array([move.kind for move in moves])
    waits = np.array([move.wait for move in moves])
    ticks_since_start = np.arange(HORIZON) - waits[:, None]
    parry = content.combat.parry
    guarding = (kinds == "parry")[:, None] & (ticks_since_start >= 0)
    return MoveTable(
        moves,
        dx=paths[:, :, 0].copy(),
        dy=paths[:, :, 1].copy(),
        dodging=paths[:, :, 2] > 0,
        parrying=guarding & (ticks_since_start < ticks(parry.window)),
        perfect=guarding & (ticks_since_start < ticks(parry.perfect)),
        kinds=kinds,
        waits=waits,
        ends=np.array([move.end for move in moves]),
    )


def _measure(flat_content: Content, form: str, move: BotMove) -> tuple[BotMove, Floats]:
    """Plays a move. Returns it cut to where control returns, and each tick's offset and whether it dodges."""
    state = rooms.new_game(flat_content, "", progress=Progress(Place(""), form, 0))
    intent = NO_INPUT
    path = []
    player = state.room.player
    x, y = player.x, player.y
    for tick in range(HORIZON):
        side, held = move.input_at(tick)
        step(state, intent := intent.then(side * STICK_STEPS, 0, held), flat_content)
        dodging = player.state == "dash" and is_dodging(TickContext(state, flat_content).player_context())
        path.append((player.x - x, player.y - y, float(dodging)))
        if move.kind != "walk" and tick < move.length and player.state in ("idle", "run"):
            move = move._replace(length=tick + 1)
        if tick > move.length and not player.vx:
            break
    return move, np.array(path + path[-1:] * (HORIZON - len(path)))
