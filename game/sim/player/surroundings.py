"""The things that the player touches and uses: pickups, geo, save points, cutscenes and doors."""

from math import sqrt

from game.schema.declare import DT, ticks
from game.schema.level import Thing
from game.schema.objects import Cue, Door, Pickup
from game.sim.arena import changes
from game.sim.arena.fixtures import rect_of
from game.sim.events import GeoCollected, PickedUp, Refusal, Rested
from game.sim.physics.shapes import overlap
from game.sim.player import stats
from game.sim.player.frame import Frame
from game.sim.player.records import Place
from game.sim.records import Origin


def label(level: str, thing: int) -> str:
    """What progress calls an object of a level."""
    return f"{level}/{thing}"


def is_near(f: Frame, thing: Thing, reach: float) -> bool:
    me = f.me
    if abs(thing.x - me.x) > (thing.width + me.width) / 2 + reach:
        return False
    return thing.y - reach <= me.y + me.height and me.y <= thing.y + thing.height + reach


def pickups(f: Frame) -> list[tuple[Thing, Pickup]]:
    """Those that are still there."""
    here = [
        thing for thing in f.scene.level.all("pickup") if label(f.scene.world.level, thing.id) not in f.progress.taken
    ]
    return [(thing, thing.role) for thing in here if isinstance(thing.role, Pickup)]


def usable(f: Frame) -> Thing | None:
    """The save point or priced pickup within reach."""
    things = [*f.scene.level.all("save_point"), *(thing for thing, pickup in pickups(f) if pickup.price)]
    near = [thing for thing in things if is_near(f, thing, f.content.stats.gathering.reach)]
    return min(near, key=lambda thing: abs(thing.x - f.me.x), default=None)


def why_not_use(f: Frame) -> Refusal | None:
    thing = usable(f)
    if thing is None:
        return Refusal("nothing_near", "player.stats.gathering.reach")
    if isinstance(thing.role, Pickup) and thing.role.price > f.progress.geo and not f.scene.cheats.infinite:
        return Refusal("cost", have=f.progress.geo, need=thing.role.price, subject="geo")
    return None


def use(f: Frame) -> None:
    thing = usable(f)
    if thing is None or why_not_use(f):
        return
    if isinstance(thing.role, Pickup):
        stats.pay(f, "geo", thing.role.price)
        _take(f, thing, thing.role)
    else:
        f.progress.home, f.progress.slain = Place(f.scene.world.level, thing.name or str(thing.id)), []
        f.rested = True
        stats.refill(f)
        f.scene.events.append(Rested(thing.x, thing.y))


def touch(f: Frame, doors_open: bool) -> None:
    level = f.scene.level
    for thing in level.all("pickup"):
        role = thing.role
        if is_near(f, thing, 0.0) and isinstance(role, Pickup) and not role.price and (thing, role) in pickups(f):
            _take(f, thing, role)
    for thing in level.all("cutscene"):
        mark = label(f.scene.world.level, thing.id)
        if is_near(f, thing, 0.0) and isinstance(thing.role, Cue) and mark not in f.progress.taken:
            f.progress.taken.append(mark)
            changes.schedule(f"cutscenes.{thing.role.scene}", Origin(f.me.id, thing.role.scene), f.scene)
    doorway = next((door for door in level.all("door") if overlap(rect_of(door), f.me.rect)), None)
    # One who has just come in by a door leaves by it again only by pressing on to its back.
    if doorway and (f.me.bumped or not f.me.in_doorway) and doors_open and isinstance(doorway.role, Door):
        f.leaving = Place(doorway.role.level, doorway.role.door)
    f.me.in_doorway = f.me.in_doorway and doorway is not None
    if f.scene.world.coins:
        _attract_geo(f)


def _take(f: Frame, thing: Thing, pickup: Pickup) -> None:
    f.progress.taken.append(label(f.scene.world.level, thing.id))
    stats.give_item(f, pickup.item)
    f.scene.events.append(PickedUp(thing.x, thing.y + thing.height / 2, pickup.item))


def _attract_geo(f: Frame) -> None:
    me, tuning, left = f.me, f.content.stats.gathering, []
    for coin in f.scene.world.coins:
        coin.clock += 1
        dx, dy = me.x - coin.x, me.middle - coin.y
        distance, stride = sqrt(dx * dx + dy * dy), tuning.geo_speed * DT
        if coin.clock > ticks(tuning.geo_delay):
            if distance <= stride + me.width:
                stats.give(f, "geo", coin.value)
                f.scene.events.append(GeoCollected(coin.x, coin.y, coin.value))
                continue
            if distance <= tuning.geo_pull:
                coin.x, coin.y = coin.x + dx / distance * stride, coin.y + dy / distance * stride
        left.append(coin)
    f.scene.world.coins = left
