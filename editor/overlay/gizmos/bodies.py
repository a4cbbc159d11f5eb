"""Hitboxes and bodies, and the probes that the player's movement feels with."""

from imgui_bundle import imgui

from editor.overlay.bench import Bench, Gizmo
from editor.overlay.gizmos.pen import BLUE, GREEN, GREY, ORANGE, RED, circle, line, outline
from game.sim.physics.mover import wall_beside
from game.sim.player.states.locomotion import WALL_PROBE

RAY = 0.3  # Tiles: the probe itself is too short to see.


def _hitboxes(bench: Bench, pen: imgui.ImDrawList) -> None:
    cast = bench.game.cast()
    for actor in (cast.scene.player, *cast.scene.foes):
        outline(bench, pen, actor.rect, GREY)
    for danger in cast.dangers():
        if not danger.round:
            outline(bench, pen, danger.rect, ORANGE)


def _probes(bench: Bench, pen: imgui.ImDrawList) -> None:
    f = bench.game.cast().frame
    me, (left, feet, right, _) = f.me, f.me.rect
    outline(bench, pen, (left, feet - f.movement.jump.ground_check, right, feet), GREEN if me.grounded else RED)
    for side, edge in ((-1, left), (1, right)):
        touching = wall_beside(me, f.scene.space, side, WALL_PROBE)
        for y in (feet + me.height / 4, feet + me.height * 3 / 4):
            line(bench, pen, (edge, y), (edge + side * RAY, y), BLUE, 4 if touching else 1)
    if me.state == "plunge":
        circle(bench, pen, (me.x, me.y), f.movement.plunge.radius, GREEN)


GIZMOS = [Gizmo("Hitboxes", _hitboxes), Gizmo("Probes", _probes)]
