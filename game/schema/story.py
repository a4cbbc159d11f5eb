"""Where the game begins and ends, and the lines that it tells on the way."""

from typing import Annotated

from game.schema.declare import Id, Limits, Ref, about, table
from game.schema.player import Ability


@table
class Story:
    abilities: tuple[Ability, ...] = about("The order in which they are found, for `trisoul reach`.", default=())
    start: Annotated[str, Ref("level")] = about("The level that a new game opens in.")
    ending: Annotated[str, Ref("level")] = about("Entering this level rolls the credits.")
    title: str = about("The game's name on the title screen.", default="Trisoul")
    motto: str = about("The line under that.", default="")
    credits: tuple[str, ...] = about("The lines of the credits. One that ends in a colon is a heading.", default=())
    saves: Id = about("The folder of its saves. Give each game its own, and never change it.", default="trisoul")


@table
class Cutscene:
    text: str = about("The words.")
    duration: Annotated[float, Limits(0.1, 60, "s", usual=10)] = about("How long they hold the game, unless skipped.")


FILES = {"story": Story, "cutscenes": dict[Id, Cutscene]}
