"""Editing a map's objects: what a save writes, and how edits merge with what Tiled saves."""

import json

import pytest

from editor.documents.maps import edits
from editor.documents.maps.new_objects import palette, with_new_object
from game.loading.project import Project

KEY = "levels.room"
TEMPLATE = """<template><object type="platform" width="96" height="16">
<properties><property name="one_way" type="bool" value="true"/></properties></object></template>"""
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="30" height="16" tilewidth="32" tileheight="32" nextobjectid="7" odd='1'>
 <!-- 青蛟 <object id="2" x="1"/> -->
 <group id="3" name="all" offsetx="16" offsety="-8">
  <objectgroup id="1" name="things">
   <object id="1" type="solid" x="0" y="488" width="900" height="32"/>
   <object id="2" template="ledge.tx" y='300.50' x = "200"/>
   <object id="3" name="门 &amp; co" type="switch" x="320" y="440" width="32" height="48">
    <properties>
     <property name="flag" value="lever"/>
     <property name="mine" type="color" value="#ff102030"/>
    </properties>
   </object>
   <object id="4" type="solid" x="600" y="488"><polygon points="0,0 96,0 96,-64"/></object>
   <object id="5" type="spawn" x="100" y="488"><point/></object>
   <object id="6" type="enemy" x="500" y="488"><properties><property name="kind" value="dummy"/></properties></object>
  </objectgroup>
 </group>
</map>
"""
OBJECTS = [
    {"id": 1, "type": "solid", "x": 0, "y": 488, "width": 900, "height": 32},
    {"id": 2, "template": "ledge.tx", "y": 300.5, "x": 200},
    {"id": 3, "name": "门 & co", "type": "switch", "x": 320, "y": 440, "width": 32, "height": 48}
    | {
        "properties": [
            {"name": "flag", "type": "string", "value": "lever"},
            {"name": "mine", "type": "color", "value": "#ff102030"},
        ]
    },
    {
        "id": 4,
        "type": "solid",
        "x": 600,
        "y": 488,
        "polygon": [{"x": 0, "y": 0}, {"x": 96, "y": 0}, {"x": 96, "y": -64}],
    },
    {"id": 5, "type": "spawn", "x": 100, "y": 488, "point": True},
    {
        "id": 6,
        "type": "enemy",
        "x": 500,
        "y": 488,
        "point": True,
        "properties": [{"name": "kind", "type": "string", "value": "dummy"}],
    },
]
LAYER = {"id": 1, "type": "objectgroup", "name": "things", "objects": OBJECTS}
MAP = {
    "type": "map",
    "orientation": "orthogonal",
    "width": 30,
    "height": 16,
    "tilewidth": 32,
    "tileheight": 32,
    "nextobjectid": 7,
}
MAP["layers"] = [{"id": 3, "type": "group", "offsetx": 16, "offsety": -8, "layers": [LAYER]}]
FORMS = {
    "tmx": ("room.tmx", TMX.encode()),
    "tmx from Windows": ("room.tmx", TMX.replace("\n", "\r\n").encode("utf-8-sig")),
    "json": ("room.tmj", json.dumps(MAP, indent=1, ensure_ascii=False).encode()),
    "json from Windows": ("room.tmj", json.dumps(MAP, indent=4).replace("\n", "\r\n").encode("utf-8-sig")),
    "json on one line": ("room.json", json.dumps(MAP, separators=(",", ":")).encode()),
}


class Room:
    def __init__(self, path, workspace):
        self.path, self.workspace, self.original = path, workspace, path.read_bytes()

    def edit(self, change, *arguments):
        workspace = self.workspace
        assert workspace.commit({**workspace.files, KEY: change(workspace.maps[KEY], workspace.files[KEY], *arguments)})

    def object(self, name):
        return self.workspace.maps[KEY].objects_of(self.workspace.files[KEY], self.workspace.content.registry)[name]

    @property
    def level(self):
        return self.workspace.content.levels["room"]

    def saved(self):
        """Saves, and checks that the file gives the level that was being played."""
        digest = self.level.digest
        assert self.workspace.save(), self.workspace.problems
        assert Project(self.workspace.project.root).load().levels["room"].digest == digest
        assert self.workspace.changes == []
        return self.path.read_bytes()

    def changed_by_tiled(self, old, new):
        assert self.original.count(old) == 1
        self.path.write_bytes(self.original.replace(old, new))
        self.workspace._reload(None)


@pytest.fixture(params=FORMS)
def room(request, project, open_workspace):
    name, data = FORMS[request.param]
    (project / "levels/ledge.tx").write_text(TEMPLATE)
    (path := project / "levels" / name).write_bytes(data)
    return Room(path, open_workspace())


def test_moving_an_object_changes_only_the_digits_of_its_position(room):
    before = room.level.by_id[2]
    room.edit(edits.moved, ["2"], 2, 0)
    assert (room.level.by_id[2].x, room.level.by_id[2].y) == (before.x + 2, before.y)
    assert room.saved() == room.original.replace(b"200", b"264")


def test_an_undone_save_gives_back_the_same_bytes(room):
    room.edit(edits.moved, ["3", "4"], 1, 1)
    assert room.workspace.edit(f"{KEY}.3.duration", 2.5)
    room.saved()
    for _ in range(2):
        room.workspace.undo()
    assert room.saved() == room.original


def test_sizes_points_and_properties_are_saved_and_the_unknown_is_kept(room):
    room.edit(edits.resized, room.object("2"), (-1, 0), -1, 0)
    room.edit(edits.with_point_moved, room.object("4"), 2, 0, 1)
    assert room.workspace.edit_all(
        {f"{KEY}.2.one_way": False, f"{KEY}.3.actions": "say text=\"<青> & 'co'\" duration=1\nwait duration=1"}
    )
    data = room.saved()
    assert (room.level.by_id[2].width, room.level.by_id[2].props.one_way) == (4, False)
    assert b"ledge.tx" in data and b"#ff102030" in data and data[:3] == room.original[:3]
    assert data.count(b"\n") == data.count(b"\r\n") or b"\r" not in room.original


def test_every_class_of_the_palette_can_be_added_and_deleted(room):
    workspace = room.workspace
    for index, kind in enumerate(palette(workspace.content)):
        assert workspace.commit(with_new_object(workspace, KEY, kind, (6 + index * 0.5, 6))[0]), (
            kind,
            workspace.problems,
        )
    assert len(room.level.objects) == 3 + len(workspace.content.registry.classes["level_object"])
    room.saved()
    room.edit(lambda _, document: edits.deleted(document, [name for name in document if int(name) > 6]))
    assert room.saved().replace(str(7 + len(palette(workspace.content))).encode(), b"7") == room.original


def test_an_edit_that_breaks_the_level_is_refused(room):
    workspace = room.workspace
    assert not workspace.commit({**workspace.files, KEY: edits.deleted(workspace.files[KEY], ["5"])})
    assert "no spawn" in workspace.problems[0].message and workspace.changes == []


def test_edits_merge_with_tileds_by_object(room):
    room.edit(edits.moved, ["2"], 2, 0)
    room.changed_by_tiled(b"320", b"352")
    assert room.workspace.conflicts == []
    assert room.saved() == room.original.replace(b"200", b"264").replace(b"320", b"352")


def test_a_value_that_both_changed_is_asked_about(room):
    room.edit(edits.moved, ["2"], 2, 0)
    room.changed_by_tiled(b"200", b"208")
    (conflict,) = room.workspace.conflicts
    assert (conflict.key, conflict.before, conflict.after) == (f"{KEY}.2.x", 208, 264)
    assert not room.workspace.save()
    room.workspace.keep_edit(conflict)
    assert room.saved() == room.original.replace(b"200", b"264")


def test_objects_that_both_added_under_one_id_are_both_kept(room):
    room.edit(lambda *both: edits.duplicated(*both, ["2"])[0])
    if room.path.suffix == ".tmx":
        room.changed_by_tiled(b"</objectgroup>", b'<object id="7" type="marker" x="1" y="1"/></objectgroup>')
    else:
        theirs = json.loads(room.original)
        theirs["layers"][0]["layers"][0]["objects"].append({"id": 7, "type": "marker", "x": 1, "y": 1})
        room.changed_by_tiled(room.original, json.dumps(theirs).encode())
    room.saved()
    assert [room.level.by_id[key].props.type for key in (7, 8)] == ["marker", "platform"]
    room.workspace.undo()
    assert room.level.by_id[7].props.type == "marker" and 8 not in room.level.by_id


def test_edits_of_a_map_survive_a_crash(room, open_workspace):
    room.edit(edits.moved, ["2"], 2, 0)
    digest = room.level.digest
    room.workspace.close()
    room.workspace = open_workspace()
    assert room.level.digest != digest
    room.workspace.recover()
    assert room.level.digest == digest


def test_an_id_is_never_given_twice(room):
    room.edit(lambda *both: edits.duplicated(*both, ["2"])[0])
    room.workspace.undo()
    room.edit(lambda *both: edits.duplicated(*both, ["2"])[0])
    assert max(room.level.by_id) == 8


def test_a_deleted_text_object_can_be_brought_back(project, open_workspace):
    text = '<object id="9" x="1" y="1" width="90" height="20"><text wrap="1">门 &amp; co</text></object></objectgroup>'
    (project / "levels/ledge.tx").write_text(TEMPLATE)
    (path := project / "levels/room.tmx").write_text(TMX.replace("</objectgroup>", text), "utf-8")
    room = Room(path, open_workspace())
    room.edit(lambda _, document: edits.deleted(document, ["9"]))
    assert b"<text" not in room.saved()
    room.workspace.undo()
    assert '<text wrap="1">门 &amp; co</text>'.encode() in room.saved()
