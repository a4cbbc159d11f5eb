"""Gizmos for a boss's weak points and parts, and for the hitboxes that foes are about to open."""

from editor.overlay.attack_paths import AttackPaths
from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import BLUE, GREY, RED, YELLOW, LevelPainter
from game.language import N_
from game.session.game import Game
from game.sim.boss import parts, windows
from game.sim.combat.patterns import ACTIVE
from game.sim.physics.shapes import place_box


def _draw_weak_points(painter: LevelPainter, game: Game) -> None:
    for boss_ctx in game.context().boss_contexts():
        boss = boss_ctx.actor
        for box in boss_ctx.definition.weak_points.values():
            painter.rect(place_box(box, boss.x, boss.y, boss.facing), GREY)
        for hurtbox in parts.hurtboxes(boss_ctx):
            painter.rect(hurtbox.rect, BLUE)
        if window := windows.settings_of(boss_ctx, boss.window):
            painter.rect(windows.weak_point_rect(boss_ctx, window), YELLOW)


def _draw_coming_hitboxes(paths: AttackPaths, game: Game) -> None:
    runs = [(boss, run) for boss in game.state.room.bosses if (run := boss.pattern_run) and run.stage <= ACTIVE]
    if runs:
        paths.update([(run.source.use, run.pattern, run.stage, boss.facing, game.seek_count) for boss, run in runs])
        paths.draw(RED, since=game.state.room.world.clock)
    else:
        paths.paths = []


GIZMOS = [EditorGizmo(N_("Weak points"), _draw_weak_points), EditorGizmo(N_("Coming hitboxes"), _draw_coming_hitboxes)]
