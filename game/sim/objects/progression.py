"""The level objects by which the player gets on: save points and pickups."""

from typing import Annotated, Literal

from game.schema.declare import Points, Ref, about, table
from game.schema.items import Item
from game.schema.level import LevelObject
from game.sim import stats
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.events import PickedUp, Refusal, Rested
from game.sim.interaction import is_near
from game.sim.prompt import Prompt
from game.sim.state.player import Place


@table
class GatedObject(ObjectProps):
    needs: Annotated[str, Ref("needs")] = about(
        "What getting here from the spawn should take, for `trisoul reach`.", default="nothing"
    )


@table
class SavePoint(GatedObject):
    """Refills the player, brings enemies back and is where death returns to."""

    needs_open_space = True
    is_entrance = True

    type: Literal["save_point"] = "save_point"

    def is_usable(self, obj: LevelObject, tick: TickContext) -> bool:
        return True

    def prompt(self, obj: LevelObject, tick: TickContext) -> Prompt:
        items = tick.content.items
        if any(name in items and items[name].slots for name in tick.progress.items):
            return Prompt("{interact} Rest\nPause here to change your charms.")
        return Prompt("{interact} Rest")

    def use(self, obj: LevelObject, tick: TickContext) -> None:
        tick.progress.home = Place(tick.world.level, obj.place_name)
        tick.progress.slain = []
        tick.rested = True
        stats.refill(tick)
        tick.events.append(Rested(obj.x, obj.y))


@table
class Pickup(GatedObject):
    """An item that is taken once."""

    type: Literal["pickup"] = "pickup"
    item: Annotated[str, Ref("item")] = about("Its entry in content/items.toml.")
    price: Points = about("Geo that it costs. One with a price is bought with interact.", default=0)

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        if not self.price and is_near(tick, obj, 0.0) and not tick.is_done(obj):
            self.use(obj, tick)

    def is_usable(self, obj: LevelObject, tick: TickContext) -> bool:
        return self.price > 0 and not tick.is_done(obj)

    def prompt(self, obj: LevelObject, tick: TickContext) -> Prompt:
        item = tick.content.items.get(self.item) or Item(name=self.item)
        if (shortfall := self.price - tick.progress.geo) > 0:
            return Prompt("{item}: {amount} more {geo}\n{text}", item=item.name, amount=shortfall, text=item.text)
        return Prompt("{interact} Buy {item}\n{text}", item=item.name, text=item.text)

    def use_refusal(self, obj: LevelObject, tick: TickContext) -> Refusal | None:
        if self.price > tick.progress.geo and not tick.cheats.infinite:
            return Refusal("cost", have=tick.progress.geo, need=self.price, subject="geo")
        return None

    def use(self, obj: LevelObject, tick: TickContext) -> None:
        stats.pay(tick, "geo", self.price)
        tick.mark_done(obj)
        stats.give_item(tick, self.item)
        tick.events.append(PickedUp(obj.x, obj.y + obj.height / 2, self.item))


def remaining_pickups(tick: TickContext) -> list[LevelObject]:
    return [obj for obj in tick.present("pickup") if not tick.is_done(obj)]
