"""A modal dialog in the middle of the window, and a picker of files and folders to put in one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from imgui_bundle import imgui

from editor.documents.messages import translated, verbatim
from editor.overlay import theme
from editor.overlay.navigation import Visibility
from editor.overlay.widgets import Widgets, em, imgui_label, wrapped_text
from game.language import N_
from game.loading.problems import BadInput, Problem

MAX_PROBLEMS = 3
MAX_ENTRIES = 500


@dataclass
class Dialog:
    visibility: Visibility
    ui: Widgets

    def __post_init__(self) -> None:
        self.problems: Sequence[Problem] = ()
        self._title = ""
        self._should_open = False

    def open(self, title: str) -> None:
        self._title, self._should_open, self.problems = title, True, ()
        self.visibility.open()

    def begin(self) -> bool:
        """Returns whether it is open. If so, draw its contents and its buttons, and then call `end`."""
        if not self._title:
            return False
        if self._should_open:
            self._should_open = False
            imgui.open_popup(imgui_label(self._title))
        viewport = imgui.get_main_viewport()
        imgui.set_next_window_pos(viewport.get_center(), pivot=(0.5, 0.5))
        imgui.set_next_window_size((em(28), 0))
        imgui.set_next_window_size_constraints((0, 0), viewport.size)
        flags = imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_saved_settings
        return imgui.begin_popup_modal(imgui_label(self._title), flags=flags)[0]

    def confirm(self, label: str) -> bool:
        """Draws the problems, and the main button, which Enter also presses."""
        for problem in self.problems[:MAX_PROBLEMS]:
            wrapped_text(str(replace(problem, message=translated(problem.message))), theme.RED)
        imgui.spacing()
        is_entered = imgui.is_key_pressed(imgui.Key.enter, repeat=False) and not imgui.is_window_appearing()
        return self.ui.button(label) or (is_entered and imgui.is_window_focused(imgui.FocusedFlags_.child_windows))

    def attempt(self, work: Callable[[], object]) -> bool:
        """Returns whether it succeeded. Otherwise the dialog shows why not."""
        try:
            work()
        except (BadInput, OSError) as error:
            self.problems = error.problems if isinstance(error, BadInput) else [Problem(str(error))]
            return False
        self.problems = ()
        return True

    def close(self) -> None:
        imgui.close_current_popup()

    def end(self, cancel_label: str | None = N_("Go back")) -> bool:
        """Draws the button that cancels, if it has a label. Returns whether it was cancelled."""
        is_cancelled = imgui.is_key_pressed(imgui.Key.escape)
        if cancel_label:
            imgui.same_line()
            is_cancelled |= self.ui.button(cancel_label)
        if is_cancelled:
            self.close()
        imgui.end_popup()
        return is_cancelled


@dataclass
class PathPicker:
    """A path that is typed, or clicked together from a list of what its folder holds."""

    ui: Widgets

    def __post_init__(self) -> None:
        self.text = ""
        self._suffixes: Sequence[str] = ()
        self._listed: tuple[str | None, dict[str, Path]] = None, {}

    def start(self, folder: Path, suffixes: Sequence[str] = ()) -> None:
        """It lists folders, and the files that have one of these suffixes."""
        self.text, self._suffixes, self._listed = str(folder), suffixes, (None, {})

    @property
    def path(self) -> Path:
        path = Path(self.text.strip().strip('"'))
        with suppress(RuntimeError):  # ~name, where there is no such user.
            path = path.expanduser()
        return path.absolute()

    def draw(self) -> None:
        self.text = self.ui.text_box(N_("Type a path, or pick one below"), self.text)
        if self._listed[0] != self.text:
            self._listed = self.text, self._entries()
        imgui.begin_child("entries", (0, em(8)), imgui.ChildFlags_.borders, imgui.WindowFlags_.horizontal_scrollbar)
        for name, path in self._listed[1].items():
            if imgui.selectable(imgui_label(verbatim(name)), path == self.path)[0]:
                self.text = str(path)
            self.ui.record(f"path {name}")
        imgui.end_child()

    def _entries(self) -> dict[str, Path]:
        with suppress(OSError, ValueError, StopIteration):
            folder = next(each for each in (self.path, *self.path.parents) if each.is_dir())
            paths = sorted((it for it in folder.iterdir() if it.name[0] != "."), key=lambda it: it.name.casefold())
            folders = {f"{path.name}/": path for path in paths[:MAX_ENTRIES] if path.is_dir()}
            files = {path.name: path for path in paths[:MAX_ENTRIES] if path.suffix.lower() in self._suffixes}
            return {"../": folder.parent} | folders | files
        return {"../": self.path.parent}
