"""What is wrong with the files. While there are errors, the game goes on with the last good content."""

from imgui_bundle import imgui

from editor.overlay.bench import Panel


class Problems(Panel):
    title, side = "Problems", "bottom"

    def draw(self) -> None:
        for line in [str(problem) for problem in self.bench.workspace.problems] or ["No problems."]:
            imgui.text_wrapped(line)


PANEL = Problems
