"""Names and times as the menus show them."""

from collections.abc import Iterable

from game.language import ENGLISH, N_, _, current_language, pgettext, project_text
from game.schema.content import Content
from game.schema.hud import ResourceNames
from game.schema.names import BUILT_IN_BUTTONS, DIRECTIONS
from game.session.saves import SCRATCH, SLOTS

BUTTON_LABELS = {
    "left": N_("Left"),
    "right": N_("Right"),
    "up": N_("Up"),
    "down": N_("Down"),
    "jump": N_("Jump"),
    "dash": N_("Dash"),
    "attack": N_("Attack"),
    "parry": N_("Parry"),
    "soul": N_("Soul skill"),
    "spirit": N_("Spirit skill {number}"),
    "spring": N_("Drink"),
    "interact": N_("Interact"),
    "form": N_("Form {number}"),
    "extra": N_("Extra {number}"),
}


def slot_number(name: str) -> int:
    return SLOTS.index(name) + 1


def slot_label(name: str) -> str:
    return pgettext("save slot", "Scratch") if name == SCRATCH else _("Slot {number}").format(number=slot_number(name))


def room_name(level: str, content: Content) -> str:
    return project_text(content.room_name(level))


def button_label(button: str, names: ResourceNames) -> str:
    """A project translates the name of a plug-in's button."""
    kind = button.rstrip("123456789")
    number = button.removeprefix(kind)
    if button == "soul" and names.soul:
        return _("{soul} skill").format(soul=project_text(names.soul))
    if button not in BUILT_IN_BUTTONS and button not in DIRECTIONS:
        return project_text(button.capitalize())
    if kind == "spirit" and names.spirit:
        return _("{spirit} skill {number}").format(spirit=project_text(names.spirit), number=number)
    if button == "spring" and names.springs:
        return _("Use {springs}").format(springs=project_text(names.springs))
    return _(BUTTON_LABELS[kind]).format(number=number)


def language_name() -> str:
    """What the language in use calls itself, or its code if its translation does not say."""
    name = pgettext("the name of your language, in that language", "English")
    return current_language() if name == "English" and current_language() != ENGLISH else name


def listed(names: Iterable[str]) -> str:
    return pgettext("between the names in a list", ", ").join(names)


def format_play_time(seconds: float) -> str:
    return f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{int(seconds % 60):02}"
