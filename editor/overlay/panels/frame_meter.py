"""The Frame meter panel: a cell for each tick of the player and their opponent, with the input under it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from imgui_bundle import imgui

from editor.analysis.meter import FrameMeter, MeterCell, MeterPhase
from editor.analysis.refusals import format_ticks
from editor.documents.messages import joined, message, translated
from editor.overlay import theme
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.widgets import em, flow_layout, shortened, wrapped_text
from game.language import N_, _
from game.session.game import Game
from game.sim.events import Event
from game.sim.intent import Intent

T = TypeVar("T")
PHASE_COLOURS: dict[str, imgui.ImVec4] = {
    N_("start-up"): theme.GREEN,
    N_("active"): theme.RED,
    N_("recovery"): theme.BLUE,
    N_("invincible"): theme.TEXT,
    N_("parry"): theme.VIOLET,
    N_("vulnerable"): theme.AMBER,
    N_("stunned"): theme.rgb("#c98a6b"),
    N_("free"): theme.BUTTON,
}


@dataclass
class FrameMeterPanel(Panel):
    title = N_("Frame meter")
    side = "bottom"

    game: Game
    selection: Selection

    def __post_init__(self) -> None:
        self.meter = FrameMeter()

    def reset_history(self) -> None:
        self.meter = FrameMeter()

    def after_tick(self, events: list[Event]) -> None:
        self.meter.record(self.game.context(), self.game.last_intent, self.selection.actor_id)

    def draw(self) -> None:
        draw_list = imgui.get_window_draw_list()
        self._draw_advantage()
        corner = imgui.get_cursor_screen_pos()
        free_width = imgui.get_content_region_avail().x
        left = corner.x + em(4.5)
        width = round(em(0.33))
        height = round(min(em(2.5), max(em(1.25), (imgui.get_content_region_avail().y - em(4.6)) / 2)))
        inset = (height - em()) / 2
        count = max(1, int((free_width - em(4.5)) / width))
        cells = list(self.meter.cells)[-count:]
        rows: list[tuple[str, list[MeterPhase]]] = [
            (_("Player"), [cell.player.phase for cell in cells]),
            (
                shortened(self.meter.opponent.replace("_", " "), em(4.3)),
                [cell.foe.phase if cell.foe else "free" for cell in cells],
            ),
        ]
        for row, (name, phases) in enumerate(rows):
            top = corner.y + row * (height + 3)
            draw_list.add_text((corner.x, top + inset), theme.packed(theme.TEXT), name or _("No foe"))
            draw_list.add_rect_filled((left, top), (left + count * width, top + height), theme.packed(theme.FRAME))
            for phase, start, end in _equal_runs(phases):
                colour = theme.packed(PHASE_COLOURS[phase])
                draw_list.add_rect_filled((left + start * width, top), (left + end * width, top + height), colour)
        bottom = corner.y + 2 * height + 3
        shade = theme.packed(theme.PANEL, 0.45)
        for x in range(int(left), int(left + count * width), width):
            draw_list.add_rect_filled((x, corner.y), (x + 1, bottom), shade)
        for frozen, start, end in _equal_runs([cell.frozen for cell in cells]):
            if frozen:
                draw_list.add_rect_filled((left + start * width, corner.y), (left + end * width, bottom), shade)
        for row, (_name, phases) in enumerate(rows):
            for phase, start, end in _equal_runs(phases):
                length = str(sum(not cell.frozen for cell in cells[start:end]))
                if phase != "free" and (size := imgui.calc_text_size(length).x) < (end - start) * width:
                    position = left + end * width - size - 1, corner.y + row * (height + 3) + inset
                    draw_list.add_rect_filled(
                        position, (position[0] + size, position[1] + em()), theme.packed(PHASE_COLOURS[phase])
                    )
                    draw_list.add_text(position, theme.packed(theme.BACKGROUND), length)
        self._draw_input(cells, corner.x, left, bottom + 3, width)
        imgui.dummy((free_width, 2 * height + em(2.8)))
        if imgui.is_item_hovered() and 0 <= (index := int((imgui.get_io().mouse_pos.x - left) // width)) < len(cells):
            cell = cells[index]
            facts = (
                _(cell.player.phase),
                _("hit-stop") * cell.frozen,
                self._buttons_text(cell.intent),
                _stick_text(cell.intent),
            )
            imgui.set_tooltip(translated(message(N_("Tick {tick}: {facts}"), tick=cell.tick, facts=joined(facts))))
        for name in flow_layout(it for it in list(PHASE_COLOURS)[:-1] if it not in self.game.content.lacking_states):
            imgui.text_colored(PHASE_COLOURS[name], _(name))

    def _draw_advantage(self) -> None:
        advantage = self.meter.advantage
        if advantage is None:
            wrapped_text(_("Trade blows to see who can act first. Dimmed cells are hit-stop."))
        elif advantage == 0:
            wrapped_text(_("Even: both can act on the same tick."), theme.TEXT)
        else:
            player, foe = N_("The player can act first, by {ticks}."), N_("The foe can act first, by {ticks}.")
            words = message(player if advantage > 0 else foe, ticks=format_ticks(abs(advantage)))
            wrapped_text(f"{advantage:+}  {translated(words)}", theme.GREEN if advantage > 0 else theme.RED)

    def _buttons_text(self, intent: Intent) -> str:
        down = intent.held | intent.pressed
        bits = self.game.next_content.registry.button_bits
        return "+".join(name for name, bit in bits.items() if down & bit) if down else ""

    def _draw_input(self, cells: list[MeterCell], margin: float, left: float, top: float, width: float) -> None:
        draw_list = imgui.get_window_draw_list()
        for row, (name, read) in enumerate(((_("Buttons"), self._buttons_text), (_("Stick"), _stick_text))):
            y = top + row * em(1.25)
            label_end = 0.0
            draw_list.add_text((margin, y), theme.packed(theme.DIM), name)
            for text, start, end in _equal_runs([read(cell.intent) for cell in cells]):
                if text:
                    x = left + start * width
                    draw_list.add_rect_filled(
                        (x, y), (left + end * width - 1, y + em(1.1)), theme.packed(theme.SELECTED), 2
                    )
                    if x >= label_end:
                        draw_list.add_text((x + 2, y), theme.packed(theme.TEXT), text)
                        label_end = x + imgui.calc_text_size(text).x


def _equal_runs(values: Sequence[T]) -> Iterator[tuple[T, int, int]]:
    """Each run of equal values, with the index where it starts and the index after its end."""
    start = 0
    for value, group in groupby(values):
        yield value, start, (start := start + len(list(group)))


def _stick_text(intent: Intent) -> str:
    return "←" * (intent.x < 0) + "→" * (intent.x > 0) + "↑" * (intent.y > 0) + "↓" * (intent.y < 0)


PANEL = FrameMeterPanel
