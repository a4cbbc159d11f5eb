"""When the search of a room may stop because no ability could reach more."""

import re
from dataclasses import replace

from editor.analysis.executor import PackedContent
from editor.analysis.reach.room_graph import RoomJob, search_room
from game.loading.project import Project
from tests.maps import write_map
from tests.plugins import write_plugin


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


PORTAL = """
@table
class Portal(ObjectProps):
    type: Literal["portal"]

    def update(self, obj, tick):
        if overlap(obj.rect, tick.player.rect):
            tick.player.place(8, 1)
"""


def test_walls_seal_a_room_with_plugins_until_one_is_seen_to_pass_through(project):
    write_plugin(project, "portal", PORTAL)
    walls = ("solid", 0, 0, 12, 1), *(("solid", x, 1, 1, 13) for x in (0, 5, 11))
    prize = "pickup", 9, 1, 0.5, 0.5, {"item": "geo_cache"}
    write_map(project, "sealed", *walls, prize, size=(12, 14), spawn=(2, 1), closed_top=True)
    write_map(project, "joined", *walls, prize, ("portal", 4, 1, 1, 1), size=(12, 14), spawn=(2, 1), closed_top=True)
    content = Project(project).load()

    def regions_of(name):
        level = content.levels[name]
        portals = replace(content, levels={name: replace(level, objects=tuple(level.all("portal")))})
        graph = search_room(RoomJob(PackedContent.of(portals, name), level.objects, frozenset()))
        assert graph.is_complete and not graph.holds_for(frozenset({"double_jump"}))
        return graph.regions

    def crosses_the_wall(name):
        west = [region for region in regions_of(name) if (2, 1) in region.spots]
        return any(x > 5 for region in west for x, _ in region.leads_to)

    assert crosses_the_wall("joined") and not crosses_the_wall("sealed")


BLINK = """
class Blink(PlayerState):
    name = "blink"
    buttons = ("blink",)
    keys = ("g",)

    def refusal(self, ctx):
        return None if ctx.actor.grounded and 5 < ctx.actor.x < 6 else refuse("no")

    def enter(self, ctx):
        ctx.actor.place(2.5, 1)

    def update(self, ctx):
        return False
"""


def test_a_way_out_through_a_wall_does_not_end_the_search_of_the_part_that_it_leaves(project):
    write_plugin(project, "blink", BLINK)
    walls = ("solid", 0, 0, 8, 1), *(("solid", x, 1, 1, 13) for x in (0, 4, 7))
    high_prize = "pickup", 6, 6, 0.5, 0.5, {"item": "geo_cache"}
    write_map(project, "high", *walls, high_prize, size=(8, 14), spawn=(2, 1), closed_top=True)
    content = Project(project).load()
    level = content.levels["high"]
    packed = PackedContent.of(replace(content, levels={"high": replace(level, objects=())}), "high")
    assert any(region.touches for region in search_room(RoomJob(packed, level.objects, frozenset())).regions)
