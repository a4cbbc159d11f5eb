"""The level objects that tell the player something: signs, cutscenes and people."""

from typing import Annotated, Literal

from game.schema.declare import Ref, ShownText, about, table
from game.schema.level import LevelObject
from game.sim import actions, dialogue
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.interaction import is_near
from game.sim.prompt import Prompt


@table
class Sign(ObjectProps):
    """Words that show while the player is near."""

    type: Literal["sign"] = "sign"
    text: ShownText = about("The words. A button's name in braces shows what it is bound to.")


@table
class CutsceneTrigger(ObjectProps):
    """Walking into it plays a cutscene, once."""

    type: Literal["cutscene"] = "cutscene"
    scene: Annotated[str, Ref("cutscene")] = about("Its entry in content/cutscenes.toml.")

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        if is_near(tick, obj, 0.0) and not tick.is_done(obj):
            tick.mark_done(obj)
            actions.play_cutscene(tick, self.scene)


@table
class Person(ObjectProps):
    """Someone to talk to or buy from."""

    tiled_colour = "#2f7fc1"

    type: Literal["npc"] = "npc"
    dialogue: Annotated[str, Ref("dialogue")] = about("Its file in content/dialogue.")
    rig: Annotated[str, Ref("rig")] = about("Its rig, which plays the clip `idle`.", default="player")

    def is_usable(self, obj: LevelObject, tick: TickContext) -> bool:
        return dialogue.first_node(tick, self.dialogue) is not None

    def prompt(self, obj: LevelObject, tick: TickContext) -> Prompt:
        return Prompt("{interact} Talk")

    def use(self, obj: LevelObject, tick: TickContext) -> None:
        dialogue.start(tick, self.dialogue)
