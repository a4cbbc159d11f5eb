"""Where the game begins and ends, and the lines that it tells on the way."""

from dataclasses import replace
from typing import Annotated

from game.schema.actions import ActionCall, Actions
from game.schema.declare import DT, Id, Limits, Ref, ShownText, about, table
from game.schema.player import Ability


@table
class Story:
    abilities: tuple[Ability, ...] = about("The order in which they are found, for `trisoul reach`.", default=())
    start: Annotated[str, Ref("level")] = about("The level that a new game opens in.")
    ending: Annotated[str, Ref("level")] = about("Entering this level rolls the credits.")
    title: ShownText = about("The game's name on the title screen.", default="Trisoul")
    motto: ShownText = about("The line under that.", default="")
    credits: tuple[ShownText, ...] = about(
        "The lines of the credits. One that ends in a colon is a heading.", default=()
    )
    saves: Id = about("The folder of its saves. Give each game its own, and never change it.", default="trisoul")
    program: Id = about("The name of a build, and of its user's folder. Keep it once shipped.", default="trisoul")


@table
class Cutscene:
    """It holds the game still until it ends or is skipped."""

    text: ShownText = about("Words that show throughout.", default="")
    duration: Annotated[float, Limits(0, 60, "s", usual=10)] = about("The least that it lasts.", default=0.0)
    actions: Actions = about("What happens, one action after another.", default=())

    def timed_actions(self) -> tuple[list[ActionCall], float]:
        """Its actions, each with its delay from the cutscene's start, and how long the whole lasts."""
        timed = []
        start = end = 0.0
        for call in self.actions:
            start = start if call.together else end
            timed.append(replace(call, delay=start + call.delay))
            end = max(end, start + call.delay + call.duration)
        return timed, max(self.duration, end + 3 * DT * bool(timed), DT)


FILES = {"story": Story, "cutscenes": dict[Id, Cutscene]}
