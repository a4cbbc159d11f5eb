"""Draws the parts that menu pages are made of. Each page does its own layout."""

import math
from collections.abc import Collection, Mapping, Sequence

from game.app.input_state import InputState
from game.app.menus.actions import MENU_BINDINGS, MenuAction
from game.app.menus.row import MenuRow
from game.schema.forms import Form
from game.sim.physics.shapes import Rect
from game.view.screen import ScreenCanvas, input_label
from game.view.sprite_batch import Tint, rect_around, tint_of


class MenuRenderer:
    def __init__(self, screen: ScreenCanvas, input_state: InputState) -> None:
        self.screen = screen
        self._input_state = input_state
        self.row_rects: list[Rect] = []  # Where the rows were last drawn, for the mouse.
        self.centre_x = screen.width / 2  # Of the page that is being drawn.
        self._half_width = self.centre_x

    def place_page(self, half_width: float) -> None:
        """Moves the page as far to one side as the style asks and the screen allows. Call it before drawing one."""
        room = max(0.0, self.screen.width / 2 - half_width)
        self.centre_x = self.screen.width / 2 + max(-room, min(room, self.screen.style.menus.x))
        self._half_width = half_width

    def fill_screen(self, tint: Tint, alpha: float) -> None:
        self.screen.sprites.add_stretched(
            self.screen.textures.fill, (0, 0, self.screen.width, self.screen.height), tint, alpha
        )

    def paper_panel(self, half_width: float) -> None:
        """A band of paper with inked edges, as tall as the screen."""
        screen = self.screen
        x = self.centre_x
        screen.sprites.add_stretched(
            screen.textures.fill, (x - half_width, 0, x + half_width, screen.height), self.screen.colours.paper
        )
        edge = screen.textures[screen.style.sprites.bar]
        for side in (-1, 1):
            screen.sprites.add(
                edge, x + side * half_width, screen.height / 2, 90 * side, 190, 60, self.screen.colours.ink
            )

    def glow(self, y: float, half_width: float, half_height: float) -> None:
        """A soft patch of paper colour, which keeps text readable over the scenery."""
        rect = rect_around(self.centre_x, y, half_width, half_height)
        self.screen.sprites.add_stretched(
            self.screen.textures["effects/glow"], rect, self.screen.colours.paper, 1, True
        )

    def form_icons(
        self, forms: Collection[Form], y: float, seconds: float, spacing: float = 1.0, alpha: float = 1.0
    ) -> None:
        """A row of the player's forms, which bob as `seconds` goes up."""
        sprites = self.screen.sprites
        library = self.screen.textures
        style = self.screen.style
        forms = [form for form in forms if form.icon and style.menus.shows_forms]
        for index, form in enumerate(forms):
            x = self.centre_x + (index - (len(forms) - 1) / 2) * 96 * spacing
            position = x, y + 4 * math.sin(seconds * 1.3 + index * 2.1)
            sprites.add(library[style.sprites.disc], *position, 0, 42, 42, self.screen.colours.paper, alpha)
            sprites.add(library[style.sprites.disc], *position, 0, 42, 42, tint_of(form.accent), 0.55 * alpha)
            sprites.add(library[style.sprites.circle], *position, index * 120, 42, 42, alpha=alpha)
            sprites.add(library[f"icons/{form.icon}"], *position, 0, 46, 46, alpha=alpha)

    def heading(self, text: str, y: float) -> None:
        x = self.centre_x
        size = self.screen.size_to_fit(text, 38, 2 * self._half_width - 80)
        half_width = self.screen.measure(text, size) / 2 + 30
        self.screen.text(text, x, y, size, self.screen.colours.ink, "centre")
        self.screen.bar((x - half_width, y - 35, x + half_width, y - 27), 1, self.screen.colours.danger)

    def rows(
        self,
        rows: Sequence[MenuRow],
        selected: int,
        top: float,
        half_width: float,
        row_height: float,
        is_on_ink: bool = False,
        has_values: bool = False,
    ) -> None:
        """Draws the rows from `top` down, and the help of the selected row under them."""
        screen = self.screen
        x = self.centre_x
        colour, selected_colour = (
            (self.screen.colours.paper, self.screen.colours.ink)
            if is_on_ink
            else (self.screen.colours.ink, self.screen.colours.paper)
        )
        size = max(min(25, int(row_height * 0.58) + 2), int(row_height * 0.52))
        selected = min(selected, len(rows) - 1)
        left, right = x - half_width, x + half_width
        self.row_rects = [(left, top - row_height * (n + 1), right, top - row_height * n) for n in range(len(rows))]
        for index, (row, rect) in enumerate(zip(rows, self.row_rects, strict=True)):
            y = (rect[1] + rect[3]) / 2
            tint = colour
            if index == selected:
                tint = selected_colour
                screen.panel(rect, colour, 0.95)
            if has_values:
                label_size = screen.size_to_fit(row.label, size, half_width)
                screen.text(row.label, left + 16, y, label_size, tint)
                room = 2 * half_width - 48 - screen.measure(row.label, label_size)
                value_size = screen.size_to_fit(row.value, min(size, 20), room)
                self._row_value(row, right - 16, y, value_size, tint, index == selected)
            else:
                screen.text(row.label, x, y, screen.size_to_fit(row.label, size, 2 * half_width), tint, "centre")
        y = top - row_height * len(rows) - 22
        help_colour = self.screen.colours.faint if is_on_ink else tint_of(screen.style.menus.help)
        help_colour = self.screen.colours.danger if rows[selected].is_warning else help_colour
        for line in screen.wrapped(rows[selected].help, 16, 740 if has_values else 500):
            screen.text(line, x, y, 16, help_colour, "centre")
            y -= 23

    def _row_value(self, row: MenuRow, right: float, y: float, size: float, tint: Tint, is_selected: bool) -> None:
        warning_colour = (
            tint_of(self.screen.style.menus.selected_warning) if is_selected else self.screen.colours.danger
        )
        self.screen.text(row.value, right, y, size, warning_colour if row.is_warning else tint, "right")
        if row.fraction is not None:
            slider = right - 320, y - 7, right - 70, y + 7
            self.screen.bar(slider, 1, tint, 0.2)
            self.screen.bar(slider, row.fraction, self.screen.colours.highlight if is_selected else tint)

    def footer(self, hints: Mapping[MenuAction, str]) -> None:
        """Shows each action's key or button, on the device in use, beside what it does."""
        screen = self.screen
        if not screen.style.menus.shows_hints:
            return
        device = self._input_state.device
        prompts = [
            (input_label(device, MENU_BINDINGS[device][action][0], screen.key_labels), text)
            for action, text in hints.items()
        ]
        widths = [(screen.measure(key, 13) + 16, screen.measure(text, 15) + 34 if text else 4) for key, text in prompts]
        total_width = sum(map(sum, widths)) - 26
        x = self.centre_x - total_width / 2
        screen.panel((x - 14, 10, x + total_width + 14, 46))
        for (key, text), (key_width, text_width) in zip(prompts, widths, strict=True):
            screen.sprites.add_stretched(
                screen.textures[screen.style.sprites.key],
                (x, 17, x + key_width, 39),
                self.screen.colours.paper,
                1,
                True,
            )
            screen.text(key, x + key_width / 2, 28, 13, self.screen.colours.ink, "centre")
            screen.text(text, x + key_width + 8, 28, 15)
            x += key_width + text_width

    def notices(self, notices: Sequence[tuple[str, float]]) -> None:
        """Draws each text at its alpha, from the top of the screen down."""
        y = self.screen.height - 10
        for text, alpha in notices:
            y -= len(self.screen.wrapped(text, 16, 640)) * 25 + 18
            self.screen.caption(text, self.screen.width / 2, y, 16, alpha, 640)
