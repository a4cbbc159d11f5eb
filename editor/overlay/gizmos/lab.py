"""Gizmos for the lab's results: the ground that the player can reach, and where deaths happened."""

from imgui_bundle import ImVec4, imgui

from editor.analysis.lab import Lab
from editor.analysis.reach.search import Kit
from editor.analysis.summaries.parts import Chart
from editor.overlay import theme
from editor.overlay.gizmo import Gizmo
from editor.overlay.painter import LevelPainter
from editor.overlay.widgets import em
from game.session.game import Game

COLOURS_BY_ABILITIES = {
    frozenset(): theme.GREEN,
    frozenset({"double_jump"}): theme.AMBER,
    frozenset({"aerial_dash"}): theme.VIOLET,
    frozenset({"swim"}): theme.BLUE,
    frozenset({"double_jump", "aerial_dash"}): theme.rgb("#ff7ac8"),
}


def reach_colour(abilities: Kit) -> ImVec4:
    """The colour of ground that needs these abilities. Swimming together with any other ability is teal."""
    return COLOURS_BY_ABILITIES.get(abilities, theme.TEAL)


def _draw_reach(painter: LevelPainter, game: Game, lab: Lab) -> None:
    draw_list = painter.draw_list
    survey = lab.reach.result
    lens = painter.lens
    if not survey or survey.level != game.state.room.world.level:
        return
    colours = {abilities: theme.packed(reach_colour(abilities)) for abilities in survey.kits}
    border = theme.packed(theme.BACKGROUND)
    half_width, half_height = lens.width / 2 + 1, lens.height / 2 + 1
    half_tile = lens.scale * 0.42
    for (x, y), abilities in survey.ground.items():
        if abs(x - lens.x) < half_width and abs(y - lens.y) < half_height:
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
    scale = painter.lens.scale
    for chart in summary.parts if summary else ():
        if isinstance(chart, Chart) and chart.name == game.state.room.world.level:
            for x, y, radius, count in chart.spots():
                point = painter.to_screen(x, y)
                text = str(count)
                draw_list.add_circle_filled(point, radius * scale, theme.packed(theme.RED, 0.6))
                draw_list.add_text(
                    (point.x - imgui.calc_text_size(text).x / 2, point.y - em(0.5)),
                    theme.packed(theme.BACKGROUND),
                    text,
                )


GIZMOS = [Gizmo("Reach", _draw_reach), Gizmo("Deaths", _draw_deaths)]
