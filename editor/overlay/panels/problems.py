"""What is wrong with the files. While there are errors, the game goes on with the last good content."""

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.bench import Panel
from editor.overlay.opening import open_at
from editor.overlay.widgets import line_to_click, wrapped
from game.loading.problems import errors_in

MOST_LISTED = 100


class Problems(Panel):
    title, side = "Problems", "bottom"

    def draw(self) -> None:
        bench, problems = self.bench, self.bench.problems()
        if not problems:
            wrapped("No problems.")
        elif errors_in(problems):
            wrapped("The game goes on with the last good content.")
        for index, problem in enumerate(problems[:MOST_LISTED]):
            if problem.file:
                place = f"{problem.file}:{problem.line}" if problem.line else problem.file
                if line_to_click(bench, f"problem {index} file", place, theme.ACCENT):
                    open_at(bench.workspace, problem.file, problem.line or 1)
                imgui.set_item_tooltip("Open it in your text editor.")
            colour = theme.RED if problem.severity == "error" else theme.AMBER
            if line_to_click(bench, f"problem {index}", problem.message, colour) and problem.key:
                bench.point_to(problem.key)
            imgui.separator()


PANEL = Problems
