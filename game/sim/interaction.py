"""Which level objects are near the player, and which one the interact button would use."""

from game.schema.level import LevelObject
from game.sim.context import TickContext
from game.sim.events import Refusal


def is_near(tick: TickContext, obj: LevelObject, reach: float) -> bool:
    player = tick.player
    if abs(obj.x - player.x) > (obj.width + player.width) / 2 + reach:
        return False
    return obj.y - reach <= player.y + player.height and player.y <= obj.y + obj.height + reach


def usable_object(tick: TickContext) -> LevelObject | None:
    """The nearest object within reach that can be used, such as a save point."""
    reach = tick.content.stats.gathering.reach
    candidates = tick.with_hook("is_usable")
    near = [obj for obj in candidates if is_near(tick, obj, reach) and obj.props.is_usable(obj, tick)]
    return min(near, key=lambda obj: (abs(obj.x - tick.player.x), not obj.props.is_entrance), default=None)


def use_refusal(tick: TickContext) -> Refusal | None:
    """Why the interact button would do nothing."""
    obj = usable_object(tick)
    refusal: Refusal | None = (
        obj.props.use_refusal(obj, tick) if obj else Refusal("nothing_near", "player.stats.gathering.reach")
    )
    return refusal


def use_nearest(tick: TickContext) -> None:
    if (obj := usable_object(tick)) and not obj.props.use_refusal(obj, tick):
        obj.props.use(obj, tick)
