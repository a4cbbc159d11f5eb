"""The Mixer panel: the selected actor's live animation mixer, and its clips to preview, scrub and retime."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.refusals import format_ticks
from editor.analysis.skill_bars import boxes_in_pattern
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.game_view import GameView
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.settings_form import SettingsForm
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.app.pacing import Pacer
from game.language import N_, _
from game.schema.clips import Clip, ClipSet
from game.schema.declare import DT, ticks
from game.session.game import Game
from game.sim.animation.mixer import END, Layer, Mixer, Track
from game.sim.events import Event
from game.sim.state.actor import Actor
from game.sim.state.boss import Boss
from game.sim.state.enemy import Enemy
from game.view.renderer import Renderer
from game.view.rig_renderer import PosePreview


@dataclass
class MixerPanel(Panel):
    title = N_("Mixer")
    side = "bottom"

    game: Game
    workspace: Workspace
    selection: Selection
    pacer: Pacer
    renderer: Renderer
    game_view: GameView
    tracks: TrackEditor
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self._followed: tuple[int, str] | None = None  # The id and the rig of the actor that is shown.
        self.clip = ""
        self.preview_frame: float | None = None  # The frame that the actor is posed at, or None to show it live.
        self.playing = False
        self.clip_events: deque[str] = deque(maxlen=6)  # The latest clip events, as lines of text.
        self._previous: Mixer | None = None  # A copy of the actor's mixer after the last tick.

    def _actor_and_rig(self) -> tuple[Actor, str]:
        """The selected actor, or else the player, with the name of its rig."""
        actor = self.selection.actor()
        if isinstance(actor, Enemy):
            return actor, self.game.content.enemies[actor.kind].rig
        return actor, self.game.content.bosses[actor.kind].rig if isinstance(actor, Boss) else "player"

    def _follow(self, actor: Actor, rig: str) -> None:
        """When another actor is selected, drops the last one's preview and events, and shows the clip now playing."""
        if self._followed != (actor.id, rig):
            self._followed = actor.id, rig
            self.clip = next((layer.clip for layer in actor.mixer.layers if layer.clip), "")
            self.preview_frame = None
            self.playing = False
            self.reset_history()

    def _draw_actor_picker(self, actor: Actor) -> None:
        ids = {self.selection.label_of(other): other.id for other in self.selection.actors()}
        imgui.set_next_item_width(-1)
        if label := self.ui.combo("##actor", self.selection.label_of(actor), ids):
            self.selection.actor_id = ids[label]

    def reset_history(self) -> None:
        self.clip_events.clear()
        self._previous = None

    def after_tick(self, events: list[Event]) -> None:
        """Logs clip events. The simulation does not report them, so they are inferred from each clip's progress."""
        actor, rig = self._actor_and_rig()
        self._follow(actor, rig)
        previous_layers = self._previous.layers if self._previous else []
        for previous_layer, layer in zip(previous_layers, actor.mixer.layers, strict=False):
            if clip := self.game.content.clips[rig].clips.get(layer.clip or ""):
                before = previous_layer.tracks[-1] if previous_layer.clip == layer.clip else Track("", 0)
                for name in _events_passed(clip, before, layer.tracks[-1]):
                    self.clip_events.appendleft(f"{self.game.state.tick}  {layer.clip}: {name}")
        copies = [
            Layer(tracks=[Track(track.clip, 0, track.time, 1, track.ended) for track in layer.tracks])
            for layer in actor.mixer.layers
        ]
        self._previous = Mixer(copies)

    def draw(self) -> None:
        actor, rig = self._actor_and_rig()
        self._follow(actor, rig)
        width = imgui.get_content_region_avail().x
        clips = self.workspace.content.clips.get(rig)
        if not clips or not clips.clips:
            self._draw_actor_picker(actor)
            wrapped_text(_("This actor has no clips."))
            return
        begin_scroll_area("live", width * 0.32)
        self._draw_actor_picker(actor)
        self._draw_layers(actor, clips)
        imgui.end_child()
        imgui.same_line()
        begin_scroll_area("clip")
        if self.clip not in clips.clips:
            self.clip = next(iter(clips.clips))
            self.preview_frame = None
            self.playing = False
        self._draw_clip_controls(clips)
        self._draw_clip_tracks(actor, f"clips.{rig}.clips.{self.clip}", clips)
        imgui.end_child()
        if self.preview_frame is not None:
            self._pose_actor(actor, clips)

    def _draw_layers(self, actor: Actor, clips: ClipSet) -> None:
        for index, layer in enumerate(actor.mixer.layers):
            imgui.separator_text(_("Layer {index}, weight {weight:.2f}").format(index=index, weight=layer.weight))
            for position, track in enumerate(layer.tracks):
                frames = clips.clips[track.clip].frames if track.clip in clips.clips else 0
                imgui.progress_bar(track.weight, (-1, 0), "")
                top_left = imgui.get_item_rect_min()
                text = f"{track.clip}  {track.weight:.0%}  {track.time:.0f}/{frames:g}"
                imgui.get_window_draw_list().add_text(
                    (top_left.x + em(0.3), top_left.y), theme.packed(theme.TEXT), text
                )
                self.ui.record(f"track {index} {position}")
                if imgui.is_item_clicked():
                    self.clip = track.clip
        imgui.separator_text(_("Events"))
        for line in self.clip_events:
            if self.ui.link(line, line, theme.DIM):
                self.clip = line.split()[1].rstrip(":")

    def _draw_clip_controls(self, clips: ClipSet) -> None:
        imgui.set_next_item_width(em(10))
        if name := self.ui.combo("##clip", self.clip, clips.clips):
            self.clip = name
            self.preview_frame = 0.0
        imgui.same_line()
        if self.ui.toggle(N_("Preview"), self.playing):
            self.playing = not self.playing
            self.preview_frame = self.preview_frame or 0.0
        imgui.same_line()
        if self.ui.toggle(N_("Live"), self.preview_frame is None):
            self.playing = False
            self.preview_frame = None
        imgui.same_line()
        imgui.text_disabled(
            _("Drag the ruler.")
            if self.preview_frame is None
            else _("Frame {frame:.1f}").format(frame=self.preview_frame)
        )

    def _draw_clip_tracks(self, actor: Actor, key: str, clips: ClipSet) -> None:
        tracks = self.tracks
        clip = clips.clips[self.clip]
        fade = clip.fade * clips.frame_rate
        tracks.begin(max(clip.frames, fade) * 1.15, (1, 2, 5, 10, 20, 50, 100), "", em(3.2))
        if (frame := tracks.scrub()) is not None:
            self.preview_frame = min(frame, clip.frames)
            self.playing = False
        for row, name in enumerate((_("frames"), _("fade"), _("events"))):
            tracks.row(row, name)
        tracks.bar(
            0,
            0,
            clip.frames,
            theme.BLUE,
            _("{frames:g} frames, {time:.2f} s").format(frames=clip.frames, time=clip.frames / clips.frame_rate),
        )
        tracks.bar(1, 0, fade, theme.TEAL, format_ticks(ticks(clip.fade)), str(ticks(clip.fade)))
        if moved := tracks.drag_handle("clip end", 0, clip.frames, clip.frames, [clip.frames]):
            self.workspace.edit(f"{key}.frames", max(1, round(moved[0])))
        if moved := tracks.drag_handle("fade end", 1, fade, fade, [fade]):
            self.workspace.edit(f"{key}.fade", round(ticks(moved[0] / clips.frame_rate) * DT, 3))
        self._draw_event_markers(key, clip)
        live = [layer.tracks[-1].time for layer in actor.mixer.layers if layer.clip == self.clip]
        tracks.end(3, live[0] if live and self.preview_frame is None else self.preview_frame)
        self.form.draw(key, scope="clip ")

    def _draw_event_markers(self, key: str, clip: Clip) -> None:
        tracks = self.tracks
        draw_list = imgui.get_window_draw_list()
        if "open" in clip.events:
            tracks.bar(2, clip.events["open"], clip.events.get("close", clip.frames), theme.rgb("#8a3a36"))
        for name, frame in clip.events.items():
            x = tracks.x(frame)
            top = tracks.y(2)
            draw_list.add_rect_filled((x - 2, top), (x + 2, top + em(1.1)), theme.packed(theme.AMBER))
            draw_list.add_text((x + 5, top), theme.packed(theme.TEXT), f"{name} {frame:g}")
            if moved := tracks.drag_handle(f"event {name}", 2, frame, frame, [frame]):
                self.preview_frame = min(round(moved[0]), clip.frames)
                self.playing = False
                self.workspace.edit(f"{key}.events.{name}", self.preview_frame)

    def _pose_actor(self, actor: Actor, clips: ClipSet) -> None:
        """Poses the actor with only this clip, and makes the hitbox of any swing that uses the clip editable."""
        clip = clips.clips[self.clip]
        frame = self.preview_frame or 0.0
        if self.playing:
            seconds = imgui.get_io().delta_time * self.pacer.speed
            self.preview_frame = (frame + clips.frame_rate * clip.speed * seconds) % clip.frames
        mixer = Mixer.playing(self.clip, len(actor.mixer.layers))
        mixer.layers[0].tracks[0].time = frame
        self.renderer.preview = PosePreview(actor.id, mixer)
        for key, each in self.workspace.content.moves.items() if actor.as_target == "player" else ():
            if each.move.pattern.clip == self.clip:
                boxes = boxes_in_pattern(key, each.move.pattern)
                self.game_view.editable_boxes |= {key: (box, actor) for key, box in boxes.items()}


def _events_passed(clip: Clip, before: Track, after: Track) -> Iterator[str]:
    """The names of the clip's events that its track passed in going from `before` to `after`."""
    has_ended = after.ended > before.ended
    has_restarted = after.time < before.time
    for name, frame in {**clip.events, **({END: before.time} if has_ended else {})}.items():
        was_ahead = frame >= before.time
        is_behind = frame < after.time or has_ended
        if (is_behind or (was_ahead and clip.loop)) if has_restarted else (was_ahead and is_behind):
            yield name


PANEL = MixerPanel
