"""`trisoul tiled`."""

from game.app.command import FINE, Arguments, CliCommand, project_of
from game.loading.problems import BadInput


def _run(args: Arguments) -> int:
    from editor.documents.tiled_project import update_tiled_project

    project = project_of(args)
    if project.is_installed_copy:
        raise BadInput("These are the installed game's own files. Make a project of your own: `trisoul init DIR`.")
    project.read_registry()
    written = update_tiled_project(project.root, project.build_valid_files(None)[0])
    print("\n".join(f"Wrote {file}" for file in written) or "Tiled has every class already.")
    return FINE


COMMAND = CliCommand("tiled", "Put the project's classes of level object in its Tiled project.", _run)
