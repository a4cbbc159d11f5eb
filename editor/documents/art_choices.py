"""The names that a setting may hold when it names art: a bone, a sprite, a pose, a sheet, an image or a sound.

These are not schema references, because a missing reference stops the game and missing art is only a warning.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile

import msgspec

from editor.documents.workspace import Workspace
from game.loading import art
from game.loading.files import read_text
from game.loading.problems import BadInput
from game.schema.forms import Form
from game.schema.rigs import Rig

ICON_PLACEHOLDER = "{icon}"


def art_choices(workspace: Workspace, key: str) -> Iterator[str] | None:
    """The names that a setting may hold, or for a map its possible keys. None if the setting does not name art.

    No file is read until the result is iterated.
    """
    for pattern, list_names in LISTERS.items():
        if match := re.fullmatch(pattern, key):
            return _lazily(list_names, workspace, *match.groups())
    return None


def _lazily(list_names: Callable[..., Iterable[str]], *args: object) -> Iterator[str]:
    yield from list_names(*args)


def _rigs(workspace: Workspace) -> Mapping[str, Rig]:
    return workspace.edited_content.folder("rigs", Rig)


def _bones(workspace: Workspace, rig: str) -> Iterable[str]:
    return _rigs(workspace)[rig].bones


def _possible_parents(workspace: Workspace, rig: str, bone: str) -> Iterable[str]:
    """A bone's parent must come before it."""
    return takewhile(lambda name: name != bone, _bones(workspace, rig))


def _poses(workspace: Workspace, rig: str) -> Iterable[str]:
    """The rig's own poses, and those that it borrows."""
    rigs = _rigs(workspace)
    lender = rigs.get(borrows.rig) if (borrows := rigs[rig].borrows) else None
    return rigs[rig].poses | (lender.poses if lender else {})


def _sprites(workspace: Workspace, sheet: str) -> list[str]:
    """Empty for a sheet that is missing or broken, which the Problems panel reports."""
    file = f"{art.SHEETS}/{sheet}.json"
    with suppress(BadInput, msgspec.DecodeError):
        return sorted(msgspec.json.decode(read_text(workspace.project.root / file, file), type=art.SheetIndex).sprites)
    return []


def _bone_sprites(workspace: Workspace, rig: str) -> Iterable[str]:
    """The sprites of the rig's sheet. A sprite named after a form's icon is also offered with the placeholder."""
    sprites = _sprites(workspace, _rigs(workspace)[rig].sheet)
    icons = [form.icon for form in workspace.edited_content.folder("forms", Form).values()]
    templates = {sprite.replace(icon, ICON_PLACEHOLDER) for sprite in sprites for icon in icons if icon in sprite}
    return sorted([*sprites, *templates])


def _file_names(workspace: Workspace, folder: str, suffix: str) -> list[str]:
    return sorted(path.stem for path in (workspace.project.root / folder).glob(f"[!.]*{suffix}"))


# By a pattern of keys. Its groups are passed to the function, after the workspace.
LISTERS: dict[str, Callable[..., Iterable[str]]] = {
    r"rigs\.([^.]+)\.bones\.([^.]+)\.parent": _possible_parents,
    r"rigs\.([^.]+)\.(?:sash|layers\.[^.]+\.mask|poses\.[^.]+\.(?:turn|x|y))": _bones,
    r"rigs\.([^.]+)\.bones\.[^.]+\.sprite": _bone_sprites,
    r"rigs\.([^.]+)\.clips\.[^.]+\.poses\.\d+": _poses,
    r"rigs\.[^.]+\.borrows\.rig": _rigs,
    r"rigs\.[^.]+\.sheet": partial(_file_names, folder=art.SHEETS, suffix=".json"),
    r"forms\.[^.]+\.icon": partial(_sprites, sheet="icons"),
    r".+\.look": partial(_sprites, sheet="looks"),
    r"feedback\..+\.sprite|moods\.[^.]+\.weather\.sprite": partial(_sprites, sheet="effects"),
    r"moods\.[^.]+\.dressing\.[^.]+\.id": partial(_sprites, sheet="dressing"),
    r"moods\.[^.]+\.(?:ground\.image|layers\.[^.]+\.id)": partial(_file_names, folder=art.BACKDROPS, suffix=".png"),
    r"feedback\..+\.sound\.name|moods\.[^.]+\.(?:boss_)?music": partial(_file_names, folder=art.SOUNDS, suffix=".wav"),
}
