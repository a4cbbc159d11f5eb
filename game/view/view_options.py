"""The player's settings for how the game looks and sounds."""

from collections.abc import Collection
from dataclasses import dataclass

from game.schema.controls import Controls


@dataclass
class ViewOptions:
    """Volumes and strengths are from 0 to 1. A change takes effect on the next frame."""

    sound: float = 1.0
    music: float = 0.6
    shake: float = 1.0
    flash: float = 1.0
    low_detail: bool = False
    gizmos: Collection[str] = ()  # The plug-ins' gizmos to draw.
    controls: Controls | None = None  # The bindings that prompts show, in place of the content's.
