"""The base class of menu pages, the stack of open pages, and the page that asks for confirmation."""

from collections.abc import Callable

from game.app.input_state import Device
from game.app.menus.actions import MenuAction
from game.app.menus.renderer import MenuRenderer
from game.app.menus.row import MenuRow
from game.language import _

FADE_IN_SECONDS = 0.12


class MenuStack:
    """The open pages. Only the top one is drawn and gets input. While any is open, the game is suspended."""

    def __init__(self) -> None:
        self.pages: list[MenuPage] = []
        self.on_page_change: Callable[[], None] = lambda: None  # Called after each push and pop.

    @property
    def top(self) -> "MenuPage | None":
        return self.pages[-1] if self.pages else None

    def push(self, page: "MenuPage") -> None:
        page.fades_in = not self.pages
        self.pages.append(page)
        self.on_page_change()

    def pop(self) -> None:
        self.pages.pop()
        self.on_page_change()

    def clear(self) -> None:
        self.pages = []


class MenuPage:
    """A column of rows. `rows` builds them on every call, so they never show a stale value."""

    has_values = False  # Whether its rows show a value beside the label, which makes the page wider.
    input_delay = 0.0  # Seconds for which it ignores actions, if it may open while the player is mashing buttons.

    def __init__(self, menus: MenuStack) -> None:
        self.menus = menus
        self.selected = 0  # The index of a row.
        self.seconds_open = 0.0
        self.fades_in = False  # True if it opened over the game, and not over another page.

    def title(self) -> str:
        return ""

    def rows(self) -> list[MenuRow]:
        return []

    def hints(self) -> dict[MenuAction, str]:
        """What the footer says that each action does."""
        return {"confirm": _("Choose"), "back": _("Back")}

    def update(self, seconds: float) -> None:
        self.seconds_open += seconds

    def capture_press(self, device: Device, name: str) -> bool:
        """Gets each press before it becomes an action. Returns True to consume it."""
        return False

    def handle_action(self, action: MenuAction) -> None:
        rows = self.rows()
        self.selected = min(self.selected, max(0, len(rows) - 1))
        row = rows[self.selected] if rows else MenuRow("")
        if action in ("back", "pause"):
            self.back()
        elif action in ("up", "down") and rows:
            self.selected = (self.selected + (1 if action == "down" else -1)) % len(rows)
        elif action in ("left", "right") and row.on_adjust:
            row.on_adjust(1 if action == "right" else -1)
        elif action == "confirm" and row.on_confirm:
            row.on_confirm()

    def back(self) -> None:
        self.menus.pop()

    def draw(self, renderer: MenuRenderer) -> None:
        rows = self.rows()
        half_width = 380 if self.has_values else 230
        style = renderer.screen.style.menus
        row_height = min(style.row_height, 480 / max(1, len(rows)))
        top = renderer.screen.height / 2 + row_height * len(rows) / 2 - 4
        fade = min(1.0, self.seconds_open / FADE_IN_SECONDS) if self.fades_in else 1.0
        renderer.place_page(half_width + 70)
        renderer.fill_screen(renderer.screen.colours.ink, style.dimming * fade)
        renderer.paper_panel(half_width + 70)
        renderer.heading(self.title(), top + 56)
        renderer.rows(rows, self.selected, top, half_width, row_height, has_values=self.has_values)
        renderer.footer(self.hints())


class ConfirmPage(MenuPage):
    """A question with two answers. It opens with the one that cancels selected."""

    def __init__(self, menus: MenuStack, title: str, cancel_label: str, confirm: MenuRow) -> None:
        super().__init__(menus)
        self._title = title
        self._cancel_label = cancel_label
        self._confirm = confirm

    def title(self) -> str:
        return self._title

    def rows(self) -> list[MenuRow]:
        return [
            MenuRow(self._cancel_label, self.back, help=self._confirm.help),
            MenuRow(self._confirm.label, self._accept, help=self._confirm.help),
        ]

    def _accept(self) -> None:
        self.back()
        if self._confirm.on_confirm:
            self._confirm.on_confirm()
