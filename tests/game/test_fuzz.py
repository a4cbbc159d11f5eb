"""Scripts, content and levels with random damage: each is refused with its place, or it plays."""

import itertools
import random
import re

import pytest
from PIL import Image

from game.loading.problems import BadInput, errors_in
from game.loading.project import Project, bundled
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import parse_script
from game.sim.commands import FireSkill, Spawn
from tests.support import mashing, shipped

ROUNDS = 60
TOKEN = re.compile(r"[\w.+-]+|\s+|.", re.DOTALL)
ODDITIES = (
    "", "0", "-1", "0.0", "1e308", "1e-320", "nan", "inf", "9" * 30, "9" * 5000, "true", '""', "[]", "{}", "[[]]",
    "null", "2026-01-01", "١٢", "²", "魂", "\0", "\n", "a.b", "..", "/", "[" * 3000, "x" * 5000,
)  # fmt: skip
SCRIPT = """30 right jump; 2 stick=0.5,-1; !teleport 9 4; !give hp -2; !hurt 1; !hurt 5 boss; !unlock swim; !god on
!spawn crawler 12 3; !set player.movement.jump.speed 12; !rewind 9; !force dash; !level duellist; !phase 2; 3 attack
!fire duellist.slash; !item geo_cache; 9; !expect player.layers.0.weight > 0; !expect enemies.0.hp != 3; !restart; 1"""
TILESET = """<tileset name="t" tilewidth="8" tileheight="8" margin="0" spacing="0"><image source="t.png"/><tile id="1">
<objectgroup><object id="1" x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile></tileset>"""
MAPS = {
    "a.tmx": """<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8" infinite="0">
<tileset firstgid="1" source="t.tsx"/><group offsetx="1" opacity="0.5" tintcolor="#ff0000" parallaxx="1">
<layer name="solid" width="3" height="3"><data encoding="csv">0,0,0,0,0,2,1,1,1</data></layer>
<imagelayer repeatx="1"><image source="t.png"/></imagelayer></group><objectgroup name="things">
<object id="1" type="spawn" x="4" y="9"/><object id="2" gid="2" x="9" y="8" width="8" height="8" rotation="30"/>
<object id="3" type="water" x="9" y="1" width="5" height="4"><ellipse/></object><object id="4" x="0" y="0">
<polyline points="0,0 9,0"/></object><object id="5" type="platform" x="0" y="0" width="8" height="2"><properties>
<property name="route" type="object" value="4"/><property name="speed" type="float" value="2"/></properties></object>
</objectgroup></map>""",
    "a.tmj": """{"type": "map", "orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 8, "tileheight": 8,
"infinite": true, "tilesets": [{"firstgid": 1, "source": "t.tsx"}], "layers": [{"type": "tilelayer", "name": "solid",
"chunks": [{"x": 0, "y": 2, "width": 3, "height": 1, "data": [1, 1, 2]}]}, {"type": "objectgroup", "name": "things",
"objects": [{"id": 1, "type": "spawn", "x": 4, "y": 9}, {"id": 2, "type": "enemy", "x": 12, "y": 9, "polyline":
[{"x": 0, "y": 0}, {"x": 5, "y": 0}], "properties": [{"name": "kind", "type": "string", "value": "crawler"}]}]}]}""",
}


def damaged(text, chance):
    """With a few words changed for odd ones or for others of its own, or cut short."""
    tokens = TOKEN.findall(text)
    words = [index for index, token in enumerate(tokens) if token[0].isalnum()]
    numbers = [index for index in words if tokens[index][0].isdigit()] or words
    if chance.random() < 0.3:  # Most other damage is refused, and this gets further in.
        tokens[chance.choice(numbers)] = chance.choice(("0", "1", "7", "64", "100000"))
        return "".join(tokens)
    for _ in range(chance.randint(1, 2)):
        index = chance.choice(chance.choice((words, numbers, range(len(tokens)))))
        tokens[index] = chance.choice(ODDITIES) if chance.random() < 0.7 else tokens[chance.choice(words)]
    return "".join(tokens[: chance.randrange(len(tokens))] if chance.random() < 0.05 else tokens)


def is_refused_or_plays(project, path, text, level, orders=()):
    path.write_text(text, encoding="utf-8")
    project.read([path])
    content, problems = project.build(previous=shipped())
    assert all(problem.file and problem.message for problem in problems), text
    assert (content is None) == bool(errors_in(problems))
    if content and level in content.levels:
        game = Game.new(content, level)
        game.commands += orders
        for intent in mashing(random.Random(0), 90):
            game.step(intent)
    return content is None


def test_damaged_scripts(seed=0):
    chance, refused = random.Random(seed), 0
    for _ in range(ROUNDS * 3):
        game = Game.new(shipped(), "spider_guard")
        try:
            script = parse_script(damaged(SCRIPT.replace(";", "\n"), chance), "script", game.content)
            for intent in itertools.islice(ScriptPlayback(script, game), 200):
                game.step(intent)
        except BadInput as bad:
            assert all(problem.file == "script" and problem.line for problem in bad.problems), bad
            refused += 1
    assert 0 < refused < ROUNDS * 3


def test_damaged_content(project, seed=0):
    chance, opened, refused = random.Random(seed), Project(project), 0
    opened.read()
    for _ in range(ROUNDS):
        path = chance.choice(sorted(opened.root.glob("content/**/*.toml")))
        whole, parts = path.read_text(encoding="utf-8"), path.relative_to(opened.root).with_suffix("").parts
        boss = parts[2] if parts[1] == "bosses" and parts[2] != "shared" else "duellist"
        orders = [FireSkill(f"{boss}.{parts[-1]}"), Spawn(parts[-1], 9, 3)]
        refused += is_refused_or_plays(opened, path, damaged(whole, chance), boss, orders)
        path.write_text(whole, encoding="utf-8")
        opened.read([path])
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize("name", [*MAPS, "t.tsx", "spider_guard.tmx"])
def test_damaged_levels(project, name, seed=0):
    chance, opened = random.Random(seed), Project(project)
    folder, own = opened.root / "levels", (bundled() / "levels/spider_guard.tmx").read_text(encoding="utf-8")
    Image.new("RGB", (16, 8)).save(folder / "t.png")
    files = (
        {"t.tsx": TILESET, "a.tmx": MAPS["a.tmx"]} if name == "t.tsx" else {"t.tsx": TILESET, name: MAPS.get(name, own)}
    )
    for file, text in files.items():
        (folder / file).write_text(text, encoding="utf-8")
    opened.load()
    level = "a" if name != "spider_guard.tmx" else "spider_guard"
    refused = sum(
        is_refused_or_plays(opened, folder / name, damaged(files[name], chance), level) for _ in range(ROUNDS // 3)
    )
    assert 0 < refused < ROUNDS // 3
