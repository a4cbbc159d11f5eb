"""Finds a plug-in that does not play the same twice, by rolling a tick back and running it again."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from game.loading.plugins.errors import PluginError, plugin_of_frame
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.registry import PLUGINS_FOLDER
from game.session import snapshots
from game.sim.commands import Command
from game.sim.intent import Intent
from game.sim.step import step

ADVICE = "Keep all state in a Component, and take chance and time from `tick.random()` and `tick.clock`."


class PlayedTick(NamedTuple):
    """A tick as it was played, with the snapshots on both sides of it."""

    content: Content
    before: bytes
    intent: Intent
    commands: Sequence[Command]
    after: bytes


class PluginCall(NamedTuple):
    """A call of a plug-in's function, with what it returned and the state that it left."""

    file: str
    line: int
    function: str
    outcome: tuple[str, bytes]


def rollback_problem(played: PlayedTick) -> Problem | None:
    """Runs a tick again. If it ends otherwise, names the function and the first field that differed."""
    content = played.content
    state = snapshots.load(played.before, content)
    try:
        step(state, played.intent, content, played.commands)
        again = snapshots.canonical(state, content.registry)
    except Exception as error:
        context = "This fails when its tick is run a second time. "
        problem = PluginError.of(error, PLUGINS_FOLDER, context).problems[0]
        return Problem(f"{problem.message}. {ADVICE}", file=problem.file, line=problem.line)
    if again == played.after:
        return None
    first, second = (snapshots.named(snapshots.load(snapshot, content)) for snapshot in (played.after, again))
    path, was, now = next(snapshots.differences(first, second))
    difference = f"At tick {state.tick}, {path} was {repr(was)[:60]} and then {repr(now)[:60]}."
    if call := _suspect(played):
        message = f"{call.function} does not play the same twice. {difference} {ADVICE}"
        return Problem(message, file=call.file, line=call.line)
    return Problem(f"A plug-in does not play the same twice. {difference} {ADVICE}", file=PLUGINS_FOLDER)


def _suspect(played: PlayedTick) -> PluginCall | None:
    """The first call that two more runs of a tick disagree on, or else the first that uses a global variable."""
    (first, suspects), (second, _) = _calls(played), _calls(played)
    differing = (one for one, other in zip(first, second, strict=False) if one != other)
    return next(differing, None) or next(iter([*suspects, *first]), None)


def _calls(played: PlayedTick) -> tuple[list[PluginCall], list[PluginCall]]:
    """Every call of a plug-in in a tick, in the order that they end, and those that use a variable of their module."""
    state = snapshots.load(played.before, played.content)
    calls: list[PluginCall] = []
    suspects: list[PluginCall] = []

    def on_call_event(frame: FrameType, event: str, returned: Any) -> None:
        if event == "return" and (plugin := plugin_of_frame(frame)):
            code = frame.f_code
            shown = repr(returned) if isinstance(returned, int | float | str) else ""
            calls.append(PluginCall(plugin.file, code.co_firstlineno, code.co_qualname, (shown, snapshots.save(state))))
            used = (name for name in code.co_names if name in frame.f_globals and not name.isupper())
            if any(not callable(frame.f_globals[name]) for name in used):
                suspects.append(calls[-1])

    profiler = sys.getprofile()
    sys.setprofile(on_call_event)
    try:
        with suppress(Exception):  # The calls before it still count.
            step(state, played.intent, played.content, played.commands)
    finally:
        sys.setprofile(profiler)
    return calls, suspects
