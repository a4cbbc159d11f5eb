"""Paints the menus in the game's ink."""

import math
from collections.abc import Sequence

from game.app.hands import Hands
from game.app.menus.page import Page, Row
from game.app.menus.steering import MOVES
from game.schema.content import Content
from game.schema.story import Story
from game.session.game import Game
from game.sim.physics.shapes import Rect
from game.view.screen import ScreenCanvas, input_label, wrapped
from game.view.sprite_batch import ASH, DANGER, GOLD, INK, PAPER, Tint, rect_around, tint_of

FADED = tint_of("#5c574e")
EMBER = tint_of("#ff9478")  # `DANGER`, where it lies on ink.
FADE_IN = 0.12  # Seconds.


class Brush:
    def __init__(self, screen: ScreenCanvas, game: Game, hands: Hands) -> None:
        self.screen, self._game, self._hands = screen, game, hands
        self.places: list[Rect] = []  # Of the rows last painted, for the mouse.

    @property
    def _content(self) -> Content:
        return self._game.next_content

    def sheet(self, page: Page) -> None:
        """The plain page: a column of rows on a swath of paper."""
        screen, rows, x = self.screen, page.rows(), self.screen.width / 2
        half, step = 380 if page.wide else 230, min(48, 480 / max(1, len(rows)))
        top = screen.height / 2 + step * len(rows) / 2 - 4
        self.veil(INK, 0.5 * (min(1.0, page.age / FADE_IN) if page.is_first else 1.0))
        self._scroll(x, half + 70)
        self.heading(page.title, top + 56)
        self._rows(page, rows, x, top, half, step, INK)
        self.footer(page)

    def title(self, page: Page) -> None:
        screen, story, x = self.screen, self._content.one("story", Story), self.screen.width / 2
        top, rows = screen.height / 2 + 360, page.rows()
        self._mist(x, top - 490, 420, 330)
        self._mist(x, top - 190, 620, 190)
        self._emblems(x, top - 78, page.age)
        size = min(112, int(112 * 900 / max(1.0, screen.measure(story.title, 112))))
        screen.text(story.title, x, top - 190, size, INK, "centre")
        screen.bar((x - 230, top - 262, x + 230, top - 250), page.age / 0.5, DANGER)
        screen.text(story.motto, x, top - 288, 20, INK, "centre")
        self._rows(page, rows, x, top - 340, 130, 44, INK)
        self.footer(page)

    def mourning(self, page: Page) -> None:
        screen, x, y = self.screen, self.screen.width / 2, self.screen.height / 2
        shown = min(1.0, page.age / page.deaf_for)
        self.veil(INK, 1.0)
        self._emblems(x, y + 190, page.age, apart=1.5 + 0.9 * (1 - math.exp(-page.age)), alpha=0.75)
        screen.text(page.title, x, y + 84, 52, PAPER, "centre", shown)
        screen.bar((x - 210, y + 34, x + 210, y + 44), shown, DANGER)
        if shown == 1:
            self._rows(page, page.rows(), x, y - 4, 190, 48, PAPER)
            self.footer(page)

    def credits(self, page: Page, lines: Sequence[str], risen: float) -> None:
        """They rise until the last is at the middle."""
        screen, x = self.screen, self.screen.width / 2
        steps = [86 if line.endswith(":") else 38 for line in lines]
        y = screen.height / 2 + min(risen, 60 + sum(steps))
        self._scroll(x, 380)
        self._emblems(x, y + 110, page.age)
        screen.text(self._content.one("story", Story).title, x, y, 72, INK, "centre")
        y -= 60
        for line, step in zip(lines, steps, strict=True):
            y -= step
            size, tint = (26, DANGER) if line.endswith(":") else (21, INK)
            screen.text(line.removesuffix(":"), x, y, size, tint, "centre", max(0.0, min(1.0, (y - 60) / 80)))
        self.footer(page)

    def notices(self, notices: Sequence[tuple[str, float]]) -> None:
        """Each with its strength, from the top down."""
        screen, y = self.screen, self.screen.height - 10
        for words, alpha in notices:
            y -= len(wrapped(words, 16, 640)) * 25 + 18
            screen.caption(words, screen.width / 2, y, 16, alpha, 640)

    def stamp(self, words: str, alpha: float) -> None:
        """A quiet word in the corner."""
        self.screen.caption(words, self.screen.width, 12, 14, alpha)

    def veil(self, tint: Tint, alpha: float) -> None:
        self.screen.sprites.add_stretched(
            self.screen.textures.fill, (0, 0, self.screen.width, self.screen.height), tint, alpha
        )

    def heading(self, words: str, y: float) -> None:
        screen, x = self.screen, self.screen.width / 2
        half = screen.measure(words, 38) / 2 + 30
        screen.text(words, x, y, 38, INK, "centre")
        screen.bar((x - half, y - 35, x + half, y - 27), 1, DANGER)

    def footer(self, page: Page) -> None:
        """What each key does here, on the device in use."""
        screen, device = self.screen, self._hands.device
        hints = [
            (input_label(device, MOVES[device][move][0], screen.key_labels), words)
            for move, words in page.hints().items()
        ]
        widths = [
            (screen.measure(key, 13) + 16, screen.measure(words, 15) + 34 if words else 4) for key, words in hints
        ]
        x = (screen.width - (total := sum(map(sum, widths)) - 26)) / 2
        screen.panel((x - 14, 10, x + total + 14, 46))
        for (key, words), (cap, rest) in zip(hints, widths, strict=True):
            screen.sprites.add_stretched(screen.textures["hud/key"], (x, 17, x + cap, 39), PAPER, 1, True)
            screen.text(key, x + cap / 2, 28, 13, INK, "centre")
            screen.text(words, x + cap + 8, 28, 15)
            x += cap + rest

    def _scroll(self, x: float, half: float) -> None:
        """A hanging scroll, from the top of the picture to its foot."""
        screen, fill = self.screen, self.screen.textures.fill
        screen.sprites.add_stretched(fill, (x - half, 0, x + half, screen.height), PAPER)
        for side in (-1, 1):
            screen.sprites.add(screen.textures["hud/bar"], x + side * half, screen.height / 2, 90 * side, 190, 60, INK)

    def _mist(self, x: float, y: float, half_width: float, half_height: float) -> None:
        self.screen.sprites.add_stretched(
            self.screen.textures["effects/glow"], rect_around(x, y, half_width, half_height), PAPER, 1, True
        )

    def _emblems(self, x: float, y: float, age: float, apart: float = 1.0, alpha: float = 1.0) -> None:
        sprites, library, forms = self.screen.sprites, self.screen.textures, self._content.forms.values()
        for index, form in enumerate(forms):
            place = x + (index - (len(forms) - 1) / 2) * 96 * apart, y + 4 * math.sin(age * 1.3 + index * 2.1)
            sprites.add(library["hud/disc"], *place, 0, 42, 42, PAPER, alpha)
            sprites.add(library["hud/disc"], *place, 0, 42, 42, tint_of(form.accent), 0.55 * alpha)
            sprites.add(library["hud/circle"], *place, index * 120, 42, 42, alpha=alpha)
            sprites.add(library[f"icons/{form.icon}"], *place, 0, 46, 46, alpha=alpha)

    def _rows(self, page: Page, rows: list[Row], x: float, top: float, half: float, step: float, ink: Tint) -> None:
        screen, size, at = self.screen, min(25, int(step * 0.58) + 2), min(page.at, len(rows) - 1)
        self.places = [(x - half, top - step * (n + 1), x + half, top - step * n) for n in range(len(rows))]
        for index, (row, (left, bottom, right, upper)) in enumerate(zip(rows, self.places, strict=True)):
            y, picked = (bottom + upper) / 2, index == at
            tint = (PAPER if ink == INK else INK) if picked else ink
            if picked:
                screen.panel((left, bottom, right, upper), ink, 0.95)
            if page.wide:
                screen.text(row.label, left + 16, y, size, tint)
                self._value(row, right - 16, y, min(size, 20), tint, picked)
            else:
                screen.text(row.label, x, y, size, tint, "centre")
        y = top - step * len(rows) - 22
        for line in wrapped(rows[at].help, 16, 740 if page.wide else 500):
            screen.text(line, x, y, 16, DANGER if rows[at].alarming else FADED if ink == INK else ASH, "centre")
            y -= 23

    def _value(self, row: Row, right: float, y: float, size: int, tint: Tint, picked: bool) -> None:
        screen = self.screen
        screen.text(row.value, right, y, size, (EMBER if picked else DANGER) if row.alarming else tint, "right")
        if row.share is not None:
            bar = right - 320, y - 7, right - 70, y + 7
            screen.bar(bar, 1, tint, 0.2)
            screen.bar(bar, row.share, GOLD if picked else tint)
