"""The level objects that tell the player something: signs and cutscenes."""

from typing import Annotated, Literal

from game.schema import content_keys as keys
from game.schema.declare import Ref, about, table
from game.schema.level import LevelObject
from game.sim import actions
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.interaction import is_near
from game.sim.objects.progression import is_taken
from game.sim.state.attacks import DamageSource
from game.sim.state.player import progress_id


@table
class Sign(ObjectProps):
    """Words that show while the player is near."""

    type: Literal["sign"] = "sign"
    text: str = about("The words. A button's name in braces shows what it is bound to.")


@table
class CutsceneTrigger(ObjectProps):
    """Walking into it plays a cutscene, once."""

    type: Literal["cutscene"] = "cutscene"
    scene: Annotated[str, Ref("cutscene")] = about("Its entry in content/cutscenes.toml.")

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        if is_near(tick, obj, 0.0) and not is_taken(tick, obj):
            tick.progress.taken.append(progress_id(tick.world.level, obj.id))
            actions.schedule(tick, keys.cutscene(self.scene), DamageSource(tick.player.id, self.scene))
