"""Draws a conversation: the speaker, the line, and the choices with their prices."""

from game.schema.dialogue import DialogueChoice
from game.schema.level import Point
from game.sim import dialogue
from game.sim.context import TickContext
from game.sim.physics.shapes import Rect
from game.view.screen import ScreenCanvas, wrapped
from game.view.sprite_batch import ASH, GOLD, INK, PAPER

TEXT_SIZE = 22
LINE_HEIGHT = 30
MAX_WIDTH = 860
MARGIN = 28
MAX_CHOICES_SHOWN = 7  # A longer list scrolls.


class DialogueBox:
    def __init__(self, screen: ScreenCanvas) -> None:
        self._screen = screen
        self.choice_rects: dict[int, Rect] = {}  # By the index of each choice that shows, in the screen's units.
        self.pointer: Point | None = None  # Where the mouse is.

    def choice_at(self, x: float, y: float) -> int | None:
        inside = (index for index, (a, b, c, d) in self.choice_rects.items() if a <= x <= c and b <= y <= d)
        return next(inside, None)

    def add(self, tick: TickContext) -> None:
        self.choice_rects = {}
        if (found := dialogue.current(tick)) is None:
            return
        (talk, script, node), screen = found, self._screen
        half_width = min(MAX_WIDTH, screen.width - 60) / 2
        left, right = screen.width / 2 - half_width + MARGIN, screen.width / 2 + half_width - MARGIN
        choices = dialogue.offered_choices(tick)
        selected = min(talk.selected, len(choices) - 1)
        first = max(0, min(selected - MAX_CHOICES_SHOWN // 2, len(choices) - MAX_CHOICES_SHOWN))
        shown = list(enumerate(choices))[first : first + MAX_CHOICES_SHOWN]
        lines = wrapped(node.lines[min(talk.line, len(node.lines) - 1)], TEXT_SIZE, right - left) if node.lines else []
        y = 24 + LINE_HEIGHT * (len(lines) + len(shown) + 2) + 14
        screen.panel((left - MARGIN, 24, right + MARGIN, y + LINE_HEIGHT / 2 + 8), INK, 0.93)
        screen.text(script.speaker if node.speaker is None else node.speaker, left, y - 4, 18, GOLD)
        for line in lines:
            screen.text(line, left, y := y - LINE_HEIGHT, TEXT_SIZE)
        y -= 8
        for index, choice in shown:
            y -= LINE_HEIGHT
            self.choice_rects[index] = left, y - LINE_HEIGHT / 2, right, y + LINE_HEIGHT / 2
            self._add_choice(tick, choice, index, index == selected)
        item = tick.content.items.get(choices[selected].item or "") if choices else None
        screen.text(item.text if item else "", left, 46, 15, ASH)
        more = "More below.  " * (first + len(shown) < len(choices))
        screen.text(
            f"{more}{{interact}} {'Choose' if choices else 'Next'}   {{parry}} Leave", right, 46, 14, align="right"
        )

    def _add_choice(self, tick: TickContext, choice: DialogueChoice, index: int, is_selected: bool) -> None:
        screen = self._screen
        left, bottom, right, top = rect = self.choice_rects[index]
        y, alpha = (bottom + top) / 2, 1.0 if dialogue.can_afford(tick, choice) else 0.45
        if is_selected or (self.pointer and self.choice_at(*self.pointer) == index):
            screen.sprites.add_stretched(screen.textures.fill, rect, PAPER, 0.18 if is_selected else 0.08)
        item = tick.content.items.get(choice.item or "")
        screen.text(
            choice.text or (item.name if item else ""), left + 14, y, 19, GOLD if is_selected else PAPER, alpha=alpha
        )
        if choice.price:
            screen.text(str(choice.price), right - 12, y, 19, PAPER, "right", alpha)
            screen.sprites.add(
                screen.textures["things/coin"], right - 28 - screen.measure(str(choice.price), 19), y, 0, 40, 40
            )
