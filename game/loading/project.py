"""A project on disk: its files, the presets and values laid over them, and where each problem is."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from game.loading.assembly import assemble, assemble_valid_files
from game.loading.definitions import built_in_registry
from game.loading.files import line_of, parse_toml, read_text
from game.loading.keys import flatten, split_key, with_values
from game.loading.listing import is_hidden
from game.loading.plugins.loader import PluginLoader
from game.loading.plugins.skipping import without_unknown_names
from game.loading.problems import BadInput, Problem, UnknownName, errors_in, suggest
from game.loading.stray_files import StrayFile, content_files, level_warnings, plugin_files
from game.loading.tiled.level_cache import LevelCache
from game.loading.tiled.reader import ParsedMap
from game.schema.content import Content, Document
from game.schema.file_types import PRESETS, file_of
from game.schema.level import Level
from game.schema.registry import PLUGINS, Registry

PACKAGE = Path(__file__).resolve().parent.parent
FOLDERS = ("content", "levels")
ICON = "content/icon.png"
NO_VALUES: Document = {}  # Stands for a file of settings that is not written yet: the HUD's, or a plug-in's.


def is_project(folder: Path) -> bool:
    return all((folder / name).is_dir() for name in FOLDERS)


def bundled() -> Path:
    """The folder of the game's own content: beside a designer's build, in a checkout, or else in the package."""
    depth = 3 if sys.platform == "darwin" else 0  # There the executable is in NAME.app/Contents/MacOS.
    beside = Path(sys.executable).resolve().parents[depth] if getattr(sys, "frozen", False) else PACKAGE.parent
    return beside if is_project(beside) else PACKAGE / "bundled"


@cache
def program_name() -> str:
    """`trisoul`, or in a build the `program` of its story, which is needed before the project is loaded."""
    file = "content/story.toml"
    with suppress(BadInput):
        story = parse_toml(read_text(bundled() / file, file), file) if getattr(sys, "frozen", False) else {}
        if re.fullmatch(r"[\w-]+", name := str(story.get("program", ""))):
            return name
    return "trisoul"


@dataclass(frozen=True)
class ProjectFiles:
    """A project's files as they were last read. A file that could not be read has a problem and no document."""

    texts: dict[str, str] = field(default_factory=dict)
    files: Mapping[str, Document] = field(default_factory=dict)  # Presets too.
    levels: dict[str, Level] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    paths: dict[str, str] = field(default_factory=dict)  # Of each of `texts`, as it is spelt on disk.
    registry: Registry = field(default_factory=built_in_registry)
    maps: dict[str, ParsedMap] = field(default_factory=dict)  # What each of `levels` was made from.

    @cached_property
    def documents(self) -> dict[str, Document]:
        prefix = f"{PRESETS}."
        return {name: data for name, data in self.files.items() if not name.startswith(prefix)}

    @cached_property
    def presets(self) -> dict[str, dict[str, Any]]:
        found = {name: data for name, data in self.files.items() if name not in self.documents}
        return {name.removeprefix(f"{PRESETS}."): flatten(data) for name, data in found.items()}


class Project:
    """A folder that holds `content/` and `levels/`, with the presets and values that are asked for on top.

    Reading it runs its plug-ins, unless `plugins` is False.
    """

    def __init__(
        self,
        root: Path | None = None,
        presets: Sequence[str] = (),
        values: Mapping[str, Any] | None = None,
        plugins: bool = True,
    ) -> None:
        self.root = (root or (Path.cwd() if is_project(Path.cwd()) else bundled())).resolve()
        if not is_project(self.root):
            raise BadInput(
                f"{root or self.root} is not a project: it needs content/ and levels/. `trisoul init` makes one."
            )
        self.presets = list(presets)
        self.values = dict(values or {})
        self.loads_plugins = plugins
        self.sources = ProjectFiles()
        self.level_cache = LevelCache(self.root, self.registry)
        self._plugin_loader = PluginLoader(self.root)
        self._plugin_problems: list[Problem] = []
        self.warn: Callable[[Problem], None] = lambda problem: None  # `load` calls it for each stray file.

    @property
    def registry(self) -> Registry:
        return self.sources.registry

    @property
    def skips_plugins(self) -> bool:
        """Whether it has plug-ins, and is opened without them."""
        return not self.loads_plugins and bool(plugin_files(self.root))

    @property
    def is_installed_copy(self) -> bool:
        """Whether these are the installed game's own files, which are never written to."""
        return self.root.is_relative_to(PACKAGE)

    def file_of(self, name: str) -> str:
        return self.sources.paths.get(name) or file_of(name)

    def path_of(self, name: str) -> Path:
        return self.root / self.file_of(name)

    def read(self, changed: Iterable[Path] | None = None) -> ProjectFiles:
        """Reads all files again, or only those at the changed paths. Unchanged files keep their parsed objects."""
        folder = self.root / "content"
        previous = self.sources
        changed_paths = [folder, self.root / "levels"] if changed is None else list(changed)
        in_content = [path for path in changed_paths if path.is_relative_to(folder)]
        registry, plugin_problems = self._plugin_loader.load() if self.loads_plugins else (previous.registry, [])
        rereads_levels = len(in_content) < len(changed_paths) or registry is not previous.registry
        texts = dict(previous.texts)
        files = {name: previous.files[name] for name in texts}
        levels, maps = previous.levels, previous.maps
        paths = dict(previous.paths)
        problems = [
            each
            for each in previous.problems
            if each not in self._plugin_problems and (each.file.startswith("content/") or not rereads_levels)
        ]
        if rereads_levels:
            self.level_cache.use_registry(registry)
            levels, level_problems = self._read_levels()
            maps = {name: parsed for name, parsed in self.level_cache.parsed_maps().items() if name in levels}
            problems += level_problems + level_warnings(self.root)
        for changed_path in in_content:
            relative_path = changed_path.relative_to(self.root).as_posix()
            if any(map(is_hidden, relative_path.split("/"))):
                continue
            problems = [each for each in problems if not f"{each.file}/".startswith(f"{relative_path}/")]
            for name in [name for name, file in paths.items() if f"{file}/".startswith(f"{relative_path}/")]:
                del texts[name], files[name], paths[name]
            keys, warnings = content_files(self.root, changed_path)
            problems += [each for each in warnings if each not in problems]
            for path, name in keys.items():
                file = "/".join(path.parts[len(self.root.parts) :])
                try:
                    if file.count(".") > 1:
                        raise BadInput([Problem("A dot in its name would break its keys. Rename it.", file=file)])
                    text = read_text(path, file)
                    files[name] = previous.files[name] if previous.texts.get(name) == text else parse_toml(text, file)
                    texts[name] = text
                    paths[name] = file
                except BadInput as bad:
                    problems += [replace(problem, key=name) for problem in bad.problems]
        files = dict.fromkeys(["hud", *registry.classes["settings"]], NO_VALUES) | files
        self._plugin_problems = plugin_problems
        problems = sorted([*problems, *plugin_problems], key=lambda problem: problem.file)
        in_order = {name: files[name] for name in sorted(files, key=lambda name: name.split("."))}
        self.sources = ProjectFiles(texts, in_order, levels, problems, paths, registry, maps)
        return self.sources

    def read_registry(self) -> Registry:
        """Reads the project for its definitions. Raises `BadInput` for a plug-in's errors, and for no other file's."""
        if errors := errors_in(problem for problem in self.read().problems if problem.file.endswith(".py")):
            raise BadInput(errors)
        return self.registry

    def _read_levels(self) -> tuple[dict[str, Level], list[Problem]]:
        if not (self.root / "levels").is_dir():
            return {}, [Problem("This folder is missing. Restore it.", file="levels")]
        return self.level_cache.read()

    def overrides(self) -> dict[str, Any]:
        """The values of the chosen presets, and then those from `--set`. A later value replaces an earlier one."""
        values: dict[str, Any] = {}
        for name in self.presets:
            if name not in self.sources.presets:
                unread = [problem for problem in self.sources.problems if problem.key == f"{PRESETS}.{name}"]
                raise BadInput(unread or f"There is no preset {name!r}. {suggest(name, self.sources.presets)}")
            values |= self.sources.presets[name]
        return values | self.values

    def documents(self) -> dict[str, Document]:
        """The documents that were last read, with the overrides applied."""
        return self._usable_documents()[0]

    def _usable_documents(self) -> tuple[dict[str, Document], list[Problem]]:
        """If the project's plug-ins are skipped, what only they would understand is left out, with warnings."""
        documents, values = self.sources.documents, self.overrides()
        if not self.skips_plugins:
            return with_values(documents, values), []
        values = {key: value for key, value in values.items() if not key.startswith(f"{PLUGINS}.")}
        edited = with_values(documents, values)
        usable = {name: without_unknown_names(name, data, self.registry) for name, data in edited.items()}
        return {name: data for name, (data, _) in usable.items()}, [p for _, found in usable.values() for p in found]

    def build(self, previous: Content | None = None) -> tuple[Content | None, list[Problem]]:
        """Builds content from the last read and the overrides. Returns it, or None on errors, and the problems."""
        content, problems = self.build_valid_files(previous)
        return None if errors_in(problems) else content, problems

    def build_valid_files(self, previous: Content | None) -> tuple[Content, list[Problem]]:
        """Like `build`, but if there are errors it still returns content made of the valid files."""
        sources = self.sources
        try:
            documents, left_out = self._usable_documents()
            content, problems = assemble_valid_files(documents, sources.levels, self.registry, previous)
            if self.skips_plugins:
                problems = [replace(p, severity="warning") if isinstance(p, UnknownName) else p for p in problems]
            problems += left_out
        except BadInput as bad:
            content, problems = (
                assemble_valid_files(sources.documents, sources.levels, self.registry, previous)[0],
                bad.problems,
            )
        unread = {problem.key for problem in sources.problems}
        return content, sources.problems + [self.locate(p) for p in problems if not p.key or p.key not in unread]

    def load(self) -> Content:
        for problem in self.read().problems:
            if isinstance(problem, StrayFile):
                self.warn(problem)
        content, problems = self.build()
        if content is None:
            raise BadInput(errors_in(problems))
        return content

    def preset_problems(self, content: Content) -> Iterator[Problem]:
        """The errors that each preset would cause if it were chosen."""
        for name, values in self.sources.presets.items() if not self.skips_plugins else ():
            try:
                problems = errors_in(
                    assemble(with_values(content.documents, values), content.levels, self.registry, content)[1]
                )
            except BadInput as bad:
                problems = bad.problems
            yield from (self._in_preset(problem, name) for problem in problems)

    def locate(self, problem: Problem) -> Problem:
        """The problem, with the file and line at which its key is written."""
        if problem.file or not problem.key:
            return problem

        def sets_it(values: Mapping[str, Any]) -> bool:
            return any(f"{key}.".startswith(f"{problem.key}.") for key in values)

        if sets_it(self.values):
            return replace(problem, file="--set")
        for preset in reversed(self.presets):
            if sets_it(self.sources.presets.get(preset, {})):
                return self._in_preset(problem, preset)
        try:
            name, path = split_key(problem.key, self.sources.texts)
        except BadInput:
            return problem
        return replace(problem, file=self.file_of(name), line=line_of(self.sources.texts[name], tuple(path)))

    def _in_preset(self, problem: Problem, preset: str) -> Problem:
        text = self.sources.texts.get(f"{PRESETS}.{preset}", "")
        line = max(line_of(text, path) for path in (tuple(problem.key.split(".")), (problem.key,)))
        return replace(problem, file=self.file_of(f"{PRESETS}.{preset}"), line=line)
