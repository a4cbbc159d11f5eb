"""`trisoul set`."""

from game.app.command import FINE, Arguments, CliCommand, Parser, project_of
from game.loading.files import parse_value


def _arguments(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="such as player.movement.jump.speed")
    parser.add_argument("value", metavar="VALUE", help="as it would be written in TOML")


def _run(args: Arguments) -> int:
    from editor.documents.saving import save_values
    from editor.documents.search import setting_at
    from game.session.locks import locked

    project = project_of(args)
    with locked(project.root):
        project.read()
        project.overrides()
        setting = setting_at(project.build_valid_files(None)[0], args.key)
        value = parse_value(args.value)
        if setting and setting.type.kind in ("text", "reference") and not isinstance(value, str):
            value = args.value  # A name such as 007 or true is text all the same.
        files = save_values(project, {args.key: value})
    print(f"Set {args.key} in {files[0]}." if files else f"{args.key} has that value already.")
    return FINE


COMMAND = CliCommand("set", "Change one value in its file, and nothing else.", _run, _arguments)
