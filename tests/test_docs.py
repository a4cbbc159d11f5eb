"""The manual's examples work, and its generated page is current."""

import re
import runpy

from game.loading.project import bundled

ROOT = bundled()


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [re.sub(r"(?m)^   ", "", block) for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def test_the_tuning_reference_is_what_the_schema_makes():
    page = runpy.run_path(str(ROOT / "scripts/reference.py"))["page"]()
    assert (ROOT / "docs/tuning.md").read_text(encoding="utf-8") == page, "run scripts/reference.py"


def test_the_python_example_rewinds_its_jump():
    exec(blocks("commands.md", "python")[0], names := {})
    assert names["game"].state["tick"] == 0


def test_the_example_script_passes(trisoul, tmp_path):
    (script := tmp_path / "script.txt").write_text(blocks("commands.md", "text")[0])
    assert trisoul("run", script).status == 0


def test_the_boss_guide_ends_in_a_tested_skill(trisoul, project):
    assert trisoul("new", "boss", "ogre").status == trisoul("new", "skill", "ogre.quake").status == 0
    wave, choice = blocks("bosses.md", "toml")
    pattern, phase = (
        project / "content/bosses/ogre/patterns/quake.toml",
        project / "content/bosses/ogre/phases/first.toml",
    )
    pattern.write_text(pattern.read_text("utf-8").partition("[[effects]]")[0] + wave, "utf-8")
    phase.write_text(phase.read_text("utf-8") + choice, "utf-8")
    (script := project / "quake.txt").write_text(blocks("bosses.md", "text")[0])
    assert trisoul("check", "--json").json == {"problems": []}
    ran = trisoul("run", script, "--level", "ogre")
    assert (ran.status, ran.err) == (0, "")


def test_every_link_leads_to_a_file_and_a_heading():
    for page in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], page.name
