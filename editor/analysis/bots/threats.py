"""Says where and when each visible attack will hurt the player, from a forecast of the fight.

Only the pattern under way is played. What a foe does next, even within one skill, is not, so a feint fools a bot.
"""

import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from editor.analysis.bots.move_table import HORIZON, Floats
from editor.analysis.forecast import Forecast, HitboxPath
from game.schema.declare import DT
from game.schema.level import Point
from game.sim.context import TickContext
from game.sim.state.attacks import DamageSource

FORESIGHT = 60  # Ticks.
AIM_TOLERANCE = 0.5  # Tiles. A forecast that had a foe aim further than this from the player is made again.
PASSIVE_PERIOD = 180  # Ticks for which a bot takes the attacks of a passive skill as one.
_TICK_NUMBERS = np.arange(1.0, 4 * HORIZON + 1)
Walls = tuple[float, float]
PlayerHistory = Callable[[int], Point]  # The player's feet at a time, or now if that is still to come.


class Threat(NamedTuple):
    """A box that hurts for `length` ticks from `start` on the world's clock.

    A moving box has an x and y for each tick. A turned one has a row for each tick in `turned`, as a `TurnedBox` is.
    """

    source: DamageSource
    attack: int  # Tells one attack from another. It is 0 for a touch or a hazard.
    start: int
    length: int
    x: Floats | float
    y: Floats | float
    width: float
    height: float
    source_x: float
    turned: Floats | None = None


class ThreatSense:
    """Keeps one forecast for as long as the fight goes as it said."""

    def __init__(self) -> None:
        self._forecast: Forecast | None = None
        self._threats: dict[int, Threat] = {}  # By the index of the forecast's path.

    def threats(self, delayed_tick: TickContext, now: int, player_at: PlayerHistory) -> Iterator[Threat]:
        """Yields the threats that are visible in `delayed_tick`, which is a little earlier than `now`."""
        forecast = self._forecast
        if forecast is None or not forecast.foresaw(delayed_tick.state) or _aimed_wrongly(forecast, now, player_at):
            forecast = self._forecast = Forecast(delayed_tick.state, delayed_tick.content.base)
            self._threats = {}
        forecast.extend(now + FORESIGHT, player_at)
        for index, path in enumerate(forecast.paths):
            if path.start + len(path.boxes) > delayed_tick.clock:
                if index not in self._threats or self._threats[index].length < len(path.boxes):
                    self._threats[index] = _threat_of(path)
                yield self._threats[index]
        for foe in (foe_ctx.actor for foe_ctx in delayed_tick.foe_contexts() if foe_ctx.definition.touch):
            if foe.hp > 0 and not foe.stagger:
                x = foe.x + foe.vx * DT * _TICK_NUMBERS
                start = delayed_tick.clock + 1
                yield Threat(DamageSource(foe.id, ""), 0, start, len(x), x, foe.middle, foe.width, foe.height, foe.x)


def _aimed_wrongly(forecast: Forecast, now: int, player_at: PlayerHistory) -> bool:
    """Checks each moment of aiming once, when it has come."""
    for time in [time for time in forecast.aimed_at if time < now]:
        (x, y), (real_x, real_y) = forecast.aimed_at.pop(time), player_at(time)
        if abs(x - real_x) + abs(y - real_y) > AIM_TOLERANCE:
            return True
    return False


def _threat_of(path: HitboxPath) -> Threat:
    first = path.boxes[0]
    left, bottom, right, top = np.array([box.rect for box in path.boxes]).T
    source, attack = DamageSource(0, ""), 0
    if path.effect:
        source = first.source
        attack = (source.use or path.start // PASSIVE_PERIOD + 1) << 32 | zlib.crc32(path.effect.encode())
    turned = np.array([box.turned for box in path.boxes]) if all(box.turned for box in path.boxes) else None
    middle = (left + right) / 2, (bottom + top) / 2
    size = float((right - left).max()), float((top - bottom).max())
    return Threat(source, attack, path.start, len(path.boxes), *middle, *size, first.from_x, turned)
