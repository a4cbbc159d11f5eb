"""Draws a posed actor's bones in the game view, and turns a drag of one into a change of its pose."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from editor.overlay import theme
from editor.overlay.game_view import GameView
from editor.overlay.painter import LevelPainter
from editor.overlay.widgets import Widgets, em
from game.schema.rigs import Pose, Rig
from game.sim.state.actor import Actor
from game.view.poses import BoneTransform
from game.view.renderer import Renderer

SHORTEST_BONE = 0.15  # Tiles.


class _Drag(NamedTuple):
    bone: str
    turns: bool  # By its tip. By its joint it moves.
    start: complex  # The mouse, from the actor's feet and as if it faced right.
    joint: complex
    parent_rotation: complex
    pose: Pose


@dataclass
class BoneHandles:
    renderer: Renderer
    game_view: GameView
    painter: LevelPainter
    ui: Widgets

    def __post_init__(self) -> None:
        self.selected = ""
        self._drag: _Drag | None = None
        self._turned = 0.0  # Degrees since the drag began. It can pass a full circle.

    def draw(self, actor: Actor, rig: Rig, joints: dict[str, BoneTransform], pose: Pose) -> dict[str, float]:
        """Returns the selected bone's new `turn`, or `x` and `y`, while it is dragged."""
        io = imgui.get_io()
        x, y = self.painter.to_level(io.mouse_pos)
        mouse = complex((x - actor.x) * actor.facing, y - actor.y)
        handles = {(bone, False): place for bone, (place, _) in joints.items()}
        handles |= {(bone, True): place + turn * self._tip(rig, bone) for bone, (place, turn) in joints.items()}
        margin = em(0.45) / self.painter.camera.scale
        near = [it for it, place in handles.items() if abs(place - mouse) <= margin and not io.want_capture_mouse]
        hovered = min(near, key=lambda it: (it[0] != self.selected, abs(handles[it] - mouse)), default=None)
        with self.painter.clipped_to_game():
            self._draw_handles(actor, handles, hovered)
        if hovered or self._drag:
            self.game_view.is_mouse_taken = True
        if hovered and imgui.is_mouse_clicked(0):
            self.selected, self._turned = hovered[0], 0.0
            parent = joints.get(rig.bones[self.selected].parent or "", (0j, 1 + 0j))
            self._drag = _Drag(*hovered, mouse, joints[self.selected][0], parent[1], pose)
        elif not imgui.is_mouse_down(0):
            self._drag = None
        return self._dragged(self._drag, mouse) if self._drag and imgui.is_mouse_dragging(0, 2) else {}

    def _tip(self, rig: Rig, bone: str) -> complex:
        """Most of the way along its sprite, or else toward the bone that it carries."""
        toward = next((complex(it.x, it.y) * 0.6 for it in rig.bones.values() if it.parent == bone), 0j)
        if name := rig.bones[bone].sprite:
            icon = self.game_view.game.context().form.icon
            sprite = self.renderer.screen.textures[f"{rig.sheet_of(bone)}/{name.replace('{icon}', icon)}"]
            toward = 1.2 * complex(sprite.left + sprite.width / 2, sprite.bottom + sprite.height / 2)
        return cmath.rect(max(abs(toward), SHORTEST_BONE), cmath.phase(toward))

    def _draw_handles(
        self, actor: Actor, handles: dict[tuple[str, bool], complex], hovered: tuple[str, bool] | None
    ) -> None:
        def to_screen(place: complex) -> ImVec2:
            return self.painter.to_screen(actor.x + place.real * actor.facing, actor.y + place.imag)

        draw_list, outline = self.painter.draw_list, theme.packed(theme.BACKGROUND)
        for (bone, is_tip), place in handles.items():
            colour = theme.packed(theme.AMBER if bone == self.selected else theme.GREEN)
            at, size = to_screen(place), em(0.32 if (bone, is_tip) == hovered else 0.2)
            self.ui.rects[f"{'tip' if is_tip else 'joint'} {bone}"] = at.x - size, at.y - size, at.x + size, at.y + size
            if is_tip:
                draw_list.add_line(to_screen(handles[bone, False]), at, colour, 1.5)
                draw_list.add_circle_filled(at, size + 1, outline)
                draw_list.add_circle_filled(at, size, colour)
            else:
                for half, fill in ((size + 1, outline), (size, colour)):
                    draw_list.add_rect_filled(at - ImVec2(half, half), at + ImVec2(half, half), fill)
        if hovered:
            place = handles[hovered]
            label_at = actor.x + place.real * actor.facing + 0.06, actor.y + place.imag + 0.06
            self.painter.label(label_at, hovered[0], theme.packed(theme.TEXT))

    def _dragged(self, drag: _Drag, mouse: complex) -> dict[str, float]:
        pose, bone = drag.pose, drag.bone
        if not drag.turns:
            step = (mouse - drag.start) / (drag.parent_rotation or 1)
            return {"x": round(pose.x.get(bone, 0) + step.real, 3), "y": round(pose.y.get(bone, 0) + step.imag, 3)}
        angle = math.degrees(cmath.phase(mouse - drag.joint) - cmath.phase(drag.start - drag.joint))
        self._turned += (angle - self._turned + 180) % 360 - 180
        return {"turn": round(pose.turn.get(bone, 0) + self._turned)}
