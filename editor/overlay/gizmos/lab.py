"""What the lab found, over the level: the places that can be stood on, and the deaths."""

from imgui_bundle import ImVec4, imgui

from editor.analysis.reach.search import Kit
from editor.analysis.summaries.parts import Chart
from editor.overlay import theme
from editor.overlay.bench import Bench, Gizmo
from editor.overlay.widgets import em

COLOURS = {
    frozenset(): theme.GREEN,
    frozenset({"double_jump"}): theme.AMBER,
    frozenset({"aerial_dash"}): theme.VIOLET,
    frozenset({"swim"}): theme.BLUE,
    frozenset({"double_jump", "aerial_dash"}): theme.rgb("#ff7ac8"),
}


def colour_of(kit: Kit) -> ImVec4:
    """Swimming with anything else is teal."""
    return COLOURS.get(kit, theme.TEAL)


def _reach(bench: Bench, pen: imgui.ImDrawList) -> None:
    found, lens = bench.lab.reach.result, bench.window.picture.lens
    if not found or found.level != bench.game.state.room.world.level:
        return
    inks, edge = {kit: theme.ink(colour_of(kit)) for kit in found.kits}, theme.ink(theme.NIGHT)
    across, up, half = lens.width / 2 + 1, lens.height / 2 + 1, lens.scale * 0.42
    for (x, y), kit in found.ground.items():
        if abs(x - lens.x) < across and abs(y - lens.y) < up:
            at = bench.on_screen(x, y)
            pen.add_rect_filled((at.x - half - 1, at.y - 1), (at.x + half + 1, at.y + 6), edge)
            pen.add_rect_filled((at.x - half, at.y), (at.x + half, at.y + 5), inks[kit])
    for target in found.targets:
        if not target.routes and target.kind != "platform":
            left, bottom, right, top = target.rect
            pen.add_rect(bench.on_screen(left, top), bench.on_screen(right, bottom), theme.ink(theme.RED), thickness=3)


def _deaths(bench: Bench, pen: imgui.ImDrawList) -> None:
    summary, scale = bench.lab.latest.result, bench.window.picture.lens.scale
    for chart in summary.parts if summary else ():
        if isinstance(chart, Chart) and chart.name == bench.game.state.room.world.level:
            for x, y, radius, count in chart.spots():
                at, text = bench.on_screen(x, y), str(count)
                pen.add_circle_filled(at, radius * scale, theme.ink(theme.RED, 0.6))
                pen.add_text((at.x - imgui.calc_text_size(text).x / 2, at.y - em(0.5)), theme.ink(theme.NIGHT), text)


GIZMOS = [Gizmo("Reach", _reach), Gizmo("Deaths", _deaths)]
