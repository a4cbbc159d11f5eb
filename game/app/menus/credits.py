"""The credits, which scroll up until their last line is at the middle of the screen."""

from game.app.menus.actions import MenuAction
from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.renderer import MenuRenderer
from game.schema.story import Story
from game.session.game import Game
from game.view.sprite_batch import DANGER, INK

SCROLL_SPEED = 60.0  # Screen units per second.


class CreditsPage(MenuPage):
    def __init__(self, menus: MenuStack, game: Game, result_lines: tuple[str, ...] = ()) -> None:
        """`result_lines` describe the game that has just been finished, and follow the credits."""
        super().__init__(menus)
        self._game = game
        self._lines = (*game.next_content.one("story", Story).credits, *result_lines)
        self.input_delay = 2.0 if result_lines else 0.0

    def handle_action(self, action: MenuAction) -> None:
        if action in ("confirm", "back", "pause"):
            self.back()

    def hints(self) -> dict[MenuAction, str]:
        return {"confirm": "Go on"}

    def draw(self, renderer: MenuRenderer) -> None:
        screen = renderer.screen
        content = self._game.next_content
        x = renderer.centre_x
        heights = [86 if line.endswith(":") else 38 for line in self._lines]  # A line with a colon is a heading.
        y = screen.height / 2 + min(self.seconds_open * SCROLL_SPEED, 60 + sum(heights))
        renderer.paper_panel(380)
        renderer.form_icons(content.forms.values(), y + 110, self.seconds_open)
        screen.text(content.one("story", Story).title, x, y, 72, INK, "centre")
        y -= 60
        for line, height in zip(self._lines, heights, strict=True):
            y -= height
            size, tint = (26, DANGER) if line.endswith(":") else (21, INK)
            screen.text(line.removesuffix(":"), x, y, size, tint, "centre", max(0.0, min(1.0, (y - 60) / 80)))
        renderer.footer(self.hints())
