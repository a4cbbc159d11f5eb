"""The JSON Schemas, tried with Tombi, a real language server for TOML."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.plugins import write_plugin

TOMBI = shutil.which("tombi", path=Path(sys.executable).parent) or "tombi"
WIND = """
@table
class WindSettings(Settings):
    force: Speed = about("How hard it blows.", default=3.0)
"""


def lint(project, *paths):
    command = [TOMBI, "lint", "--offline", "--no-cache", *paths]
    return subprocess.run(command, cwd=project, capture_output=True, text=True, encoding="utf-8", check=False)


def test_tombi_passes_the_shipped_content_and_names_a_misspelt_key_and_a_plugins_limit(trisoul, project):
    write_plugin(project, "wind", WIND)
    (project / "tombi.toml").write_text('# Mine.\ntoml-version = "v1.0.0"\n')
    assert trisoul("schema").status == trisoul("schema").status == 0
    assert (project / "tombi.toml").read_text("utf-8").count("player.movement.json") == 1
    assert (project / "tombi.toml").read_text("utf-8").startswith("# Mine.")
    assert (passed := lint(project, "content")).returncode == 0, passed.stderr
    movement = project / "content/player/movement.toml"
    movement.write_text(movement.read_text("utf-8").replace("coyote =", "coyotee ="), "utf-8")
    (project / "content/plugins/wind.toml").write_text("force = 900.0\n")
    failed = lint(project, "content/player", "content/plugins")
    assert failed.returncode and "coyotee" in failed.stderr and "wind.toml" in failed.stderr


def test_a_numbers_help_has_its_unit_and_limits(trisoul):
    schema = trisoul("schema", "player.movement", "--json").json
    jump = schema["$defs"][schema["properties"]["jump"]["$ref"].rpartition("/")[2]]
    assert jump["properties"]["speed"]["description"].endswith("From 0 to 60 tiles/s.")
