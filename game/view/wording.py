"""Words the simulation's messages and the names of the resources, in the language in use."""

import re

from game.language import N_, _, project_text
from game.schema.hud import HudStyle
from game.sim.prompt import Prompt

RESOURCE_NAMES = {"springs": N_("springs"), "geo": N_("geo")}


def resource_name(resource: str, style: HudStyle) -> str:
    """The name of springs or geo inside a sentence."""
    return project_text(getattr(style.names, resource)) or _(RESOURCE_NAMES[resource])


def worded(message: Prompt | str, style: HudStyle) -> str:
    """`{springs}` and `{geo}` need no value. Braces that name no value, such as a button's, are left as they are."""
    message = Prompt(message) if isinstance(message, str) else message
    values = {name: resource_name(name, style) for name in RESOURCE_NAMES}
    values |= {name: project_text(it) if isinstance(it, str) else str(it) for name, it in message.values.items()}
    text = project_text(message.text)
    template = _(text) if text == message.text else text
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), template)
