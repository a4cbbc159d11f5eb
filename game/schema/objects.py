"""The classes of object that a level can hold, with the properties that Tiled shows for each."""

from typing import Annotated, Literal

from game.schema.declare import Points, Ref, Speed, about, table


@table
class Gated:
    needs: Literal[
        "nothing", "double_jump", "aerial_dash", "swim", "double_jump+aerial_dash", "double_jump+swim",
        "aerial_dash+swim", "double_jump+aerial_dash+swim",
    ] = about("What getting here from the spawn should take, for `trisoul reach`.", default="nothing")  # fmt: skip


@table
class EnemyStart:
    """An enemy. Drawn as a polyline, it starts at the first point and patrols the line."""

    type: Literal["enemy"] = "enemy"
    kind: Annotated[str, Ref("enemy")] = about("Its file in content/enemies.")
    route_mode: Literal["once", "loop", "back_and_forth"] = about("How it walks its route.", default="back_and_forth")
    faces_left: bool = about("Whether it starts facing left.", default=False)


@table
class Platform:
    """A block that can move along a route, and that arena events can break or raise."""

    type: Literal["platform"] = "platform"
    speed: Speed = about("Its speed, back and forth along its route.", default=0.0)
    one_way: bool = about("Whether it holds from above only.", default=False)
    hidden: bool = about("Whether it is absent until an arena event raises it.", default=False)


@table
class Trap:
    """A hazard that arena events can switch."""

    type: Literal["trap"] = "trap"
    armed: bool = about("Whether it hurts before any event has switched it.", default=False)


@table
class Marker:
    """A named place: where the boss starts (`boss`), or where an arena event can spawn a hazard area."""

    type: Literal["marker"] = "marker"


@table
class Door(Gated):
    """Walking into it leads to another level. It is shut while a boss lives."""

    type: Literal["door"] = "door"
    level: Annotated[str, Ref("level")] = about("Where it leads.")
    door: str = about("The name of the door there; the spawn if left out.", default="")


@table
class SavePoint(Gated):
    """Refills the player, brings enemies back and is where death returns to."""

    type: Literal["save_point"] = "save_point"


@table
class Pickup(Gated):
    """An item that is taken once."""

    type: Literal["pickup"] = "pickup"
    item: Annotated[str, Ref("item")] = about("Its entry in content/items.toml.")
    price: Points = about("Geo that it costs. One with a price is bought with interact.", default=0)


@table
class Sign:
    """Words that show while the player is near."""

    type: Literal["sign"] = "sign"
    text: str = about("The words. A button's name in braces shows what it is bound to.")


@table
class Cue:
    """Walking into it plays a cutscene, once."""

    type: Literal["cutscene"] = "cutscene"
    scene: Annotated[str, Ref("cutscene")] = about("Its entry in content/cutscenes.toml.")


Role = EnemyStart | Platform | Trap | Marker | Door | SavePoint | Pickup | Sign | Cue
