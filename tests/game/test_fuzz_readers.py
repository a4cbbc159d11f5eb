"""Sheets, translations, dialogue, conditions, worlds and map edits with random damage: each is reported, or works."""

import random

import pytest

from editor.documents.maps import edits
from editor.documents.maps.new_objects import palette, with_new_object
from editor.documents.new_things import NewThing, make_new
from editor.documents.workspace import Workspace
from game.loading.catalogs import catalog_problems, compile_catalog
from game.loading.problems import BadInput, errors_in
from game.loading.project import Project
from game.loading.sheets import DEFAULT_SETTINGS, cut_sheet, read_sheet_files
from game.loading.tiled.worlds import read_worlds
from game.session.game import Game
from game.sim.commands import Teleport
from tests.game.test_fuzz import damaged
from tests.support import mashing

ROUNDS = 60
CATALOG = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n > 1);\n"

#, fuzzy
msgid "Pip"
msgstr "Pépin"

msgid "Hold {umbrella} in the steam."
msgstr "Tenez {umbrella} dans la vapeur."

msgctxt "game"
msgid "{count} slot"
msgid_plural "{count} slots"
msgstr[0] "{count} place"
msgstr[1] "{count} places"
"""
WORLD = r"""{"maps": [{"fileName": "orchard.tmx", "x": 16, "y": 0}], "type": "world",
"patterns": [{"regexp": "r(\\d+)_(\\d+)", "multiplierX": 640, "multiplierY": 480, "offsetX": 8, "offsetY": 0}]}"""
CONDITION = "player_above(2) for 1.5 and not (gate_open or hp_below(0.5)) or player_in_range(30) and after(0.2)"


@pytest.fixture
def project(starter):
    return starter


def versions(path, whole, seed, rounds=ROUNDS):
    """Writes one damaged version of a file after another."""
    chance = random.Random(seed)
    path.parent.mkdir(exist_ok=True)
    for _ in range(rounds):
        path.write_text(text := damaged(whole, chance), encoding="utf-8")
        yield text


def assert_some_but_not_all(outcomes):
    assert {bool(each) for each in outcomes} == {False, True}


@pytest.mark.parametrize("sheet", ["beetle", "things"])
def test_damaged_sheets(project, sheet, seed=0):
    def is_refused(text):
        try:
            files = read_sheet_files(project, file)
            places = cut_sheet(files, DEFAULT_SETTINGS).sprites.values()
        except BadInput as bad:
            assert all(problem.file.startswith("content/art/") for problem in bad.problems), text
            return True
        assert all(
            x + width <= files.image.width and y + height <= files.image.height for x, y, width, height, *_ in places
        )
        return False

    path = project / (file := f"content/art/{sheet}.json")
    assert_some_but_not_all(map(is_refused, versions(path, path.read_text("utf-8"), seed, 3 * ROUNDS)))


def test_importing_damaged_sheets(project, seed=0):
    def is_refused(number):
        try:
            return not make_new(Project(project), NewThing("rig", f"crab{number}", path))
        except BadInput:
            return True

    path = project / "sketches/crab.json"
    damaged_sheets = enumerate(versions(path, path.read_text("utf-8"), seed, ROUNDS // 4))
    assert_some_but_not_all(is_refused(number) for number, _ in damaged_sheets)
    assert Project(project).load()


def test_damaged_translations(project, seed=0):
    def problems(text):
        found = [*compile_catalog(project, "fr")[1], *catalog_problems(project)]
        assert all(problem.file == "content/locale/fr.po" for problem in found), text
        return found

    assert_some_but_not_all(map(problems, versions(project / "content/locale/fr.po", CATALOG, seed, 3 * ROUNDS)))


def test_damaged_worlds(project, seed=0):
    def problems(text):
        corners, found = read_worlds(project, ["orchard.tmx", "r1_2.tmx"])
        assert all(abs(side) < 1e12 for corner in corners.values() for side in corner), text
        assert all(problem.file == "levels/all.world" for problem in found), text
        return found

    assert_some_but_not_all(map(problems, versions(project / "levels/all.world", WORLD, seed, 3 * ROUNDS)))


def is_refused_or_plays(project, path, previous, place):
    project.read([path])
    content, problems = project.build(previous)
    assert all(problem.file and problem.message for problem in problems), path.read_text("utf-8")
    if content:
        game = Game.new(content, None)
        game.send(Teleport(*place))
        for tick, intent in enumerate(mashing(random.Random(0), 90)):
            game.step(intent if tick > 20 else intent.then(0, 0, content.registry.button_bits["interact"] * (tick % 2)))
    return errors_in(problems)


def test_damaged_dialogue(project, seed=0):
    content = (opened := Project(project)).load()
    path = opened.root / "content/dialogue/nan.toml"
    texts = versions(path, path.read_text("utf-8"), seed)
    assert_some_but_not_all(is_refused_or_plays(opened, path, content, (12, 2)) for _ in texts)


def test_damaged_conditions(project, seed=0):
    content, chance = (opened := Project(project)).load(), random.Random(seed)
    whole = (path := opened.root / "content/enemies/beetle.toml").read_text("utf-8")
    outcomes = []
    for _ in range(ROUNDS):
        path.write_text(
            f"{whole}\n[[triggers]]\nid = 'a'\nactions = []\nwhen = '''{damaged(CONDITION, chance)}'''", "utf-8"
        )
        outcomes.append(is_refused_or_plays(opened, path, content, (28, 7)))
    assert_some_but_not_all(outcomes)


def test_any_edits_of_a_map_are_saved_as_they_play(project, seed=0):
    chance, key = random.Random(seed), "levels.orchard"
    workspace = Workspace(opened := Project(project), opened.load())
    accepted = []
    for step in range(ROUNDS):
        document, editable = workspace.files[key], workspace.maps[key]
        name, dx, dy = chance.choice(sorted(document)), chance.uniform(-3, 3), chance.choice((0, 0.25, -1, 1e4))
        text = chance.choice(("", 'a<b & "c"', "two\nlines", "魂", "gate_open", " ", "\t"))
        changed = chance.choice(
            (
                edits.moved(editable, document, [name], dx, dy),
                edits.deleted(document, [name]),
                edits.duplicated(editable, document, [name])[0],
                edits.with_properties(document, name, **{chance.choice(("text", "when", "speed")): text}),
                document | {name: document[name] | {"name": text}},
                None,
            )
        )
        added = with_new_object(workspace, key, chance.choice(palette(workspace.content)), (20 + dx, 12))[0]
        accepted.append(workspace.commit({**workspace.files, key: changed} if changed else added))
        if errors_in(workspace.problems):
            workspace.undo()
        if step % 10 == 9:
            assert workspace.save(), workspace.problems
            saved, played = Project(project).load().levels["orchard"], workspace.content.levels["orchard"]
            assert repr((saved.objects, saved.shapes)) == repr(
                (played.objects, played.shapes)
            )  # Plug-ins' classes differ.
    workspace.close()
    assert_some_but_not_all(accepted)
