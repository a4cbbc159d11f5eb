"""The names that a setting may hold when it names art: a bone, a sprite, a pose, a sheet, an image or a sound.

These are not schema references, because a missing reference stops the game and missing art is only a warning.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile

from editor.documents.workspace import Workspace
from game.loading import art
from game.loading.problems import BadInput
from game.loading.sheets import DEFAULT_SETTINGS, Sheet, cut_sheet, read_sheet_files, sheet_files
from game.loading.sounds import sound_files
from game.schema.forms import Form
from game.schema.rigs import Rig, poses_of
from game.schema.sheets import SheetSettings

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


def _boss_bones(workspace: Workspace, boss: str) -> Iterable[str]:
    rig = _rigs(workspace).get(workspace.edited_content.bosses[boss].rig)
    return rig.bones if rig else ()


def _possible_parents(workspace: Workspace, rig: str, bone: str) -> Iterable[str]:
    """A bone's parent must come before it."""
    return takewhile(lambda name: name != bone, _bones(workspace, rig))


def _poses(workspace: Workspace, rig: str) -> Iterable[str]:
    """The rig's own poses, and those that it borrows."""
    rigs = _rigs(workspace)
    return poses_of(rigs[rig], rigs)


def _sheet_files(workspace: Workspace) -> dict[str, str]:
    return sheet_files(workspace.project.root, workspace.edited_content.folder("art", SheetSettings))


def _sheets(workspace: Workspace, *names: str) -> Iterator[Sheet]:
    """Leaves out a sheet that is missing or broken, which the Problems panel reports."""
    settings, files = workspace.edited_content.folder("art", SheetSettings), _sheet_files(workspace)
    for name in filter(files.__contains__, dict.fromkeys(names)):
        with suppress(BadInput):
            yield cut_sheet(read_sheet_files(workspace.project.root, files[name]), settings.get(name, DEFAULT_SETTINGS))


def _sprites(workspace: Workspace, sheet: str) -> list[str]:
    return sorted(sprite for each in _sheets(workspace, sheet) for sprite in each.sprites)


def _all_sprites(workspace: Workspace) -> list[str]:
    return [f"{sheet}/{sprite}" for sheet in _sheet_files(workspace) for sprite in _sprites(workspace, sheet)]


def _tags(workspace: Workspace, name: str) -> Iterable[str]:
    rig = _rigs(workspace)[name]
    return {tag: None for sheet in _sheets(workspace, *map(rig.sheet_of, rig.bones)) for tag in sheet.tags}


def _bone_sprites(workspace: Workspace, name: str, bone: str) -> Iterable[str]:
    """The sprites of the bone's sheet. A sprite named after a form's icon is also offered with the placeholder."""
    rig = _rigs(workspace)[name]
    sprites = _sprites(workspace, rig.sheet_of(bone) if bone in rig.bones else rig.sheet)
    icons = [form.icon for form in workspace.edited_content.folder("forms", Form).values() if form.icon]
    templates = {sprite.replace(icon, ICON_PLACEHOLDER) for sprite in sprites for icon in icons if icon in sprite}
    return sorted([*sprites, *templates])


def _backdrops(workspace: Workspace) -> list[str]:
    return sorted(art.files_in(workspace.project.root, art.BACKDROPS, [".png"]))


def _sounds(workspace: Workspace) -> list[str]:
    return sorted(sound_files(workspace.project.root))


# By a pattern of keys. Its groups are passed to the function, after the workspace.
LISTERS: dict[str, Callable[..., Iterable[str]]] = {
    r"rigs\.([^.]+)\.bones\.([^.]+)\.parent": _possible_parents,
    r"rigs\.([^.]+)\.(?:sash|layers\.[^.]+\.mask|poses\.[^.]+\.(?:turn|x|y|scale|sprite))": _bones,
    r"bosses\.([^.]+)\.boss\.parts\.[^.]+\.bone": _boss_bones,
    r"rigs\.([^.]+)\.bones\.([^.]+)\.sprite": _bone_sprites,
    r"rigs\.([^.]+)\.poses\.[^.]+\.sprite\.([^.]+)": _bone_sprites,
    r"rigs\.([^.]+)\.clips\.[^.]+\.tag": _tags,
    r"rigs\.([^.]+)\.clips\.[^.]+\.poses\.\d+": _poses,
    r"rigs\.[^.]+\.borrows\.rig": _rigs,
    r"rigs\.[^.]+\.(?:bones\.[^.]+\.)?sheet": _sheet_files,
    r"hud\.(?:sprites\.[^.]+|menus\.logo)|levels\..+\.sprite": _all_sprites,
    r"forms\.[^.]+\.icon": partial(_sprites, sheet="icons"),
    r".+\.look": partial(_sprites, sheet="looks"),
    r"feedback\..+\.sprite|moods\.[^.]+\.weather\.sprite": partial(_sprites, sheet="effects"),
    r"moods\.[^.]+\.dressing\.[^.]+\.id": partial(_sprites, sheet="dressing"),
    r"moods\.[^.]+\.foreground\.[^.]+\.id": partial(_sprites, sheet="foreground"),
    r"moods\.[^.]+\.(?:ground\.image|layers\.[^.]+\.id)": _backdrops,
    r"feedback\..+\.sound\.name|moods\.[^.]+\.(?:boss_)?music|hud\.menus\.sound": _sounds,
}
