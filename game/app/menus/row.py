"""One row of a menu: a button, a switch or a slider."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class MenuRow:
    label: str
    on_confirm: Callable[[], object] | None = None
    value: str = ""
    on_adjust: Callable[[int], object] | None = None  # Gets -1 for left and 1 for right.
    fraction: float | None = None  # From 0 to 1, drawn as a slider.
    help: str = ""  # Shown while the row is selected.
    is_warning: bool = False
