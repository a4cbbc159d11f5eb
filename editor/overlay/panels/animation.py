"""The Animation panel: a clip's row of keys or its film strip, and the pose of the bone that is picked in the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from imgui_bundle import imgui

from editor.documents.art_choices import art_choices
from editor.documents.key_edits import ClipKeys
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.bone_handles import BoneHandles
from editor.overlay.clip_preview import ClipPreview
from editor.overlay.film_strip_view import FilmStripView
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import Widgets, begin_scroll_area, em, flow_layout, wrapped_text
from game.app.pacing import Pacer
from game.language import N_, _, ngettext
from game.schema.clips import ClipSet
from game.schema.rigs import Easing, Pose
from game.session.game import Game
from game.sim.state.actor import Actor
from game.view.frames import FilmStrip
from game.view.poses import Skeleton
from game.view.renderer import Renderer
from game.view.sprite_batch import Tint, tint_of

EARLIER, LATER = tint_of("#d43822"), tint_of("#2e7fd4")  # Of onion skins.
CLOSE_UP = 2.2  # Times the actor's height.


@dataclass
class AnimationPanel(Panel):
    title = N_("Animation")
    side = "bottom"

    game: Game
    workspace: Workspace
    pacer: Pacer
    renderer: Renderer
    navigator: Navigator
    preview: ClipPreview
    bones: BoneHandles
    film: FilmStripView
    tracks: TrackEditor
    ui: Widgets

    def __post_init__(self) -> None:
        self.shows_onion_skins = True
        self._is_posing = False
        self._frame_to_keep: int | None = None  # On the film strip, whose frames move when a stage does.
        self._copied: tuple[Pose, Easing] | None = None

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("Edit the animation"), partial(self.navigator.show_panel, self.title))

    def draw(self) -> None:
        preview, content = self.preview, self.workspace.content
        actor, rig = preview.follow()
        skeleton = self.renderer.rigs.skeleton(rig, self.game.context().form.icon)
        if not (skeleton and preview.clip and f"rigs.{rig}" in content.tables):
            preview.draw_actor_picker(actor)
            wrapped_text(_("This actor has no rig. Drop a file from Aseprite on the window to make one."))
            return
        clips, keys = content.clips[rig], ClipKeys(content, rig, preview.clip)
        strips = ((bone, skeleton.film_strip(bone, preview.clip, keys.clip)) for bone in skeleton.frame_bones)
        bone, strip = next((each for each in strips if each[1]), ("", None))
        begin_scroll_area("keys", imgui.get_content_region_avail().x * 0.7)
        preview.draw_controls(clips)
        self._draw_row_of_keys(actor, keys)
        if strip:
            self._draw_film_strip(actor, keys, skeleton.rig.sheet_of(bone), strip)
        shown = self._shown_pose(actor, skeleton, clips)
        if self._is_posing != bool(shown):  # The actor must hold still to be dragged.
            self._is_posing = self.pacer.paused = bool(shown)
        if shown:
            self._draw_key_buttons(keys, shown)
        imgui.end_child()
        imgui.same_line()
        begin_scroll_area("bone")
        preview.draw_actor_picker(actor)
        self._draw_view_buttons(actor)
        if shown:
            self._draw_bone(actor, keys, skeleton, clips, shown)
        elif len(skeleton.frame_bones) == len(skeleton.names):
            wrapped_text(_("Click a frame or the ruler to hold the actor there."))
        else:
            wrapped_text(_("Click a key or the ruler to pose the actor. Then drag its bones in the game."))
        imgui.end_child()
        preview.pose(actor, clips, self._onion_skins(keys, strip) if shown and self.shows_onion_skins else ())

    def _shown_pose(self, actor: Actor, skeleton: Skeleton, clips: ClipSet) -> Pose | None:
        """None unless the actor is held still at a frame."""
        if self.preview.frame is None or self.preview.is_playing:
            return None
        return skeleton.pose_at(self.preview.mixer_at(actor, self.preview.frame).layers[0].tracks[0], clips)

    def _onion_skins(self, keys: ClipKeys, strip: FilmStrip | None) -> tuple[tuple[float, Tint], ...]:
        """The key or the frame before the playhead, and the one after it."""
        frame, length = self.preview.frame or 0.0, keys.clip.frames
        times = [share * length for share in (strip.starts if strip else [key.at for key in keys.keys])]
        earlier, later = [it for it in times if it < frame - 0.25], [it for it in times if it > frame + 0.25]
        if keys.clip.loop:
            earlier, later = earlier or later, later or earlier
        return (*((it, EARLIER) for it in earlier[-1:]), *((it, LATER) for it in later[:1]))

    def _draw_row_of_keys(self, actor: Actor, keys: ClipKeys) -> None:
        tracks, preview, length = self.tracks, self.preview, keys.clip.frames
        tracks.begin(length * 1.03, (1, 2, 5, 10, 20, 50, 100), "", em(2.4))
        if (frame := tracks.scrub()) is not None:
            preview.seek(min(round(frame), length))
        tracks.row(0, _("keys"))
        draw_list, middle = imgui.get_window_draw_list(), tracks.y(0) + em(0.55)
        current = None if preview.frame is None else keys.index_at(preview.frame)
        for index, key in enumerate(keys.keys):
            at = key.at * length
            moved = tracks.drag_handle(f"key {index}", 0, at, at, [at])
            if imgui.is_item_active():
                preview.seek(at)
            if moved:
                self.workspace.edit_all(keys.moved(index, round(moved[0])))
            colour = theme.packed(theme.AMBER if index == current else theme.TEXT)
            x, size = tracks.x(at), em(0.32)
            if key.easing == "step":
                draw_list.add_rect_filled((x - size, middle - size), (x + size, middle + size), colour)
            else:
                draw_list.add_ngon_filled((x, middle), size * 1.3, colour, 4)
        tracks.end(1, preview.playhead(actor))

    def _draw_film_strip(self, actor: Actor, keys: ClipKeys, sheet: str, strip: FilmStrip) -> None:
        if self._frame_to_keep is not None and self._frame_to_keep < len(strip.starts):
            self.preview.seek(strip.starts[self._frame_to_keep] * keys.clip.frames)
        self._frame_to_keep = None
        playhead, stages = self.preview.playhead(actor), keys.motion.stages
        current = None if playhead is None else strip.index_at(playhead / keys.clip.frames)
        if (clicked := self.film.draw(sheet, strip, stages, current)) is not None:
            self.preview.seek(strip.starts[clicked] * keys.clip.frames)
        is_held = self.preview.frame is not None and not self.preview.is_playing
        if is_held and (changed := self.film.draw_stage_buttons(stages, current or 0, len(strip.frames))):
            self.workspace.edit_all(keys.with_motion(stages=changed))
            self._frame_to_keep = current

    def _draw_key_buttons(self, keys: ClipKeys, shown: Pose) -> None:
        frame, edit = self.preview.frame or 0.0, self.workspace.edit_all
        index = keys.index_at(frame)
        key = None if index is None else keys.keys[index]
        buttons = {N_("Copy key"): partial(self._copy, shown, key.easing if key else "smooth")}
        if copied := self._copied:
            buttons[N_("Paste key")] = partial(self._paste, keys, *copied)
        if index is None:
            buttons[N_("Add key")] = partial(self._paste, keys, shown, "smooth")
        else:
            buttons[N_("Delete key")] = partial(self._delete, keys, index)
        for label in flow_layout(buttons):
            if self.ui.button(label):
                buttons[label]()
        if index is None or key is None:
            return
        imgui.same_line()
        imgui.set_next_item_width(em(5))
        if easing := self.ui.combo("##easing", key.easing, get_args(Easing)):
            edit(keys.with_key(index, easing=easing))
        imgui.same_line()
        imgui.set_next_item_width(-1)
        if pose := self.ui.combo("##pose", key.pose, keys.poses):
            edit(keys.with_key(index, pose=pose))
        if (uses := keys.uses_of(key.pose)) > 1:
            if self.ui.button(N_("Give it its own pose")):
                self._paste(keys, shown, key.easing)
            imgui.same_line()
            shared = ngettext("{count} key has this pose.", "{count} keys share this pose.", uses)
            wrapped_text(shared.format(count=uses), theme.AMBER)

    def _copy(self, pose: Pose, easing: Easing) -> None:
        self._copied = pose, easing

    def _paste(self, keys: ClipKeys, pose: Pose, easing: Easing) -> None:
        self.workspace.edit_all(keys.added(self.preview.frame or 0.0, pose, easing))

    def _delete(self, keys: ClipKeys, index: int) -> None:
        self.workspace.edit_all(keys.deleted(index))

    def _draw_view_buttons(self, actor: Actor) -> None:
        camera = self.renderer.camera
        for label in flow_layout([N_("Onion skins"), N_("Close up")]):
            if label == "Onion skins":
                self.shows_onion_skins ^= self.ui.toggle(label, self.shows_onion_skins)
            elif self.ui.toggle(label, camera.free is not None):
                camera.free = None if camera.free else (actor.x, actor.middle, max(3.0, actor.height * CLOSE_UP))

    def _draw_bone(self, actor: Actor, keys: ClipKeys, skeleton: Skeleton, clips: ClipSet, shown: Pose) -> None:
        frame, rig = self.preview.frame or 0.0, skeleton.rig
        joints = skeleton.pose(clips, self.preview.mixer_at(actor, frame))
        changes: dict[str, Any] = self.bones.draw(actor, rig, joints, shown)
        imgui.set_next_item_width(-1)
        bone = self.bones.selected if self.bones.selected in rig.bones else next(iter(rig.bones), "")
        bone = self.bones.selected = self.ui.combo("##bone", bone, rig.bones) or bone
        if not bone:
            return
        for part, rest, step, low, high in (("turn", 0, 0.5, -1080, 1080), ("scale", 1, 0.01, 0, 20)):
            imgui.set_next_item_width(-em(2.6))
            value = getattr(shown, part).get(bone, rest)
            has_changed, value = imgui.drag_float(part, value, step, low, high, "%g", imgui.SliderFlags_.always_clamp)
            self.ui.record(f"bone {part}")
            changes |= {part: round(value, 2)} if has_changed else {}
        imgui.set_next_item_width(-em(2.6))
        own = rig.bones[bone].sprite or ""
        sprites = art_choices(self.workspace, f"rigs.{keys.rig_name}.bones.{bone}.sprite") or ()
        if sprite := self.ui.combo("sprite", shown.sprite.get(bone, own), sprites):
            changes["sprite"] = None if sprite == own else sprite
        if changes:
            self.workspace.edit_all(keys.posed(frame, shown, bone, **changes))


PANEL = AnimationPanel
