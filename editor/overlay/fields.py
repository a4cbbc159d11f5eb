"""The widget that fits each sort of single value."""

from typing import Any

from imgui_bundle import imgui

from editor.documents.defaults import choices_for, default_value
from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.widgets import choose, em
from game.schema.declare import ticks
from game.schema.settings import Setting

EXACT = imgui.SliderFlags_.no_round_to_format.value
FILL = theme.ink(theme.ACCENT, 0.2)


def field(bench: Bench, setting: Setting, name: str) -> None:
    """Draws it, and sends what the designer does to the workspace."""
    shape, workspace = setting.shape, bench.workspace
    value: Any = None
    if shape.sort in ("choice", "reference"):
        known = choices_for(shape, workspace.edited_content, setting.file)
        value = choose(bench, f"##{name}", setting.value or "none", known)
    else:
        if setting.value is not None:
            value = WIDGETS[shape.sort](setting)
        elif shape.sort == "text":
            value = _text(setting) or None
        elif imgui.button("Add"):
            value = default_value(shape, workspace.edited_content, setting.file)
        bench.mark(name)
    if value is not None and value != setting.value:
        workspace.edit(setting.key, value)


def slider(label: str, value: float, low: float, high: float, unit: str) -> float | None:
    """Dragging gives round numbers, and Ctrl+click takes a typed one as it is, even past the ends."""
    shown = f"%.4g s · {ticks(value)} ticks" if unit == "s" else f"%.6g {unit.replace('%', '%%')}"
    changed, value = imgui.slider_float(label, value, low, high, shown, EXACT)
    near, far = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    share, margin = min(1.0, max(0.0, (value - low) / ((high - low) or 1))), 2 + em(0.08)  # As the grab is placed.
    far.x = near.x + margin + (far.x - near.x - 2 * margin) * share
    imgui.get_window_draw_list().add_rect_filled(near, far, FILL, 3)
    if not changed:
        return None
    return float(f"{value:.6g}") if imgui.get_io().want_text_input else round(float(f"{value:.3g}"), 3)


def _number(setting: Setting) -> float | None:
    limits = setting.shape.limits
    if limits is None:
        changed, dragged = imgui.drag_float("##value", setting.value, 0.01, format="%.6g")
        return float(f"{dragged:.6g}") if changed else None
    high = limits.usual or limits.high
    value = slider("##value", setting.value, max(limits.low, -high), high, limits.unit)
    return round(value) if value is not None and setting.shape.whole else value


def _flag(setting: Setting) -> bool:
    return imgui.checkbox("##value", setting.value)[1]


def _text(setting: Setting) -> str | None:
    """Taken when the box is left, since half of a name may be no name at all."""
    text = imgui.input_text_with_hint("##value", "none", setting.value or "")[1]
    return text if imgui.is_item_deactivated_after_edit() else None


def _colour(setting: Setting) -> str | None:
    flags = imgui.ColorEditFlags_.display_hex | imgui.ColorEditFlags_.no_options
    changed, colour = imgui.color_edit3("##value", theme.rgb(setting.value), flags)
    return "#" + bytes(round(part * 255) for part in (colour.x, colour.y, colour.z)).hex() if changed else None


WIDGETS = {"number": _number, "flag": _flag, "text": _text, "colour": _colour}


def in_brief(setting: Setting) -> str:
    """What stands beside a fold."""
    if setting.shape.sort == "table":
        return str(getattr(setting.value, "type", ""))
    return ", ".join(map(str, setting.value[:8])) or "none" if setting.is_leaf else str(len(setting.value) or "none")
