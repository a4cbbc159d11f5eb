"""Gizmos for a boss's weak points, and for the hitboxes that its current pattern is about to open."""

from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import GREY, RED, YELLOW, LevelPainter
from game.builtin.area import Area
from game.builtin.projectile import Projectile
from game.builtin.strike import Strike
from game.schema.patterns import Pattern
from game.session.game import Game
from game.sim.boss import windows
from game.sim.combat.patterns import ACTIVE
from game.sim.physics.shapes import place_box, rect_at_feet
from game.sim.state.actor import Actor


def _draw_weak_points(painter: LevelPainter, game: Game) -> None:
    for boss_ctx in game.context().boss_contexts():
        boss = boss_ctx.actor
        for box in boss_ctx.definition.weak_points.values():
            painter.rect(place_box(box, boss.x, boss.y, boss.facing), GREY)
        if window := windows.settings_of(boss_ctx, boss.window):
            painter.rect(windows.weak_point_rect(boss_ctx, window), YELLOW)


def _draw_coming_hitboxes(painter: LevelPainter, game: Game) -> None:
    for boss in game.state.room.bosses:
        if boss.pattern_run and boss.pattern_run.stage < ACTIVE:
            _draw_effects(painter, game.content.patterns[boss.pattern_run.pattern], boss, game.state.room.player)


def _draw_effects(painter: LevelPainter, pattern: Pattern, boss: Actor, player: Actor) -> None:
    for effect in pattern.effects:
        if isinstance(effect, Strike):
            painter.rect(place_box(effect.box, boss.x, boss.y, boss.facing), RED)
        elif isinstance(effect, Area):
            anchor = boss if effect.anchor == "self" else player
            for copy in range(effect.count):
                x = anchor.x + effect.spacing * copy * boss.facing
                painter.rect(place_box(effect.box, x, anchor.y, boss.facing), RED)
        elif isinstance(effect, Projectile):
            x, y = boss.x + effect.x * boss.facing, boss.y + effect.y - effect.size / 2
            painter.rect(rect_at_feet(x, y, effect.size, effect.size), RED)


GIZMOS = [EditorGizmo("Weak points", _draw_weak_points), EditorGizmo("Coming hitboxes", _draw_coming_hitboxes)]
