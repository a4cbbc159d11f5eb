"""`trisoul schema`."""

from game.app.command import FINE, Arguments, CliCommand, Parser, print_json, project_of
from game.loading.problems import BadInput, suggest
from game.schema.file_types import file_type
from game.schema.first_release import schema_of
from game.schema.registry import validator


def _arguments(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="a content file's key, such as player.movement")


def _run(args: Arguments) -> int:
    project = project_of(args)
    registry = project.read_registry()
    kind = file_type(args.key, registry)
    if kind is None:
        raise BadInput(f"{args.key!r} is not the key of a content file. {suggest(args.key, project.sources.documents)}")
    print_json(validator(schema_of(kind, project.sources.documents.get(args.key, {})), registry).adapter.json_schema())
    return FINE


COMMAND = CliCommand("schema", "Print the JSON Schema of a content file.", _run, _arguments, json=True)
