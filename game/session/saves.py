"""Saved games: their format, their slots, and how one is fitted to content that has changed since."""

from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from game.loading.files import retry_if_denied
from game.schema.content import Content
from game.schema.player import Ability
from game.schema.story import Story
from game.session.locks import locked
from game.session.stored import Damaged, OffLimits, read_stored, set_aside, user_folder, write_stored
from game.sim.state.player import Place, Progress

VERSION = 1
SLOTS, SCRATCH = ("slot1", "slot2", "slot3"), "scratch"
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Save(Struct, kw_only=True):
    """Version 1. It names its own fields, so that no change to the simulation's records can alter it."""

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


SHARED = ("form", "abilities", "items", "soul", "springs", "kill_points", "geo", "taken", "bosses", "seen")


def save_of(progress: Progress, seconds: float, finished: bool) -> Save:
    shared, home = {name: getattr(progress, name) for name in SHARED}, progress.home
    return Save(
        version=1, level=home.level, save_point=home.name, seconds=round(seconds, 1), finished=finished, **shared
    )


def progress_of(save: Save, content: Content) -> tuple[Progress, list[str]]:
    """With a notice for each thing that the content no longer has."""
    progress = Progress(_nearest_home(save, content), **{name: copy(getattr(save, name)) for name in SHARED})
    progress.abilities = {name: has for name, has in progress.abilities.items() if name in get_args(Ability)}
    notices = []
    if progress.home != Place(save.level, save.save_point):
        notices.append("The place where you last rested is no longer in the game. You wake at the nearest that is.")
    if save.form not in content.forms:
        progress.form = next(iter(content.forms))
        notices.append(f"The form {save.form!r} is no longer in the game.")
    return progress, notices


def _nearest_home(save: Save, content: Content) -> Place:
    """The save's own place; or one in its level; or in the last level that was found before that; or the start."""

    def open_to_the_player(level: str) -> list[str]:
        """Its save points that lie behind no gate which the player cannot pass."""
        able = {"nothing", *(name for name, has in save.abilities.items() if has)}
        points = content.levels[level].all("save_point") if level in content.levels else []
        return [it.place_name for it in points if able.issuperset(getattr(it.props, "needs", "").split("+"))]

    if level := content.levels.get(save.level):
        names = {"", *(name for it in level.all("save_point") for name in (it.name, str(it.id)))}
        return Place(save.level, next(iter({save.save_point} & names or open_to_the_player(save.level)), ""))
    earlier = save.seen[: save.seen.index(save.level)] if save.level in save.seen else save.seen
    places = (Place(level, name) for level in reversed(earlier) for name in open_to_the_player(level))
    return next(places, Place(content.one("story", Story).start))


@dataclass(frozen=True)
class Found:
    """What a slot holds. `trouble` says what the player should know of it."""

    save: Save | None = None
    trouble: str = ""
    off_limits: bool = False


@dataclass(frozen=True)
class Slot:
    """A save and the one before it. At every moment each is whole or absent, and what is damaged is only moved."""

    folder: Path
    name: str

    @staticmethod
    def of(content: Content, name: str) -> "Slot":
        return Slot(user_folder() / "saves" / content.one("story", Story).saves, name)

    @property
    def path(self) -> Path:
        return self.folder / f"{self.name}.json"

    @property
    def backup(self) -> Path:
        return self.folder / f"{self.name}.backup.json"

    def written_at(self) -> float:
        return max((path.stat().st_mtime for path in (self.path, self.backup) if path.exists()), default=0.0)

    def read(self) -> Found:
        damage = ""
        for path in (self.path, self.backup):
            try:
                save = read_stored(path, Save, VERSION)
            except OffLimits as error:
                return Found(trouble=f"{error} It is left as it is.", off_limits=True)
            except Damaged as error:
                damage = damage or f"{path.name} is damaged ({error})."
                continue
            if save and path == self.path:
                return Found(save)
            if save:
                return Found(save, f"{damage or f'{self.path.name} is missing.'} Its backup is used.")
        return Found(trouble=damage and f"{damage} It has no sound backup, and is kept in any case.")

    def write(self, save: Save) -> None:
        """Raises `OffLimits` or `OSError`, with the last good save still there."""
        with locked(self.path):
            if previous := self._make_way():
                write_stored(self.backup, previous)
            write_stored(self.path, save)

    def erase(self) -> None:
        """The last save to be erased is kept beside the slot, against a slip of the hand."""
        with locked(self.path):
            self._make_way()
            for path in (self.backup, self.path):
                if path.exists():
                    retry_if_denied(partial(path.replace, self.folder / f"{self.name}.erased.json"))

    def _make_way(self) -> Save | None:
        """Sets aside what is damaged, and gives the save that is about to be replaced."""
        found, damaged = {}, []
        for path in (self.path, self.backup):
            try:
                found[path] = read_stored(path, Save, VERSION)
            except Damaged:
                damaged.append(path)
        for path in damaged:
            set_aside(path)
        return found.get(self.path)
