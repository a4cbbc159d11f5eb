"""Draws a conversation: the speaker, the line, and the choices with their prices."""

from game.language import _, project_text
from game.schema.dialogue import DialogueChoice
from game.schema.level import Point
from game.sim import dialogue
from game.sim.context import TickContext
from game.sim.physics.shapes import Rect
from game.view.screen import ScreenCanvas

LINE_GAP = 8
CHOICE_HEIGHT = 30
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
        style = screen.style.dialogue
        half_width = min(style.width, screen.width - 60) / 2
        middle = max(half_width + 30, min(screen.width - half_width - 30, screen.width / 2 + style.x))
        left, right = middle - half_width + MARGIN, middle + half_width - MARGIN
        choices = dialogue.offered_choices(tick)
        selected = min(talk.selected, len(choices) - 1)
        first = max(0, min(selected - MAX_CHOICES_SHOWN // 2, len(choices) - MAX_CHOICES_SHOWN))
        shown = list(enumerate(choices))[first : first + MAX_CHOICES_SHOWN]
        said = project_text(node.lines[min(talk.line, len(node.lines) - 1)]) if node.lines else ""
        lines = screen.wrapped(said, style.text_size, right - left)
        line_height = style.text_size + LINE_GAP
        height = line_height * len(lines) + CHOICE_HEIGHT * len(shown) + 97
        bottom = max(0.0, min(style.y, screen.height - height))
        y = bottom + height - 23
        screen.panel((left - MARGIN, bottom, right + MARGIN, bottom + height), screen.colours.ink, 0.93)
        screen.text(
            project_text(script.speaker if node.speaker is None else node.speaker),
            left,
            y - 4,
            18,
            screen.colours.highlight,
        )
        for line in lines:
            screen.text(line, left, y := y - line_height, style.text_size)
        y -= 8
        for index, choice in shown:
            y -= CHOICE_HEIGHT
            self.choice_rects[index] = left, y - CHOICE_HEIGHT / 2, right, y + CHOICE_HEIGHT / 2
            self._add_choice(tick, choice, index, index == selected)
        hints = _("{interact} Choose   {parry} Leave") if choices else _("{interact} Next   {parry} Leave")
        if first + len(shown) < len(choices):
            hints = _("More below.  {interact} Choose   {parry} Leave")
        if "parry" in tick.content.lacking_states:
            hints = (
                hints.replace("{parry}", "{dash}")
                if "dash" in tick.content.used_buttons
                else hints.rpartition("{parry}")[0]
            )
        screen.text(hints, right, bottom + 22, 14, align="right")
        if item := tick.content.items.get(choices[selected].item or "") if choices else None:
            about = project_text(item.text)
            size = screen.size_to_fit(about, 15, right - left - screen.measure(hints, 14) - 12)
            screen.text(about, left, bottom + 22, size, screen.colours.faint)

    def _add_choice(self, tick: TickContext, choice: DialogueChoice, index: int, is_selected: bool) -> None:
        screen = self._screen
        left, bottom, right, top = rect = self.choice_rects[index]
        y, alpha = (bottom + top) / 2, 1.0 if dialogue.can_afford(tick, choice) else 0.45
        if is_selected or (self.pointer and self.choice_at(*self.pointer) == index):
            screen.sprites.add_stretched(
                screen.textures.fill, rect, screen.colours.paper, 0.18 if is_selected else 0.08
            )
        item = tick.content.items.get(choice.item or "")
        label = project_text(choice.text or (item.name if item else ""))
        size = screen.size_to_fit(label, 19, right - left - (110 if choice.price else 28))
        screen.text(
            label, left + 14, y, size, screen.colours.highlight if is_selected else screen.colours.paper, alpha=alpha
        )
        if choice.price:
            screen.text(str(choice.price), right - 12, y, 19, screen.colours.paper, "right", alpha)
            screen.sprites.add(
                screen.textures[screen.style.sprites.geo],
                right - 28 - screen.measure(str(choice.price), 19),
                y,
                0,
                40,
                40,
            )
