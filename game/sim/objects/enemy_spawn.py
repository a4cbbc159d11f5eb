"""The level objects that place enemies and bosses."""

from typing import Annotated, Literal

from game.schema.declare import Limits, Ref, about, table
from game.schema.level import LevelObject
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.objects.encounter import has_wave_come


@table
class EnemySpawn(ObjectProps):
    """An enemy. Drawn as a polyline, it starts at the first point and patrols the line."""

    tiled_colour = "#c8402f"
    has_route = True
    may_be_its_route = True
    needs_open_space = True

    type: Literal["enemy"] = "enemy"
    kind: Annotated[str, Ref("enemy")] = about("Its file in content/enemies.")
    route_mode: Literal["once", "loop", "back_and_forth"] = about("How it walks its route.", default="back_and_forth")
    faces_left: bool = about("Whether it starts facing left.", default=False)
    wave: Annotated[int, Limits(0, 100, usual=5)] = about(
        "It comes with this wave of the nearest encounter. With 0 it is there from the start.", default=0
    )

    def hooks(self) -> list[str]:
        return ["foe", "is_present"] if self.wave or self.when else ["foe"]

    def is_present(self, obj: LevelObject, tick: TickContext) -> bool:
        return not self.wave or has_wave_come(obj, tick)

    def foe(self) -> tuple[str, int]:
        return self.kind, -1 if self.faces_left else 1


@table
class BossSpawn(ObjectProps):
    """A boss starts here, until it is beaten. A level may have several."""

    tiled_colour = "#c8402f"
    needs_open_space = True

    type: Literal["boss"] = "boss"
    kind: Annotated[str, Ref("boss")] = about("Its folder in content/bosses.")
