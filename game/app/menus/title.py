"""The title screen."""

from collections.abc import Callable
from functools import partial

from game.app.menus.actions import MenuAction
from game.app.menus.credits import CreditsPage
from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.renderer import MenuRenderer
from game.app.menus.row import MenuRow
from game.app.menus.save_slots import SaveSlotsPage, SlotList
from game.app.notices import Notices
from game.schema.story import Story
from game.session.game import Game
from game.session.saves import SaveSlot
from game.view.sprite_batch import DANGER, INK


class TitlePage(MenuPage):
    def __init__(
        self,
        menus: MenuStack,
        game: Game,
        notices: Notices,
        start_game: Callable[[SaveSlot], None],
        open_settings: Callable[[], None],
        quit_game: Callable[[], None],
    ) -> None:
        super().__init__(menus)
        self._game = game
        self._notices = notices
        self._start_game = start_game
        self._open_settings = open_settings
        self._quit_game = quit_game
        self._slots = SlotList(game)

    def rows(self) -> list[MenuRow]:
        rows = []
        if latest := self._slots.latest:
            rows.append(MenuRow("Continue", partial(self._start_game, latest), help=self._slots.describe(latest)))
        return [
            *rows,
            MenuRow("New game", self._new_game),
            MenuRow("Saved games", self._open_slots),
            MenuRow("Settings", self._open_settings),
            MenuRow("Credits", lambda: self.menus.push(CreditsPage(self.menus, self._game))),
            MenuRow("Quit", self._quit_game),
        ]

    def _new_game(self) -> None:
        if slot := self._slots.first_empty():
            self._start_game(slot)
        else:
            self._notices.post("Every slot is in use. Erase one to begin a new game in it.")
            self._open_slots()

    def _open_slots(self) -> None:
        self._slots.refresh()
        self.menus.push(SaveSlotsPage(self.menus, self._slots, self._notices, self._start_game, self._select_first_row))

    def _select_first_row(self) -> None:
        self.selected = 0

    def hints(self) -> dict[MenuAction, str]:
        return {"confirm": "Choose"}

    def back(self) -> None:
        """The title cannot be closed, so this selects Quit."""
        self.selected = len(self.rows()) - 1

    def draw(self, renderer: MenuRenderer) -> None:
        screen = renderer.screen
        content = self._game.next_content
        story = content.one("story", Story)
        x, top = renderer.centre_x, screen.height / 2 + 360
        renderer.glow(top - 490, 420, 330)
        renderer.glow(top - 190, 620, 190)
        renderer.form_icons(content.forms.values(), top - 78, self.seconds_open)
        size = min(112, int(112 * 900 / max(1.0, screen.measure(story.title, 112))))
        screen.text(story.title, x, top - 190, size, INK, "centre")
        screen.bar((x - 230, top - 262, x + 230, top - 250), self.seconds_open / 0.5, DANGER)
        screen.text(story.motto, x, top - 288, 20, INK, "centre")
        renderer.rows(self.rows(), self.selected, top - 340, half_width=130, row_height=44)
        renderer.footer(self.hints())
