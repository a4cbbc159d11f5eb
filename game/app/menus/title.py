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
from game.language import _, project_text
from game.schema.story import Story
from game.session.game import Game
from game.session.saves import SaveSlot
from game.view.sprite_batch import NO_TINT, rect_around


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
            rows.append(MenuRow(_("Continue"), partial(self._start_game, latest), help=self._slots.describe(latest)))
        return [
            *rows,
            MenuRow(_("New game"), self._new_game),
            MenuRow(_("Saved games"), self._open_slots),
            MenuRow(_("Settings"), self._open_settings),
            MenuRow(_("Credits"), lambda: self.menus.push(CreditsPage(self.menus, self._game))),
            MenuRow(_("Quit"), self._quit_game),
        ]

    def _new_game(self) -> None:
        if slot := self._slots.first_empty():
            self._start_game(slot)
        else:
            self._notices.post(_("Every slot is in use. Erase one to begin a new game in it."))
            self._open_slots()

    def _open_slots(self) -> None:
        self._slots.refresh()
        self.menus.push(SaveSlotsPage(self.menus, self._slots, self._notices, self._start_game, self._select_first_row))

    def _select_first_row(self) -> None:
        self.selected = 0

    def hints(self) -> dict[MenuAction, str]:
        return {"confirm": _("Choose")}

    def back(self) -> None:
        """The title cannot be closed, so this selects Quit."""
        self.selected = len(self.rows()) - 1

    def draw(self, renderer: MenuRenderer) -> None:
        screen = renderer.screen
        content = self._game.next_content
        story = content.one("story", Story)
        style = screen.style.menus
        renderer.place_page(260)
        x, top = renderer.centre_x, screen.height / 2 + 360
        renderer.glow(top - 490, 420, 330)
        renderer.glow(top - 190, 620, 190)
        renderer.form_icons(content.forms.values(), top - 78, self.seconds_open)
        room = min(900, 2 * min(x, screen.width - x) - 40)
        if style.logo:
            logo = screen.textures[style.logo]
            scale = min(style.title_size / logo.height, room / logo.width) / 2
            screen.sprites.add_stretched(
                logo, rect_around(x, top - 190, logo.width * scale, logo.height * scale), NO_TINT
            )
        else:
            title = project_text(story.title)
            screen.text(
                title, x, top - 190, screen.size_to_fit(title, style.title_size, room), screen.colours.ink, "centre"
            )
        screen.bar((x - 230, top - 262, x + 230, top - 250), self.seconds_open / 0.5, screen.colours.danger)
        motto = project_text(story.motto)
        screen.text(motto, x, top - 288, screen.size_to_fit(motto, 20, room), screen.colours.ink, "centre")
        renderer.rows(self.rows(), self.selected, top - 340, half_width=130, row_height=min(48, style.row_height - 4))
        renderer.footer(self.hints())
