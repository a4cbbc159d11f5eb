"""Checks that every reference names something that exists, and that no two entries of a list share an id."""

from collections.abc import Collection, Iterator

from game.loading.problems import Problem, UnknownName, suggest
from game.schema.content import Content
from game.schema.references import LISTERS, choices, scope_of
from game.schema.usages import DUPLICATE, Usage

USES_NUMBERS_OF: tuple[str, ...] = ()


def check(content: Content) -> Iterator[Problem]:
    names = NameChecker(content)
    for usage in content.usages:
        if usage.kind == DUPLICATE:
            yield Problem(f"Two entries have the id {usage.key.rpartition('.')[2]!r}. Rename one.", usage.key)
        elif usage.kind in LISTERS and not usage.file.startswith("levels."):  # `levels.py` checks those.
            yield from names.problems(usage, usage.kind, usage.value)


class NameChecker:
    """A name that may be in a file which is there but invalid is not reported, since that file is."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._unusable = {name.rpartition(".")[2] for name in content.documents if name not in content.tables}
        self._known: dict[tuple[str, str], Collection[str]] = {}

    def problems(self, usage: Usage, kind: str, name: str) -> Iterator[Problem]:
        scope = kind, scope_of(usage.file)
        if (known := self._known.get(scope)) is None:
            known = self._known[scope] = choices(self._content, kind, usage.file)
        may_be_unread = not known or name.split(".")[0] in self._unusable or kind.startswith(("move", "player_skill"))
        if name not in known and not (self._unusable and may_be_unread):
            message = f"there is no {kind.replace('_', ' ')} {name!r}. {suggest(name, known)}"
            may_be_a_plugins = kind in ("ability", "player_state", "move_or_state")
            yield usage_problem(self._content, usage, message, UnknownName if may_be_a_plugins else Problem)


def usage_problem(content: Content, usage: Usage, message: str, kind: type[Problem] = Problem) -> Problem:
    """A problem that says which setting, or which property of which level object, it is about."""
    place = usage.key.removeprefix(f"{usage.file}.")
    if not usage.file.startswith("levels."):
        return kind(f"{place}: {message}", usage.key)
    level = content.levels[name := usage.file.removeprefix("levels.")]
    object_id, setting, *_ = place.split(".")
    return kind(f"{level.by_id[int(object_id)]}: {setting}: {message}", usage.key, level.file or f"level {name}")
