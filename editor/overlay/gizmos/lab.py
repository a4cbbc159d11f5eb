"""Gizmos for the lab's results: the ground that the player can reach, and where deaths happened."""

from collections import Counter
from dataclasses import replace

from imgui_bundle import ImVec4, imgui

from editor.analysis.lab import Lab
from editor.analysis.reach.exploration import AbilitySet
from editor.analysis.summaries.parts import TileCountMap
from editor.overlay import theme
from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import LevelPainter
from editor.overlay.widgets import em
from game.language import N_
from game.session.game import Game

COLOURS_BY_ABILITIES = {
    frozenset(): theme.GREEN,
    frozenset({"double_jump"}): theme.AMBER,
    frozenset({"aerial_dash"}): theme.VIOLET,
    frozenset({"swim"}): theme.BLUE,
    frozenset({"double_jump", "aerial_dash"}): theme.rgb("#ff7ac8"),
}


def reach_colour(abilities: AbilitySet) -> ImVec4:
    """The colour of ground that needs these abilities. Swimming together with any other ability is teal."""
    return COLOURS_BY_ABILITIES.get(abilities, theme.TEAL)


def _draw_reach(painter: LevelPainter, game: Game, lab: Lab) -> None:
    draw_list = painter.draw_list
    survey = lab.reach.result
    camera = painter.camera
    if not survey or survey.level != game.state.room.world.level:
        return
    colours = {abilities: theme.packed(reach_colour(abilities)) for abilities in survey.ability_sets}
    border = theme.packed(theme.BACKGROUND)
    half_width, half_height = camera.width / 2 + 1, camera.height / 2 + 1
    half_tile = camera.scale * 0.42
    for (x, y), abilities in survey.ground.items():
        if abs(x - camera.x) < half_width and abs(y - camera.y) < half_height:
            point = painter.to_screen(x, y)
            draw_list.add_rect_filled(
                (point.x - half_tile - 1, point.y - 1), (point.x + half_tile + 1, point.y + 6), border
            )
            draw_list.add_rect_filled(
                (point.x - half_tile, point.y), (point.x + half_tile, point.y + 5), colours[abilities]
            )
    for target in survey.targets:
        if not target.routes and target.kind != "platform":
            painter.rect(target.rect, theme.packed(theme.RED), thickness=3)


def _draw_deaths(painter: LevelPainter, game: Game, lab: Lab) -> None:
    draw_list = painter.draw_list
    summary = lab.latest.result
    scale = painter.camera.scale
    parts = summary.parts if summary else ()
    maps = [it for it in parts if isinstance(it, TileCountMap) and it.name == game.state.room.world.level]
    if not maps:
        return
    chart = replace(maps[0], counts=sum((Counter(it.counts) for it in maps), Counter()))  # One for each difficulty.
    for x, y, radius, count in chart.markers():
        point, text = painter.to_screen(x, y), str(count)
        draw_list.add_circle_filled(
            point, radius * scale, theme.packed(theme.GREEN if chart.is_safe else theme.RED, 0.6)
        )
        corner = point.x - imgui.calc_text_size(text).x / 2, point.y - em(0.5)
        draw_list.add_text(corner, theme.packed(theme.BACKGROUND), text)


GIZMOS = [EditorGizmo(N_("Reach"), _draw_reach), EditorGizmo(N_("Deaths"), _draw_deaths)]
