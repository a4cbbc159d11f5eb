"""`trisoul translate`."""

from game.app.command import FINE, Arguments, CliCommand, Parser, print_json, project_of
from game.loading.catalogs import LANGUAGE_CODE, catalog_file
from game.loading.problems import BadInput


def _arguments(parser: Parser) -> None:
    parser.add_argument("code", metavar="CODE", help="a language, such as zh_CN, fr or pt_BR")


def _run(args: Arguments) -> int:
    from editor.documents.translations import update_catalog

    if not LANGUAGE_CODE.fullmatch(args.code):
        raise BadInput(f"{args.code!r} is not a language's code. Write one such as zh_CN, fr or pt_BR.")
    project = project_of(args)
    catalog = update_catalog(project, project.load(), args.code)
    counts = {
        "translated": len(catalog.translated_entries()),
        "fuzzy": len(catalog.fuzzy_entries()),
        "untranslated": len(catalog.untranslated_entries()),
        "obsolete": len(catalog.obsolete_entries()),
    }
    file = catalog_file(args.code)
    if args.json:
        print_json({"file": file, **counts})
    else:
        print(f"Wrote {file}: {', '.join(f'{count} {kind}' for kind, count in counts.items())}.")
    return FINE


COMMAND = CliCommand("translate", "Write or update the project's .po file for a language.", _run, _arguments, json=True)
