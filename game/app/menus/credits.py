"""The credits, which scroll up until their last line is at the middle of the screen."""

from game.app.menus.actions import MenuAction
from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.renderer import MenuRenderer
from game.language import _, project_text
from game.schema.story import Story
from game.session.game import Game

SCROLL_SPEED = 60.0  # Screen units per second.
COLONS = ":", "："


class CreditsPage(MenuPage):
    def __init__(self, menus: MenuStack, game: Game, result_lines: tuple[str, ...] = ()) -> None:
        """`result_lines` describe the game that has just been finished, and follow the credits."""
        super().__init__(menus)
        self._game = game
        self._result_lines = result_lines
        self.input_delay = 2.0 if result_lines else 0.0

    def handle_action(self, action: MenuAction) -> None:
        if action in ("confirm", "back", "pause"):
            self.back()

    def hints(self) -> dict[MenuAction, str]:
        return {"confirm": _("Go on")}

    def lines(self) -> list[tuple[str, bool]]:
        """Each line, and whether it is a heading. That is one whose source text ends in a colon."""
        credits = self._game.next_content.one("story", Story).credits
        lines = [(project_text(line), line.endswith(COLONS)) for line in credits]
        lines += [(line, False) for line in self._result_lines]
        return [
            (text.rstrip("".join(COLONS)).rstrip() if is_heading else text, is_heading) for text, is_heading in lines
        ]

    def draw(self, renderer: MenuRenderer) -> None:
        screen = renderer.screen
        content = self._game.next_content
        lines = self.lines()
        heights = [86 if is_heading else 38 for text, is_heading in lines]
        y = screen.height / 2 + min(self.seconds_open * SCROLL_SPEED, 60 + sum(heights))
        renderer.place_page(380)
        renderer.paper_panel(380)
        x = renderer.centre_x
        renderer.form_icons(content.forms.values(), y + 110, self.seconds_open)
        title = project_text(content.one("story", Story).title)
        screen.text(title, x, y, screen.size_to_fit(title, 72, 720), screen.colours.ink, "centre")
        y -= 60
        for (line, is_heading), height in zip(lines, heights, strict=True):
            y -= height
            size, tint = (26, screen.colours.danger) if is_heading else (21, screen.colours.ink)
            screen.text(
                line, x, y, screen.size_to_fit(line, size, 740), tint, "centre", max(0.0, min(1.0, (y - 60) / 80))
            )
        renderer.footer(self.hints())
