"""English text that is translated only when it is shown, for whatever is kept, compared or used as an id."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial, reduce
from typing import Any

from game.language import ENGLISH, N_, _, current_language, ngettext
from game.loading.problems import BadInput


class Message(str):
    """An English string that remembers its template and values, so that `translated` can give it in any language.

    Ids, JSON and the terminal get the English. It can be pickled. Any string operation gives a plain `str`.
    """

    look_up: Callable[[], str]
    values: dict[str, Any]

    @staticmethod
    def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> "Message":
        """A message with a `{count}`. It has gettext's name so that its texts are extracted."""
        english = singular if count == 1 else plural
        return _message(english, partial(ngettext, singular, plural, count), values | {"count": count})


def _message(english: str, look_up: Callable[[], str], values: dict[str, Any]) -> Message:
    result = Message(english.format(**values))
    result.look_up = look_up
    result.values = values
    return result


def message(template: str, /, **values: Any) -> Message:
    """`template` is marked with `N_`. Values that are messages are translated with it, and others are left alone."""
    return _message(template, partial(_, template), values)


@lru_cache(maxsize=4096)  # Panels ask for the same names on every frame.
def verbatim(name: str) -> Message:
    """A user's own name as a widget's label, which would otherwise be looked up as a message."""
    return message("{name}", name=name)


def joined(parts: Iterable[str], template: str = N_("{first}, {second}")) -> str:
    """A list of the parts that are not empty."""
    listed = [part for part in parts if part]
    return reduce(lambda first, second: message(template, first=first, second=second), listed) if listed else ""


def recognised(english: str, templates: Iterable[str]) -> str:
    """The message for English text that the game has made or stored, or the text itself if no template fits it."""
    for template in templates:
        if match := _pattern_of(template).fullmatch(english):
            return message(template, **match.groupdict())
    return english


@cache
def _pattern_of(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*)", re.escape(template)), re.DOTALL)


def message_of(error: BadInput) -> str:
    """An error's text, which stays a message if it is one."""
    return error.problems[0].message if error.problems and error.problems[0].message == str(error) else str(error)


def translated(text: str) -> str:
    """A message in the language in use. Any other text comes back as it is."""
    if not isinstance(text, Message) or current_language() == ENGLISH:
        return text
    return text.look_up().format(**{name: translated(value) for name, value in text.values.items()})
