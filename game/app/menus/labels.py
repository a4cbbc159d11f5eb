"""Names and times as the menus show them."""

from game.schema.content import Content
from game.session.saves import SCRATCH, SLOTS

SLOT_NAMES = {name: f"Slot {number}" for number, name in enumerate(SLOTS, 1)} | {SCRATCH: "Scratch"}


def room_name(level: str, content: Content) -> str:
    return content.bosses[level].name if level in content.bosses else level.replace("_", " ").title()


def format_play_time(seconds: float) -> str:
    return f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{int(seconds % 60):02}"
