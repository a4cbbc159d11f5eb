"""Geo that a foe has dropped: it lies still, flies to the player, and is collected."""

from math import sqrt

from game.schema.declare import DT, ticks
from game.sim import stats
from game.sim.context import TickContext
from game.sim.events import GeoCollected
from game.sim.state.actor import Actor
from game.sim.state.game import GameState
from game.sim.state.world import Coin


def drop(tick: TickContext, foe: Actor, geo: int) -> None:
    if geo:
        tick.world.coins.append(Coin(foe.x, foe.middle, geo))


def geo_with_uncollected(state: GameState) -> int:
    """The player's geo, with all that still lies in the room. Leaving a room or saving in it keeps that too."""
    return min(stats.MAX_GEO, state.progress.geo + sum(coin.value for coin in state.room.world.coins))


def attract(tick: TickContext) -> None:
    player, tuning = tick.player, tick.content.stats.gathering
    stride = tuning.geo_speed * DT
    uncollected = []
    for coin in tick.world.coins:
        coin.clock += 1
        dx, dy = player.x - coin.x, player.middle - coin.y
        distance = sqrt(dx * dx + dy * dy)
        if coin.clock > ticks(tuning.geo_delay):
            if distance <= stride + player.width:
                stats.give(tick, "geo", coin.value)
                tick.events.append(GeoCollected(coin.x, coin.y, coin.value))
                continue
            if distance <= tuning.geo_pull:
                coin.x, coin.y = coin.x + dx / distance * stride, coin.y + dy / distance * stride
        uncollected.append(coin)
    tick.world.coins = uncollected
