"""Arranges widgets."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from imgui_bundle import imgui

Label = TypeVar("Label", bound=str)


def flow(labels: Iterable[Label]) -> Iterator[Label]:
    """Yields each label once its button has a place: in the same row if it fits there."""
    room, gap = 0.0, imgui.get_style().item_spacing.x
    for label in labels:
        width = imgui.calc_text_size(label).x + 2 * imgui.get_style().frame_padding.x + gap
        if width <= room:
            imgui.same_line()
        else:
            room = imgui.get_content_region_avail().x
        room -= width
        yield label
