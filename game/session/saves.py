"""Saved games: their format, their slots, and how a save is adapted to content that has changed."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from game.language import _
from game.loading.files import retry_if_denied
from game.schema.content import Content
from game.schema.registry import PLUGINS_FOLDER
from game.schema.story import Story
from game.session import snapshots
from game.session.carry_over import carry_over_progress
from game.session.locks import locked
from game.session.user_files import (
    DamagedFileError,
    InaccessibleFileError,
    move_damaged_file,
    read_versioned_json,
    user_folder,
    write_versioned_json,
)
from game.sim.state.player import DroppedGeo, Place, Progress

VERSION = 1
SLOTS = ("slot1", "slot2", "slot3")
SCRATCH = "scratch"
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class SavedDroppedGeo(Struct):
    level: str
    x: float
    y: float
    amount: Count


class SaveData(Struct, kw_only=True, omit_defaults=True):
    """A saved game, in version 1. It declares its own fields, so that changes to the simulation cannot alter it."""

    version: Literal[1]
    level: str
    save_point: str
    form: str
    abilities: dict[str, bool]
    items: list[str]  # The maximums follow from these.
    soul: Count
    springs: Count
    kill_points: Count
    geo: Count
    taken: list[str]
    bosses: list[str]
    seen: list[str]
    seconds: Annotated[float, Meta(ge=0, le=1e10)]
    finished: bool
    plugins: list[str] = []  # Those that it was saved with.
    plugin_state: dict[str, Any] = {}  # Each `SavedComponent` by its stored name, also if its plug-in is gone.
    charms: list[str] = []  # The items that are equipped.
    flags: list[str] = []
    dropped_geo: SavedDroppedGeo | None = None


PROGRESS_FIELDS: tuple[str, ...] = (
    "form",
    "abilities",
    "items",
    "soul",
    "springs",
    "kill_points",
    "geo",
    "taken",
    "bosses",
    "seen",
)
PROGRESS_FIELDS += ("charms", "flags")


def save_of(progress: Progress, seconds: float, finished: bool, plugins: Iterable[str] = ()) -> SaveData:
    shared = {name: getattr(progress, name) for name in PROGRESS_FIELDS}
    shared["plugins"] = list(plugins)
    unclaimed = {name: json.decode(stored) for name, stored in progress.unclaimed.items()}
    shared["plugin_state"] = unclaimed | snapshots.named(progress.components)
    if dropped := progress.dropped_geo:
        shared["dropped_geo"] = SavedDroppedGeo(dropped.level, dropped.x, dropped.y, dropped.amount)
    home = progress.home
    return SaveData(
        version=1, level=home.level, save_point=home.name, seconds=round(seconds, 1), finished=finished, **shared
    )


def progress_of(save: SaveData, content: Content) -> tuple[Progress, list[str]]:
    """The progress that a save holds, and a notice for each part of it that the content no longer has."""
    progress = Progress(_nearest_home(save, content), **{name: copy(getattr(save, name)) for name in PROGRESS_FIELDS})
    progress.unclaimed = {name: json.encode(value).decode() for name, value in save.plugin_state.items()}
    if (dropped := save.dropped_geo) and dropped.level in content.levels:
        progress.dropped_geo = DroppedGeo(dropped.level, dropped.x, dropped.y, dropped.amount)
    elif dropped:  # Its room is gone.
        progress.geo += dropped.amount
    notices = [
        _(
            "The saved value of {field} no longer fits its plug-in. It starts afresh, and the save keeps the old one."
        ).format(field=field)
        for field in carry_over_progress(progress, content.registry)
    ]
    notices += [
        _("This game was saved with {file}, which is gone. What that had saved is kept.").format(
            file=f"{PLUGINS_FOLDER}/{name}.py"
        )
        for name in save.plugins
        if name not in content.registry.plugins
    ]
    if progress.home != Place(save.level, save.save_point):
        notices.append(_("The place where you last rested is no longer in the game. You wake at the nearest that is."))
    if save.form not in content.forms:
        progress.form = next(iter(content.forms))
        notices.append(_("The form {form} is no longer in the game.").format(form=repr(save.form)))
    return progress, notices


def _nearest_home(save: SaveData, content: Content) -> Place:
    """Where the player wakes.

    That is the saved save point, or else one in its level, or one in the last level found before it, or the start.
    """

    def reachable_save_points(level: str) -> list[str]:
        """A level's save points that need no ability which the player lacks."""
        abilities = {"nothing", *(name for name, has in save.abilities.items() if has)}
        points = content.levels[level].all("save_point") if level in content.levels else []
        return [obj.place_name for obj in points if abilities.issuperset(getattr(obj.props, "needs", "").split("+"))]

    if level := content.levels.get(save.level):
        names = {"", *(name for obj in level.all("save_point") for name in (obj.name, str(obj.id)))}
        return Place(save.level, next(iter({save.save_point} & names or reachable_save_points(save.level)), ""))
    earlier = save.seen[: save.seen.index(save.level)] if save.level in save.seen else save.seen
    places = (Place(level, name) for level in reversed(earlier) for name in reachable_save_points(level))
    return next(places, Place(content.one("story", Story).start))


@dataclass(frozen=True)
class SlotContents:
    """The result of reading a slot. `warning` tells the player of a damaged or inaccessible file."""

    save: SaveData | None = None
    warning: str = ""
    is_inaccessible: bool = False


@dataclass(frozen=True)
class SaveSlot:
    """A save file and its backup. Each is always complete or absent, and a damaged file is moved, never deleted."""

    folder: Path
    name: str

    @staticmethod
    def of(content: Content, name: str) -> "SaveSlot":
        return SaveSlot(user_folder() / "saves" / content.one("story", Story).saves, name)

    @property
    def path(self) -> Path:
        return self.folder / f"{self.name}.json"

    @property
    def backup(self) -> Path:
        return self.folder / f"{self.name}.backup.json"

    def written_at(self) -> float:
        return max((path.stat().st_mtime for path in (self.path, self.backup) if path.exists()), default=0.0)

    def read(self) -> SlotContents:
        damage = ""
        for path in (self.path, self.backup):
            try:
                save = read_versioned_json(path, SaveData, VERSION)
            except InaccessibleFileError as error:
                return SlotContents(
                    warning=_("{problem} It is left as it is.").format(problem=error), is_inaccessible=True
                )
            except DamagedFileError as error:
                damage = damage or _("{file} is damaged ({reason}).").format(file=path.name, reason=error)
                continue
            if save and path == self.path:
                return SlotContents(save)
            if save:
                problem = damage or _("{file} is missing.").format(file=self.path.name)
                return SlotContents(save, _("{problem} Its backup is used.").format(problem=problem))
        warning = _("{problem} It has no sound backup, and is kept in any case.").format(problem=damage)
        return SlotContents(warning=warning if damage else "")

    def write(self, save: SaveData) -> None:
        """Writes a save. If it raises `InaccessibleFileError` or `OSError`, the last good save is still there."""
        with locked(self.path):
            if previous := self._prepare_overwrite():
                write_versioned_json(self.backup, previous)
            write_versioned_json(self.path, save)

    def erase(self) -> None:
        """Erases the slot. The last erased save is kept beside it, in case that was a mistake."""
        with locked(self.path):
            self._prepare_overwrite()
            for path in (self.backup, self.path):
                if path.exists():
                    retry_if_denied(partial(path.replace, self.folder / f"{self.name}.erased.json"))

    def _prepare_overwrite(self) -> SaveData | None:
        """Moves damaged files aside, and returns the save that is about to be replaced."""
        found = {}
        damaged = []
        for path in (self.path, self.backup):
            try:
                found[path] = read_versioned_json(path, SaveData, VERSION)
            except DamagedFileError:
                damaged.append(path)
        for path in damaged:
            move_damaged_file(path)
        return found.get(self.path)
