"""The one Python class that programs may rely on."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from game.loading.plugins.errors import locating_plugin_errors
from game.loading.project import Project
from game.session import script, trace
from game.session.game import Game


class Session:
    """A game with no window. Bad content or a bad value raises a `ValueError` that says where and why."""

    def __init__(
        self,
        project: str | Path | None = None,
        *,
        level: str | None = None,
        seed: int = 0,
        presets: Sequence[str] = (),
        values: Mapping[str, Any] | None = None,
        plugins: bool = True,
    ) -> None:
        opened = Project(Path(project) if project else None, presets, values, plugins)
        level = level and opened.level_cache.include(level)
        with locating_plugin_errors():
            self._game = Game.new(opened.load(), level, seed)

    def step(self, *buttons: str, ticks: int = 1) -> list[dict[str, Any]]:
        """Holds the buttons, named as in input scripts, for some ticks. Returns their events."""
        if ticks < 0:
            raise ValueError(f"ticks is {ticks}, and cannot be negative. `restore` goes back.")
        held = script.hold(ticks, buttons, self._game.content.registry.button_bits)
        events = []
        intent = self._game.last_intent
        for _ in range(ticks):
            events += self._game.step(intent := held.after(intent))
        return [trace.plain(event) for event in events]

    @property
    def state(self) -> dict[str, Any]:
        """The latest row of the trace."""
        return trace.row(self._game)

    def snapshot(self) -> object:
        """A snapshot of the game, for `restore`. It is valid only within one run of a program."""
        return self._game.snapshot(), self._game.last_intent

    def restore(self, snapshot: Any) -> None:
        self._game.restore(*snapshot)
