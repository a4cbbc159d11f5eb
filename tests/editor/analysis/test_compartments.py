"""When the search of a room may stop because no ability could reach more."""

import re
from dataclasses import replace

from editor.analysis.executor import PackedContent
from editor.analysis.reach.room_graph import RoomJob, search_room
from game.loading.project import Project
from tests.maps import write_map


def test_a_short_player_in_a_low_tunnel_is_not_taken_to_be_sealed_in(project):
    movement = project / "content/player/movement.toml"
    movement.write_text(re.sub(r"(?m)^height = .*", "height = 0.8", movement.read_text("utf-8"), count=1), "utf-8")
    walls = ("solid", 0, 0, 7, 1), ("solid", 0, 1, 1, 11), ("solid", 6, 1, 1, 11), ("solid", 1, 2, 3, 10)
    thorns = ("hazard", 4, 2, 0.2, 10), ("hazard", 5.8, 1, 0.2, 11)
    high_door = "door", 4.5, 11, 1, 0.5, {"level": "start"}
    write_map(project, "tunnel", *walls, *thorns, high_door, size=(7, 12), spawn=(2, 1), closed_top=True)
    content = Project(project).load()
    level = content.levels["tunnel"]
    packed = PackedContent.of(replace(content, levels={"tunnel": replace(level, objects=())}), "tunnel")
    assert not search_room(RoomJob(packed, level.objects, frozenset())).is_all_open


def test_a_room_with_a_pool_is_searched_again_only_for_a_player_who_can_swim(project):
    walls = ("solid", 0, 0, 10, 1), ("solid", 0, 1, 4, 4), ("solid", 9, 1, 1, 7), ("solid", 0, 5, 1, 3)
    pool = ("water", 4, 1, 5, 3.5), ("pickup", 7, 1.2, 0.5, 0.5, {"item": "geo_cache"})
    write_map(project, "pool", *walls, *pool, size=(10, 8), spawn=(2, 5), closed_top=True)
    content = Project(project).load()
    level = content.levels["pool"]
    packed = PackedContent.of(replace(content, levels={"pool": replace(level, objects=())}), "pool")
    graph = search_room(RoomJob(packed, level.objects, frozenset()))
    assert graph.holds_for(frozenset({"double_jump"})) and not graph.holds_for(frozenset({"double_jump", "swim"}))
