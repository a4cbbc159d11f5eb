"""The `replay` command."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, project_of
from game.app.display import has_display
from game.app.launch import Launch
from game.app.outputs import check_outputs
from game.app.play import open_window
from game.loading.files import write_atomically
from game.loading.keys import changed_values
from game.loading.problems import BadInput, Problem
from game.loading.project import Project
from game.schema.content import Content
from game.session import trace
from game.session.log import TickError

if TYPE_CHECKING:
    from game.app.window import GameWindow
    from game.session.recordings.reading import Recording

MAX_KEYS_SHOWN = 8


def replay_command(edit: Callable[["GameWindow", "Recording", int], None] | None = None) -> CliCommand:
    """`edit` puts a recording on the editor's timeline at a tick, in a program that has an editor."""

    def arguments(parser: Parser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="a recording or a playtest report")
        add("--verify", action="store_true", help="with no window, check that it plays as it did")
        add("--what-if", action="store_true", help="with no window, say where today's content first departs from it")
        add("--trace", type=Path, metavar="FILE", help="write a line of JSON for each tick")
        add("--export", type=Path, metavar="FILE", help="with no window, write it as an input script")
        add("--picture", type=Path, metavar="FILE", help="with no window, write a report's screenshot, a JPEG")
        add("--from", dest="since", type=int, metavar="TICK", help="show, trace or export what follows this tick")
        add("--to", dest="until", type=int, metavar="TICK", help="and stop after this one")
        if edit:
            add("--edit", action="store_true", help="open it on the editor's timeline")

    def run(args: Arguments) -> int:
        from game.session.recordings.reading import read_recording

        project = project_of(args)
        today = project.load()
        recording = read_recording(args.file, today, project.sources.presets)
        since, until = _stretch(args, recording)
        check_outputs(project, [args.export, args.picture, args.trace], {args.file: "the recording"})
        print(recording.log.caption)
        _write_files(args, recording, since, until, today)
        status = _verify(recording) if args.verify and not args.what_if else FINE
        if args.what_if and _departs(recording, today) and args.verify:
            status = FAILED
        if args.verify or args.what_if or args.export or args.picture:
            return status
        if not has_display():
            raise BadInput("There is no display. Use --verify, or set ARCADE_HEADLESS=1 to draw off-screen.")
        if edit and args.edit:
            window = _window(project, recording, today)
            edit(window, recording, recording.stored.moment if args.since is None else since)
        else:
            from game.app.replay_viewer import ReplayViewer

            window = _window(project, recording, recording.log.content)
            ReplayViewer(window, recording, since, until)
        window.play()
        return FINE

    return CliCommand("replay", "Show, verify or export a recording.", run, arguments)


def _window(project: Project, recording: "Recording", content: Content) -> "GameWindow":
    from game.session.game import Game

    return open_window(Launch(project, Game(content, recording.game().state)))


def _stretch(args: Arguments, recording: "Recording") -> tuple[int, int]:
    log = recording.log
    since, until = log.start if args.since is None else args.since, log.end if args.until is None else args.until
    if not log.start <= since <= until <= log.end:
        raise BadInput(f"--from {since} --to {until} is not a stretch of its ticks, {log.start} to {log.end}.")
    return since, until


def _write_files(args: Arguments, recording: "Recording", since: int, until: int, today: Content) -> None:
    from game.session.recordings.export import export_script, export_warning

    if args.picture:
        if not recording.stored.screenshot:
            raise BadInput(f"{args.file} holds no screenshot.")
        write_atomically(args.picture, recording.stored.screenshot)
    if args.export:
        script = export_script(recording.log, since, until, today)
        write_atomically(args.export, script)
        if warning := export_warning(script, recording.log, until, today):
            print(Problem(warning, file=str(args.export), severity="warning"), file=sys.stderr)
    if args.trace:
        game = recording.game(since)
        game.queue_content(today)
        with args.trace.open("w", buffering=1, encoding="utf-8") as file:
            try:
                while game.state.tick < until:
                    game.step_with_logged_input(recording.log) if args.what_if else game.replay_tick()
                    file.write(json.dumps(trace.row(game)) + "\n")  # One write, so an interrupt leaves whole lines.
            except TickError as tick_error:
                print(f"The trace ends early. {tick_error}", file=sys.stderr)


def _verify(recording: "Recording") -> int:
    from game.session.recordings.verification import RecordingVerifier

    verifier = RecordingVerifier(recording)
    for _ in verifier.run():
        if verifier.desync:
            break
    print(verifier.verdict(), file=sys.stdout if verifier.is_in_sync else sys.stderr)
    return FINE if verifier.is_in_sync else FAILED


def _departs(recording: "Recording", today: Content) -> bool:
    from game.session.recordings.verification import what_if

    desync, log = what_if(recording, today), recording.log
    if desync is None:
        print("Under today's content it plays just the same.")
        return False
    then = log.content_at(desync.tick)
    level = log.state_at(desync.tick - 1)[0].room.world.level
    changed = list(changed_values(then.documents, today.documents))
    if level not in today.levels or today.levels[level].digest != then.levels[level].digest:
        changed.insert(0, f"the level {level}")
    print(f"Under today's content it first departs at tick {desync.tick}, in {level}: {desync}.")
    if changed:
        print(f"Changed since: {', '.join(changed[:MAX_KEYS_SHOWN])}{', …' * (len(changed) > MAX_KEYS_SHOWN)}")
    return True
