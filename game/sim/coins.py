"""Geo that lies in a room: a foe's coins, which fly to the player, and what the player dropped on dying."""

from math import sqrt

from game.schema.declare import DT, ticks
from game.sim import stats
from game.sim.context import TickContext
from game.sim.events import GeoCollected, GeoDropped
from game.sim.state.actor import Actor
from game.sim.state.game import GameState
from game.sim.state.player import DroppedGeo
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


def drop_on_death(tick: TickContext, x: float, y: float) -> None:
    progress = tick.progress
    if share := tick.content.rules.death.geo_dropped:  # A death that costs nothing leaves an earlier pile.
        progress.dropped_geo = None
    if amount := int(progress.geo * share):
        progress.geo -= amount
        progress.dropped_geo = DroppedGeo(tick.world.level, x, y, amount)
        tick.events.append(GeoDropped(x, y, amount))


def recover_dropped(tick: TickContext, dropped: DroppedGeo) -> None:
    player, reach = tick.player, tick.content.stats.gathering.reach
    is_near = abs(player.x - dropped.x) <= reach and abs(player.y - dropped.y) <= player.height
    if is_near and dropped.level == tick.world.level:
        tick.progress.dropped_geo = None
        stats.give(tick, "geo", dropped.amount)
        tick.events.append(GeoCollected(dropped.x, dropped.y, dropped.amount))
