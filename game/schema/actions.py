"""A call of an action. Skills, sequences, moves, enemy states, triggers, dialogue and cutscenes all list these."""

import re
import shlex
from typing import Annotated, Any

from game.schema.conditions import ConditionText, is_number
from game.schema.declare import Factor, Id, Limits, Seconds, ShownText, Syntax, about, table
from game.schema.registry import Registered

ActionsText = Annotated[str, Syntax("actions")]  # Calls as one text, for a property in Tiled.
NUMBER_SETTINGS = ("delay", "duration", "intensity", "amount")


@table
class ActionCall:
    """One action, with what it acts on and when."""

    id: Id | None = about("Its name in keys; its place in the list if left out.", default=None)
    action: Annotated[str, Registered("action")] = about("What happens.")
    target: str | None = about("What it acts on: a level object's name, a flag, an item and so on.", default=None)
    at: str | None = about("The name of the level object where it happens, or that it leads to.", default=None)
    amount: Annotated[float, Limits(-100_000, 100_000, usual=100)] = about("How much it gives or takes.", default=0.0)
    delay: Seconds = about("Time until it begins. A hazard shows a warning meanwhile.", default=0.0)
    duration: Seconds = about("How long it holds; 0 is for good.", default=0.0)
    intensity: Factor = about(
        "A hazard's damage, a shake's strength, darkness from 0 to 1, or times gravity.", default=1.0
    )
    reverts_on_phase_end: bool = about("Whether the end of a boss's phase undoes it.", default=False)
    text: ShownText = about("The line that it shows.", default="")
    together: bool = about("In a cutscene, whether it starts with the action before it, and not after.", default=False)


Actions = tuple[ActionCall, ...]


@table
class Trigger:
    """Actions that run each time that a condition becomes true."""

    id: Id = about("Its name in keys.")
    when: ConditionText = about("The condition.")
    actions: Actions = about("What then happens.")


def parse_actions(text: str) -> list[dict[str, Any]]:
    """The settings of each call in a text such as `set_flag alarm; shake_arena duration=0.5`. They are not validated.

    A call is an action, perhaps a target, and then settings as NAME=VALUE. A line break or `;` comes between calls.
    """
    lexer = shlex.shlex(text, posix=True, punctuation_chars=";\n")
    lexer.whitespace, lexer.commenters, lexer.quotes, lexer.whitespace_split = " \t\r", "", '"', True
    calls: list[dict[str, Any]] = [{}]
    for word in lexer:
        name, is_setting, value = word.partition("=")
        if re.fullmatch(r"[;\n]+", word):
            calls.append({})
        elif is_setting:
            calls[-1][name] = float(value) if name in NUMBER_SETTINGS and is_number(value) else value
        elif "target" not in calls[-1]:
            calls[-1]["target" if "action" in calls[-1] else "action"] = word
        else:
            remedy = 'Write a setting as in amount=5 or text="Who is there?", and put `;` between actions'
            raise ValueError(f"`{word}` is one word too many. {remedy}")
    return [call for call in calls if call]
