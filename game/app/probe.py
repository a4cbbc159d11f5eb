"""The `probe` command: how fast this computer runs a fixed scene."""

import itertools
import json
import platform
import re
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.app.command import FINE, Arguments, CliCommand, Parser, project_of
from game.app.launch import Launch
from game.app.outputs import check_outputs
from game.app.play import open_window
from game.app.profiler import HISTORY_FRAMES, summarise_frames
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.declare import DT
from game.schema.story import Story
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import parse_script
from game.version import VERSION

if TYPE_CHECKING:
    from game.app.window import GameWindow
    from game.app.window_layers import Overlay

FORMAT = 1
WARM_UP_FRAMES = 20
MAX_FRAMES = 100_000
MAX_SIDE = 8192
BOUT = "30 right; 14 right jump; 2 attack; 12; 2 attack; 12; 2 spirit1; 10; 2 parry; 10; 2 left dash; 22 left"
BOUT_TICKS = 120


def scene(content: Content, level: str | None, ticks: int) -> ScriptPlayback:
    """The same moves over and over, by a player who cannot be hurt: in the first boss's arena, if no level is named."""
    arenas = (levels[0] for _, levels in sorted(content.arenas.items()))
    game = Game.new(content, level or next(arenas, content.one("story", Story).start))
    lines = "; ".join(["!god on", *[BOUT] * (ticks // BOUT_TICKS + 1)]).replace("; ", "\n")
    return ScriptPlayback(parse_script(lines, "the probe's scene", content), game)


def probe_command(editor: Callable[["GameWindow"], "Overlay"] | None = None) -> CliCommand:
    """`editor` makes the overlay, in a program that has one."""

    def arguments(parser: Parser) -> None:
        add = parser.add_argument
        add(
            "--frames",
            type=int,
            default=HISTORY_FRAMES,
            metavar="N",
            help="how many frames to time (default: %(default)s)",
        )
        add("--size", default="1280x720", metavar="WxH", help="of the window (default: %(default)s)")
        add("--level", metavar="ID_OR_PATH", help="where to play (default: the first boss's arena)")
        add("--out", type=Path, metavar="FILE", help="write the JSON here too")
        if editor:
            add("--with-editor", action="store_true", help="with the editor open")

    def run(args: Arguments) -> int:
        size = _size(args.size)
        project = project_of(args)
        if not 1 <= args.frames <= MAX_FRAMES:
            raise BadInput(f"--frames {args.frames} is not from 1 to {MAX_FRAMES:,}.")
        level = args.level and project.level_cache.include(args.level)
        playback = scene(project.load(), level, WARM_UP_FRAMES + args.frames)
        check_outputs(project, [args.out])
        window = open_window(Launch(project, playback.game, playback), size)
        intents = itertools.cycle(playback)  # Paced frames on a slow computer take more ticks than the scene has.
        window.tick_runner = lambda by_hand: window.launch.step(next(intents))
        if editor and args.with_editor:
            window.attach(editor(window))
        with window.running():
            report = json.dumps(_measure(window, args.frames), indent=2, ensure_ascii=False)
        print(report)
        if args.out:
            write_atomically(args.out, report + "\n")
        return FINE

    return CliCommand("probe", "Play a fixed scene, and print its frame times as JSON.", run, arguments, json=True)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×]\s*(\d{1,9})\s*", text.lower())
    if not match or not all(1 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise BadInput(f"--size {text!r} is not a size such as 1920x1080, with sides of at most {MAX_SIDE}.")
    return int(match[1]), int(match[2])


def _unpaced(window: "GameWindow", frames: int) -> float:
    """Runs one tick a frame, as fast as they will go, so that every computer draws the same frames. Gives the fps."""
    window.profiler.frames = deque(maxlen=frames)
    window.set_vsync(False)

    def frame() -> None:
        window.profiler.keep_frame = True
        window.update_and_paint(DT)
        window.flip()

    _run_frames(window, frame, WARM_UP_FRAMES)
    started = time.perf_counter()
    _run_frames(window, frame, frames)
    return frames / (time.perf_counter() - started)


def _paced(window: "GameWindow", frames: int) -> int:
    """Runs frames as the game does. Gives the number of refreshes that showed no new frame."""
    window.set_vsync(True)
    _run_frames(window, window.paced_frame, WARM_UP_FRAMES)
    before = window.timer.missed_refreshes
    _run_frames(window, window.paced_frame, frames)
    return window.timer.missed_refreshes - before


def _run_frames(window: "GameWindow", frame: Callable[[], None], count: int) -> None:
    done = 0

    def counted_frame() -> None:
        nonlocal done
        frame()
        done += 1

    window.run_frames(counted_frame, until=lambda: done == count)
    if window.finished:
        raise BadInput("The window was closed before the probe was done.")


def _measure(window: "GameWindow", frames: int) -> dict[str, Any]:
    level = window.launch.game.state.room.world.level
    fps = _unpaced(window, frames)
    times = summarise_frames(window.profiler.frames)
    missed = _paced(window, frames)
    return {
        "format": FORMAT,
        "trisoul": VERSION,
        "system": f"{platform.system()} {platform.machine()}",
        "renderer": window.ctx.info.RENDERER,
        "opengl": window.context.get_info().get_version_string(),
        "size": window.get_framebuffer_size(),
        "level": level,
        "editor": window.overlay is not None,
        "frames": frames,
        "fps": round(fps, 1),
        "refresh_rate": round(window.timer.refresh_rate, 2),
        "missed_refreshes": missed,
        "ms": times,
    }
