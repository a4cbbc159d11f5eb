"""Maps as Tiled saves them, and as they go wrong."""

import base64
import gzip
import json
import math
import struct
import zlib

import pymunk
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game.loading.definitions import built_in_registry
from game.loading.problems import BadInput
from game.loading.project import Project
from game.loading.tiled.geometry import bounds, convex_pieces, merge_boxes
from game.loading.tiled.level_cache import LevelCache
from game.loading.tiled.reader import parse_map, playable_level
from game.schema.level import Level
from game.schema.registry import validator
from game.sim.objects.arena import Platform
from game.sim.objects.door import Door
from game.sim.objects.enemy_spawn import EnemySpawn
from game.sim.physics.space import Terrain

SHEET = '<tileset firstgid="1" source="art/sheet.tsx"/>'
SPAWN = '<objectgroup name="start"><object id="90" name="spawn" x="5" y="10"><point/></object></objectgroup>'
TSX = """<tileset name="sheet" tilewidth="10" tileheight="10"><image source="sheet.png"/>
<tile id="1"><objectgroup><object id="1" x="0" y="10"><polygon points="0,0 10,0 10,-10"/></object></objectgroup></tile>
<tile id="2" type="hazard"><objectgroup><object id="1" y="5" width="10" height="5"/></objectgroup></tile>
<tile id="3"><animation><frame tileid="0" duration="9"/></animation></tile></tileset>"""
CELLS = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1)
PACKED = struct.pack("<12I", *CELLS)


@pytest.fixture
def levels(tmp_path):
    (tmp_path / "levels/art").mkdir(parents=True)
    (tmp_path / "levels/art/sheet.tsx").write_text(TSX)
    Image.new("RGB", (20, 20)).save(tmp_path / "levels/art/sheet.png")
    return tmp_path / "levels"


def tmx(body, **changes):
    """A map of 4 × 3 tiles of 10 pixels."""
    attributes = {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10} | changes
    return f"<map {' '.join(f'{key}={str(value)!r}' for key, value in attributes.items())}>{body}</map>"


def layer(cells=CELLS, data="", attributes='name="Solid"'):
    data = data or f'<data encoding="csv">{",".join(map(str, cells))}</data>'
    return f'<layer {attributes} width="4" height="3">{data}</layer>'


def packed(data, compression=""):
    return f'<data encoding="base64" compression="{compression}">\n {base64.b64encode(data).decode()}\n</data>'


def objects(*items):
    return f'<objectgroup name="things">{"".join(items)}</objectgroup>'


def having(**values):
    kinds = {str: "string", bool: "bool", int: "object", float: "float"}
    rows = (f'<property name="{k}" type="{kinds[type(v)]}" value="{str(v).lower()}"/>' for k, v in values.items())
    return f"<properties>{''.join(rows)}</properties>"


def read_level(path):
    try:
        return playable_level(parse_map(path, path.name, built_in_registry()))
    except BadInput as bad:
        return None, bad.problems


@pytest.fixture
def read(levels):
    def run(body, spawn=SPAWN, **changes):
        (levels / "room.tmx").write_text(tmx(SHEET + body + spawn, **changes))
        return read_level(levels / "room.tmx")

    return run


def boxes(level):
    return sorted((shape.material, *bounds(shape.points)) for shape in level.shapes)


def area(points):
    return pymunk.area_for_poly(points)


@pytest.mark.parametrize(
    "data",
    [
        "",
        packed(PACKED),
        packed(zlib.compress(PACKED), "zlib"),
        packed(gzip.compress(PACKED, mtime=0), "gzip"),
        packed(zstandard.compress(PACKED), "zstd"),
        "<data>" + "<tile/>" * 6 + '<tile gid="1"/>' * 6 + "</data>",
    ],
)
def test_every_encoding_gives_the_same_merged_boxes(read, data):
    level, problems = read(layer(data=data))
    assert (boxes(level), level.spawn, problems) == ([("solid", 0, 0, 4, 1), ("solid", 2, 1, 4, 2)], (0.5, 2), [])
    assert all(shape.drawn_by_map for shape in level.shapes)


def test_json_gives_the_level_that_xml_gives(read, levels):
    (levels / "bat.tx").write_text(f'<template><object type="enemy">{having(kind="flyer")}<point/></object></template>')
    from_xml, _ = read(layer() + objects('<object id="1" template="bat.tx" x="15" y="10"/>'))
    items = [{"id": 1, "template": "bat.tx", "x": 15, "y": 10}, {"id": 90, "class": "Spawn", "x": 5, "y": 10}]
    layers = [{"type": "tilelayer", "class": "solid", "data": CELLS}, {"type": "objectgroup", "objects": items}]
    drawn_by_map = {"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "layers": layers}
    text = json.dumps(drawn_by_map | {"tilesets": [{"firstgid": 1, "source": "art\\sheet.tsx"}]})
    (levels / "room.tmj").write_text(text, encoding="utf-8-sig")
    from_json, _ = read_level(levels / "room.tmj")
    assert (from_json.digest, from_json.map_layers) == (from_xml.digest, from_xml.map_layers)
    assert from_json.objects[0].props == EnemySpawn(kind="flyer")


def test_an_infinite_map_is_as_large_as_what_is_in_it(read):
    chunks = '<chunk x="-4" y="2" width="4" height="1">0,1,1,1</chunk>'
    chunks += '<chunk x="0" y="2" width="4" height="1">1,1,0,0</chunk>'
    level, _ = read(layer(data=f'<data encoding="csv">{chunks}</data>'), infinite=1)
    assert (level.width, level.height, level.spawn, boxes(level)) == (5, 2, (3.5, 2), [("solid", 0, 0, 5, 1)])


def test_groups_hand_down_offset_opacity_parallax_and_front(read):
    inner = layer(attributes='name="solid" offsetx="5" opacity="0.5" parallaxx="0.5"')
    level, problems = read(
        f'<group offsetx="10" offsety="-10" opacity="0.5" parallaxx="0.5">{having(front=True)}{inner}</group>'
    )
    (backdrop,) = level.map_layers
    assert boxes(level)[0] == ("solid", 1.5, 1, 5.5, 2)
    assert (backdrop.tint[3], backdrop.parallax, backdrop.front) == (0.25, (0.25, 1), True)
    assert "parallax draws it elsewhere" in problems[0].message


@pytest.mark.parametrize(
    ("flags", "missing"), [(0, (0, 3)), (0x8, (1, 3)), (0x4, (0, 2)), (0xC, (1, 2)), (0x2, (0, 3)), (0xA, (1, 3))]
)
def test_a_tile_collides_by_its_own_shape_flipped_with_it(read, flags, missing):
    level, _ = read(layer([flags << 28 | 2] + [0] * 11))
    assert set(level.shapes[0].points) == {(0, 2), (1, 2), (1, 3), (0, 3)} - {missing}


def test_the_class_of_a_tile_counts_on_a_colliding_layer_only(read):
    cells = [0] * 8 + [3, 3, 3, 1]
    assert boxes(read(layer(cells))[0]) == [("hazard", 0, 0, 3, 0.5), ("solid", 3, 0, 4, 1)]
    assert boxes(read(layer(cells, attributes='name="trees"'))[0]) == []


def test_a_hidden_layer_collides_and_is_left_to_the_pictures_if_there_are_any(read):
    hidden = layer(attributes='name="solid" visible="0"')
    alone, pictured = read(hidden)[0], read(hidden + layer(attributes='name="art"'))[0]
    assert (len(alone.map_layers), alone.shapes[0].drawn_by_map) == (0, False)
    assert (len(pictured.map_layers), pictured.shapes[0].drawn_by_map) == (1, True)


def test_an_object_collides_by_class_then_name_then_layer(read):
    size = 'width="10" height="10"'
    items = f'<object class="Water" name="hazard" {size}/><object name="ONE_WAY" {size}/><object name="rock" {size}/>'
    level, _ = read(f'<objectgroup name="solid">{items}</objectgroup>' + objects(f'<object name="door" {size}/>'))
    assert [(shape.material, shape.drawn_by_map) for shape in level.shapes] == [
        (m, False) for m in ("water", "one_way", "solid")
    ]


def test_objects_turn_and_ellipses_are_round(read):
    turned = '<object type="solid" x="20" y="10" width="20" height="10" rotation="90"/>'
    level, _ = read(objects(turned, '<object type="water" width="20" height="20"><ellipse/></object>'))
    assert boxes(level) == [("solid", 1, 0, 2, 2), ("water", 0, 1, 2, 3)]
    assert area(level.shapes[1].points) == pytest.approx(math.pi, rel=0.03)


def test_a_template_takes_its_tile_from_its_own_tileset(read, levels):
    Image.new("RGB", (30, 10)).save(levels / "art/log.png")
    collection = {"type": "tileset", "name": "props", "tiles": [{"id": 7, "image": "log.png", "type": "one_way"}]}
    (levels / "art/props.tsj").write_text(json.dumps(collection))
    (levels / "art/log.tx").write_text(
        '<template><tileset firstgid="1" source="props.tsj"/><object gid="8"/></template>'
    )
    level, _ = read(objects('<object id="1" template="art/log.tx" x="10" y="20"/>'))
    (placed,) = level.map_layers[0].images
    assert (placed.region.image.endswith("log.png"), placed.x, placed.y, placed.width) == (True, 2.5, 1.5, 3)
    assert boxes(level) == [("one_way", 1, 1, 4, 2)]


def test_things_take_properties_class_properties_and_routes(read):
    door = f'<property name="exit" type="class" propertytype="door">{having(level="gym")}</property>'
    level, problems = read(
        objects(
            f'<object id="1" type="enemy" x="10" y="20">{having(kind="crawler")}<polyline points="0,0 20,0"/></object>',
            f'<object id="2" type="platform" width="20" height="5">{having(speed=2.0, route=1)}</object>',
            f'<object id="3" name="east" x="30" width="10" height="20"><properties>{door}</properties></object>',
        )
    )
    route = (1, 1), (3, 1)
    assert [(each.props, each.x, each.y, each.route) for each in level.objects] == [
        (EnemySpawn(kind="crawler"), 1, 1, route),
        (Platform(speed=2.0), 1, 2.5, route),
        (Door(level="gym"), 3.5, 1, ()),
    ]
    assert problems == []


def test_a_level_survives_json(read):
    level, _ = read(layer() + '<imagelayer name="sky" repeatx="1"><image source="art/sheet.png"/></imagelayer>')
    adapter = validator(Level, built_in_registry()).adapter
    copy = adapter.validate_json(adapter.dump_json(level, by_alias=True))
    assert (copy.shapes, copy.map_layers, len(copy.map_layers)) == (level.shapes, level.map_layers, 2)


BOW_TIE = '<object id="4" type="solid"><polygon points="0,0 10,10 10,0 0,12"/></object>'


@pytest.mark.parametrize(
    ("body", "changes", "words"),
    [
        ("", {"orientation": "isometric"}, "The map is isometric"),
        ("", {"orientation": "hexagonal"}, "The map is hexagonal"),
        ("", {"tilewidth": 0}, "tilewidth"),
        ("", {"width": 10**6}, "the limit is 10,000 a side"),
        ("", {"spawn": ""}, "has no spawn"),
        ("<layer", {}, "room.tmx:1: This is not whole XML"),
        ('<tileset firstgid="9" source="gone.tsx"/>', {}, "tileset 'gone.tsx': The file is missing"),
        (
            '<imagelayer name="sky"><image source="gone.png"/></imagelayer>',
            {},
            "layer 'sky': image 'gone.png': The file",
        ),
        ('<imagelayer name="sky"><image source="art/sheet.tsx"/></imagelayer>', {}, "not a whole image"),
        (layer([5] * 12), {}, "layer 'Solid': tileset 'art/sheet.tsx': It has no tile 4"),
        (layer([-1] * 12), {}, "layer 'Solid': Tile -1 is in no tileset"),
        (layer(CELLS[1:]), {}, "layer 'Solid': 4 × 3 tiles need 12 cells, and its data has only 11"),
        (layer(data=packed(zlib.compress(bytes(10**6)), "zlib")), {}, "its data has more"),
        (layer(data=packed(b"nonsense", "zstd")), {}, "layer 'Solid': Its tile data is damaged"),
        (
            '<layer name="vast" width="9000" height="9000"><data>?</data></layer>',
            {},
            "layer 'vast': It takes the map over",
        ),
        (objects('<object id="4" x="nan"/>'), {}, "layer 'things': object 4: Expected"),
        (objects('<object id="4" template="gone.tx"/>'), {}, "object 4: template 'gone.tx': The file is missing"),
        (objects('<object id="4" type="enemy"/>'), {}, "layer 'things': object 4: kind is missing"),
        (objects('<object id="4" type="trap"/>'), {}, "object 4: A trap needs a width"),
        (objects(f'<object id="4" type="enemy">{having(kind="a", route=8)}</object>'), {}, "object 4: Its route is 8"),
        (objects('<object id="4" type="marker"/>' * 2), {}, "object 4: It needs an id of its own"),
        (objects(BOW_TIE), {}, "object 4: Its outline crosses itself"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_map_is_refused_with_its_file_and_place(read, body, changes, words):
    level, (problem,) = read(body, **changes)
    assert (level, problem.file) == (None, "room.tmx")
    assert words in str(problem)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (objects('<object id="4" type="soild"/>'), "object 4: 'soild' means nothing to the game. Did you mean solid?"),
        (objects('<object id="4" type="savepoint"/>'), "Did you mean save_point?"),
        (
            layer(attributes='name="One Way"'),
            "layer 'One Way': 'One Way' means nothing to the game. Did you mean one_way?",
        ),
        (
            objects(f'<object id="4" type="enemy">{having(kind="a", face_left=True)}</object>'),
            "Did you mean faces_left?",
        ),
        (objects('<object id="4" type="solid"><polyline points="0,0 9,9"/></object>'), "object 4: It has no area"),
        (objects('<object id="4"><text>Hello</text></object>'), "object 4: Text is not drawn"),
        (SPAWN, "has a spawn already"),
        (objects(f'<object id="4" type="marker">{having(when="after the storm")}</object>'), "is ignored"),
        (objects(f'<object id="5" type="solid" width="9" height="9">{having(when="lever")}</object>'), "always there"),
        (objects(f'<object id="6" type="breakable" width="9" height="9">{having(hp="3")}</object>'), "the type int"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ignored_is_named_in_a_warning(read, body, words):
    level, (problem,) = read(body)
    assert (bool(level), problem.severity) == (True, "warning")
    assert words in problem.message


@given(st.lists(st.integers(1, 9), min_size=3, max_size=14), st.booleans())
def test_any_outline_becomes_convex_pieces_of_the_same_area(radii, backward):
    step = math.tau / len(radii)
    star = tuple((round(r * math.cos(n * step), 3), round(r * math.sin(n * step), 3)) for n, r in enumerate(radii))
    pieces = convex_pieces(star[::-1] if backward else star)
    hulls = [pymunk.Poly(None, piece).area for piece in pieces]
    assert hulls == pytest.approx([area(piece) for piece in pieces])
    assert sum(hulls) == pytest.approx(area(star), abs=0.01)


@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_merged_boxes_cover_each_cell_once(cells):
    found = merge_boxes((x, y, x + 1, y + 1) for x, y in cells)
    assert sorted((x, y) for a, b, c, d in found for x in range(a, c) for y in range(b, d)) == sorted(cells)


def test_terrain_is_found_far_away_and_beyond_the_map(read):
    walls = (f'<object type="solid" x="{x}" width="10" height="30"/>' for x in (-500, 900, 3000))
    terrain = Terrain(read(objects(*walls), width=200)[0])
    assert [terrain.ray(0, 1, 100, 1), terrain.ray(0, 1, -100, 1)] == [0.9, 0.49]
    assert [piece.left for piece in terrain.near(299, 0, 302, 2)[0]] == [300]


def test_the_shelf_reads_again_only_when_a_source_changes(read, levels):
    (levels / "rock.tx").write_text('<template><object type="solid" width="10" height="10"/></template>')
    read(layer() + objects('<object id="1" template="rock.tx" x="30"/>'))
    cache = LevelCache(levels.parent, built_in_registry())
    seen = [cache.read()[0]["room"]]
    assert cache.read()[0]["room"] is seen[0]
    for change in (
        lambda: (levels / "rock.tx").write_text('<template><object type="water" width="10" height="10"/></template>'),
        lambda: (levels / "art/sheet.tsx").write_text(TSX.replace("<image", '<tileoffset y="5"/><image')),
        lambda: Image.new("RGB", (40, 40), "red").save(levels / "art/sheet.png"),
    ):
        change()
        seen.append(cache.read()[0]["room"])
    assert [path.name for path in cache.source_files()] == ["sheet.png", "sheet.tsx", "rock.tx", "room.tmx"]
    assert len(set(seen)) == 4
    assert len({level.digest for level in seen}) == 3, "a repainted image does not change play"


def test_the_shelf_notices_a_missing_image_come_back(read, levels):
    read(layer())
    cache = LevelCache(levels.parent, built_in_registry())
    (levels / "art/sheet.png").rename(levels / "away.png")
    assert not cache.read()[0]
    (levels / "away.png").rename(levels / "art/sheet.png")
    assert list(cache.read()[0]) == ["room"]


def test_only_maps_are_levels(read, levels):
    read("")
    others = {"tiles": {"type": "tileset"}, "bat": {"type": "template"}, "types": [], "project": {"folders": []}}
    for name, data in others.items():
        (levels / f"{name}.json").write_text(json.dumps(data))
    (levels / "room.tmj").write_text("{}")
    found, (problem,) = LevelCache(levels.parent, built_in_registry()).read()
    assert (list(found), problem.file, problem.severity) == (["room"], "levels/room.tmj", "warning")


@pytest.mark.parametrize(
    ("item", "status", "words"),
    [
        (
            f'type="enemy">{having(kind="crawlr")}',
            1,
            "object 4: There is no enemy kind 'crawlr'. Did you mean crawler?",
        ),
        (f'type="pickup">{having(item="sword")}', 1, "object 4: There is no item 'sword'"),
        (f'type="door">{having(level="gim")}', 1, "object 4: There is no level 'gim'. Did you mean gym?"),
        (f'type="door">{having(level="gym", door="attic")}', 1, "object 4: There is no door in gym named 'attic'"),
        ('type="solid" width="20" height="20">', 1, "The object spawn at (0.5, 2) is inside a wall"),
        (f'type="enemy" x="-50">{having(kind="crawler")}', 0, "warning: object 4: The enemy at (-5, 3) is outside"),
    ],
    ids=["kind", "item", "level", "door", "spawn", "outside"],
)
def test_check_and_level_name_what_cannot_be_played(trisoul, project, item, status, words):
    (project / "levels/room.tmx").write_text(tmx(SPAWN + objects(f'<object id="4" {item}</object>')))
    result = trisoul("check")
    assert result.status == status
    assert f"levels/room.tmx: {words}" in result.out
    assert f"levels/room.tmx: {words}" in trisoul("level", "room").out


def test_a_project_needs_a_level(project):
    for path in (project / "levels").glob("*.tmx"):
        path.unlink()
    with pytest.raises(BadInput, match="There is no level to play"):
        Project(project).load()


def test_a_broken_map_is_one_problem_however_many_doors_lead_to_it(trisoul, project):
    (project / "levels/room.tmx").write_text(
        tmx(SPAWN + objects(f'<object id="4" type="door">{having(level="b")}</object>'))
    )
    (project / "levels/b.tmx").write_text("<map")
    assert [problem["file"] for problem in trisoul("check", "--json").json["problems"]] == ["levels/b.tmx"]


def test_level_counts_a_map_with_no_spawn(trisoul, read, levels):
    read(f'<group>{layer()}{objects("<object/>")}</group><imagelayer name="empty"/>', spawn="")
    found = trisoul("level", levels / "room.tmx", "--json").json
    wanted = {"tile_layers": 1, "image_layers": 1, "tiles": 6, "objects": 1, "spawn": None, "shapes": {"solid": 2}}
    assert {key: found[key] for key in wanted} == wanted
    assert trisoul("level", levels / "art/sheet.tsx").status == trisoul("level", "nowhere").status == 2


def test_the_tiled_project_is_current(trisoul):
    assert trisoul("tiled").out == "Tiled has every class already.\n", "run `trisoul tiled`"


@pytest.mark.parametrize(("width", "height"), [(30, 10), (10, 30), (20, 20)])
@pytest.mark.parametrize("rotation", [0, 30])
def test_a_capsule_is_a_rectangle_with_round_ends(read, width, height, rotation):
    size = f'width="{width}" height="{height}" rotation="{rotation}"'
    level, problems = read(objects(f'<object id="4" type="solid" {size}><capsule/></object>'))
    radius = min(width, height) / 20
    exact = width * height / 100 - (4 - math.pi) * radius**2
    assert not problems and sum(area(shape.points) for shape in level.shapes) == pytest.approx(exact, rel=0.03)


def test_each_unknown_object_class_gets_one_warning(read):
    classes = ["torch", "torch", "soild", "torch", "soild", "", "Solid"]
    items = (f'<object id="{n}" type="{name}" width="5" height="5"/>' for n, name in enumerate(classes, 1))
    level, (torches, slips) = read(objects(*items))
    assert level and "object 1: 'torch' means nothing" in torches.message and "3 objects" in torches.message
    assert "Did you mean solid? 2 objects" in slips.message


def test_a_closed_top_is_a_ceiling_over_the_whole_map(read):
    (opened, _), (closed, problems) = read(layer()), read(having(closed_top=True) + layer())
    ((material, left, bottom, right, _),) = set(boxes(closed)) - set(boxes(opened))
    assert (material, bottom, problems) == ("solid", 3, []) and left <= 0 < 4 <= right


def test_an_animated_tile_has_its_frames(read):
    level, problems = read(layer([4] * 12))
    (tile,) = level.map_layers[0].tiles.values()
    assert ([(region.rect, seconds) for region, seconds in tile.frames], problems) == ([((0, 0, 10, 10), 0.009)], [])


def test_an_object_whose_class_meant_nothing_in_the_first_release_cannot_spoil_its_level(read):
    level, (problem,) = read(objects('<object id="4" type="gate" width="9" height="9"/>'))
    assert (level.objects, problem.severity) == ((), "warning") and "opens_when" in problem.message


@pytest.mark.parametrize(
    ("world", "position"),
    [
        ({"maps": [{"fileName": "./room_2_1.tmx", "x": 50, "y": -20}]}, (5, -1)),
        ({"patterns": [{"regexp": r"room_(\d+)_(\d+)\.tmx", "multiplierX": 40, "multiplierY": 30}]}, (8, -6)),
        ({"maps": [{"fileName": "room_2_1.tmx", "x": "far"}]}, None),
        ({"patterns": [{"regexp": "room("}]}, None),
        ({"maps": [{"fileName": "room_21.tmx"}]}, None),
    ],
)
def test_a_world_places_its_maps_and_a_broken_one_is_a_warning(levels, world, position):
    (levels / "room_2_1.tmx").write_text(tmx(SHEET + SPAWN))
    (levels / "all.world").write_text(json.dumps(world), "utf-8-sig")
    found, problems = LevelCache(levels.parent, built_in_registry()).read()
    assert found["room_2_1"].world_position == position
    assert [(it.file, it.severity) for it in problems] == [("levels/all.world", "warning")] * (position is None)
