"""The input widget for each type of single value: number, flag, text, colour, choice and reference."""

from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui
from msgspec.structs import replace

from editor.analysis.refusals import format_ticks
from editor.documents.art_choices import art_choices
from editor.documents.defaults import choices_for, starting_value
from editor.documents.messages import translated
from editor.documents.toml_writer import to_toml
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.widgets import Widgets, em, imgui_label, text_width
from game.language import N_, _
from game.loading.files import parse_value
from game.schema.declare import ticks
from game.schema.flag_usages import FLAG
from game.schema.settings import Setting

UNITS = (  # For extraction. A unit is translated where it is shown.
    N_("s"),
    N_("tiles"),
    N_("tiles/s"),
    N_("tiles/s²"),
    N_("frames"),
    N_("frames/s"),
    N_("points"),
    N_("points/s"),
    N_("°/s"),
)
UNROUNDED = imgui.SliderFlags_.no_round_to_format.value


@dataclass
class FieldEditor:
    workspace: Workspace
    ui: Widgets

    def draw(self, setting: Setting, name: str) -> None:
        """Draws the setting's widget under this name, and sends any change to the workspace as an edit."""
        value_type = setting.type
        content = self.workspace.edited_content
        value: Any = None
        if value_type.reference == FLAG:  # Any name makes a flag.
            value = _text_input(setting) or None
            self.ui.record(name)
        elif value_type.kind in ("choice", "reference"):
            value = self.ui.combo(
                f"##{name}", setting.value or _("none"), choices_for(value_type, content, setting.file), may_wrap=False
            )
        elif value_type.kind == "text" and (names := art_choices(self.workspace, setting.key)):
            value = self.ui.combo(f"##{name}", setting.value or _("none"), names, may_wrap=False)
        else:
            if value_type.kind == "any":
                value = _any_input(setting)
            elif setting.value is not None:
                value = INPUTS_BY_SORT[value_type.kind](setting)
            elif value_type.kind == "text":
                value = _text_input(setting) or None
            elif imgui.button(imgui_label(N_("Add"))):
                value = starting_value(setting, content)
            self.ui.record(name)
        if value is not None and value != setting.value:
            self.workspace.edit(setting.key, value)


def slider(label: str, value: float, low: float, high: float, unit: str) -> float | None:
    """Returns the new value, if it changed. A drag gives round numbers; Ctrl+click types any, even past the ends."""
    number, room = f"%.{4 if unit == 's' else 6}g", imgui.calc_item_width()
    units = [f"{_(unit)} · {translated(format_ticks(ticks(value)))}", _(unit)] if unit == "s" else [_(unit)]
    words = next((words for words in units if text_width(f"{number % value} {words}") < room), "")
    text_format = f"{number} {words.replace('%', '%%')}"
    changed, value = imgui.slider_float(label, value, low, high, text_format, UNROUNDED)
    draw_slider_value(value, low, high)
    if not changed:
        return None
    return float(f"{value:.6g}") if imgui.get_io().want_text_input else round(float(f"{value:.3g}"), 3)


def draw_slider_value(value: float, low: float, high: float) -> None:
    """Shows the value of the slider that was just drawn as a bar and a handle along its bottom edge.

    The theme hides ImGui's own handle, which is as tall as the slider and so runs through the digits.
    """
    left, bottom = imgui.get_item_rect_min().x, imgui.get_item_rect_max().y
    margin = 2 + em(0.08)  # ImGui stops its handle this far from each end.
    share = min(1.0, max(0.0, (value - low) / ((high - low) or 1)))
    x = left + margin + (imgui.get_item_rect_size().x - 2 * margin) * share
    top = bottom - round(em(0.17))
    draw_list = imgui.get_window_draw_list()
    draw_list.add_rect_filled((left, top), (x, bottom), theme.packed(theme.ACCENT, 0.45))
    draw_list.add_rect_filled((x - margin, top), (x + margin, bottom), theme.packed(theme.ACCENT))


def _number_input(setting: Setting) -> float | None:
    limits = setting.type.limits
    if limits is None:
        changed, dragged = imgui.drag_float("##value", setting.value, 0.01, format="%.6g")
        return float(f"{dragged:.6g}") if changed else None
    high = limits.usual or limits.high
    value = slider("##value", setting.value, max(limits.low, -high), high, limits.unit)
    return round(value) if value is not None and setting.type.whole else value


def _checkbox(setting: Setting) -> bool:
    return imgui.checkbox("##value", setting.value)[1]


def _text_input(setting: Setting) -> str | None:
    """Returns the text only when the box loses the focus, since a half-typed name may be invalid."""
    text = imgui.input_text_with_hint("##value", _("none"), setting.value or "")[1]
    return text if imgui.is_item_deactivated_after_edit() else None


def _any_input(setting: Setting) -> Any:
    """A number, true or false, or a name, as it would be written in the file."""
    shown = setting.value if setting.value is None or isinstance(setting.value, str) else to_toml(setting.value)
    text = _text_input(replace(setting, value=shown))
    return parse_value(text) if text else None


def _colour_input(setting: Setting) -> str | None:
    flags = imgui.ColorEditFlags_.display_hex | imgui.ColorEditFlags_.no_options
    changed, colour = imgui.color_edit3("##value", theme.rgb(setting.value), flags)
    return "#" + bytes(round(part * 255) for part in (colour.x, colour.y, colour.z)).hex() if changed else None


INPUTS_BY_SORT = {"number": _number_input, "flag": _checkbox, "text": _text_input, "colour": _colour_input}


def summary_text(setting: Setting) -> str:
    """The short text beside a collapsible table or list: its type, its values or its length."""
    if setting.type.kind == "table":
        return str(getattr(setting.value, "type", ""))
    text = ", ".join(map(str, setting.value[:8])) if setting.is_leaf else str(len(setting.value) or "")
    return text or _("none")
