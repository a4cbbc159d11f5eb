"""Fires the boss's skills."""

from imgui_bundle import imgui

from editor.overlay.bench import Panel
from editor.overlay.layout import flow
from game.sim.commands import Fire


class BossWindow(Panel):
    title, side = "Boss", "bottom"

    def draw(self) -> None:
        bout = self.bench.game.cast().bout
        if bout is None:
            imgui.text("There is no boss in this room.")
            return
        for name in flow(bout.kit.skills):
            if self.bench.button(name):
                self.bench.game.send(Fire(bout.full_id(name)))


PANEL = BossWindow
