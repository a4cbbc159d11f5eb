"""What all commands share: their common flags, their output and their exit status."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.app.signals import Interrupted, raising_interrupts
from game.app.terminal import escaped_output
from game.loading.files import parse_value
from game.loading.plugins.errors import locating_plugin_errors
from game.loading.problems import BadInput, suggest
from game.loading.project import Project, program_name
from game.version import VERSION

Arguments = argparse.Namespace
Parser = argparse.ArgumentParser
FINE, FAILED, BAD_INPUT = 0, 1, 2


@dataclass(frozen=True)
class CliCommand:
    """A command's module is imported on every start, so it imports anything slow, such as arcade, only in `run`."""

    name: str
    help: str
    run: Callable[[Arguments], int]
    arguments: Callable[[Parser], object] = lambda parser: None
    json: bool = False


def project_of(args: Arguments) -> Project:
    values = {}
    for pair in args.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise BadInput(f"--set {pair!r} has no value. Write KEY=VALUE.")
        values[key.strip()] = parse_value(value.strip())
    project = Project(args.project, args.preset, values, plugins=not args.no_plugins)
    project.warn = lambda problem: print(problem, file=sys.stderr)
    return project


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, ensure_ascii=False))


@escaped_output()
def dispatch(commands: Sequence[CliCommand], argv: Sequence[str]) -> int:
    """Runs the command that the arguments name; `play` if they name none."""
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    try:
        names = [command.name for command in commands]
        if not argv[0].startswith("-") and argv[0] not in names:
            raise BadInput(f"{argv[0]!r} is not a command. {suggest(argv[0], names)}")
        with raising_interrupts(), locating_plugin_errors():
            args = _parser(commands).parse_args(argv)
            return int(args.run(args))
    except BadInput as bad:
        print(bad, file=sys.stderr)
        if sys.platform == "win32" and getattr(sys, "frozen", False) and not sys.argv[1:]:
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, str(bad), program_name(), 0)  # A double click shows no console.
    except BrokenPipeError:
        return FINE
    except OSError as error:
        print(f"{error.filename or program_name()}: {error.strerror or error}.", file=sys.stderr)
    except Interrupted as interrupted:
        return interrupted.exit_status
    return BAD_INPUT


def _parser(commands: Sequence[CliCommand]) -> Parser:
    parser = Parser(prog=program_name(), description="A 2D action game with a live tuning editor.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for command in commands:
        sub = subparsers.add_parser(command.name, help=command.help, description=command.help, allow_abbrev=False)
        command.arguments(sub)
        if command.json:
            sub.add_argument("--json", action="store_true", help="print one JSON document and nothing else")
        sub.add_argument("--project", type=Path, metavar="DIR", help="a folder that holds content/ and levels/")
        sub.add_argument("--preset", action="append", default=[], metavar="NAME", help="lay a preset over the content")
        sub.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="lay one value over that")
        sub.add_argument("--no-plugins", action="store_true", help="load none of the project's Python")
        sub.set_defaults(run=command.run)
    return parser
