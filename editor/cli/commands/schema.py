"""`trisoul schema`."""

from game.app.command import FINE, Arguments, CliCommand, Parser, print_json, project_of
from game.loading.problems import BadInput, suggest
from game.schema.file_types import file_type
from game.schema.first_release import schema_of


def _arguments(parser: Parser) -> None:
    parser.add_argument("key", nargs="?", metavar="KEY", help="print the schema of one file, such as player.movement")


def _run(args: Arguments) -> int:
    from editor.documents.json_schemas import FOLDER, json_schema, write_schemas
    from editor.documents.saving import refuse_installed_copy

    project = project_of(args)
    registry = project.read_registry()
    documents = project.sources.documents
    if args.key is None:
        refuse_installed_copy(project)
        written = [f"{FOLDER}/", *write_schemas(project)]
        print_json({"written": written}) if args.json else print(*(f"Wrote {file}" for file in written), sep="\n")
    elif kind := file_type(args.key, registry):
        print_json(json_schema(schema_of(kind, documents.get(args.key, {})), registry))
    else:
        raise BadInput(f"{args.key!r} is not the key of a content file. {suggest(args.key, documents)}")
    return FINE


COMMAND = CliCommand(
    "schema", "Write the JSON Schemas that give a text editor completion.", _run, _arguments, json=True
)
