"""A boss's weak points, and the hitboxes that its pattern is about to open."""

from imgui_bundle import imgui

from editor.overlay.bench import Bench, Gizmo
from editor.overlay.gizmos.pen import GREY, RED, YELLOW, outline
from game.schema.patterns import Area, Projectile, Strike
from game.sim.boss import windows
from game.sim.combat.dangers import placed
from game.sim.combat.performance import ACTIVE
from game.sim.physics.shapes import standing


def _weak_points(bench: Bench, pen: imgui.ImDrawList) -> None:
    if bout := bench.game.cast().bout:
        me = bout.me
        for box in bout.kit.kind.weak_points.values():
            outline(bench, pen, placed(box, me.x, me.y, me.facing), GREY)
        if window := windows.of(bout, me.window):
            outline(bench, pen, windows.weak_rect(bout, window), YELLOW)


def _coming(bench: Bench, pen: imgui.ImDrawList) -> None:
    room = bench.game.state.room
    me = room.boss
    if not me or not me.performance or me.performance.stage >= ACTIVE:
        return
    for effect in bench.game.content.patterns[me.performance.pattern].effects:
        if isinstance(effect, Strike):
            outline(bench, pen, placed(effect.box, me.x, me.y, me.facing), RED)
        elif isinstance(effect, Area):
            anchor = me if effect.anchor == "self" else room.player
            for copy in range(effect.count):
                outline(
                    bench,
                    pen,
                    placed(effect.box, anchor.x + effect.spacing * copy * me.facing, anchor.y, me.facing),
                    RED,
                )
        elif isinstance(effect, Projectile):
            x, y = me.x + effect.x * me.facing, me.y + effect.y - effect.size / 2
            outline(bench, pen, standing(x, y, effect.size, effect.size), RED)


GIZMOS = [Gizmo("Weak points", _weak_points), Gizmo("Coming hitboxes", _coming)]
