"""The Mixer panel: the selected actor's live animation mixer, and its clips to preview, scrub and retime."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.refusals import format_ticks
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.clip_preview import ClipPreview
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import Widgets, begin_scroll_area, em, shortened, wrapped_text
from game.language import N_, _
from game.schema.clips import Clip, ClipSet
from game.schema.declare import DT, ticks
from game.session.game import Game
from game.sim.animation.mixer import END, Layer, Mixer, Track
from game.sim.events import Event
from game.sim.state.actor import Actor


@dataclass
class MixerPanel(Panel):
    title = N_("Mixer")
    side = "bottom"

    game: Game
    workspace: Workspace
    preview: ClipPreview
    tracks: TrackEditor
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self._followed: tuple[int, str] | None = None  # The id and the rig of the actor that is shown.
        self.clip_events: deque[str] = deque(maxlen=6)  # The latest clip events, as lines of text.
        self._previous: Mixer | None = None  # A copy of the actor's mixer after the last tick.

    def _follow(self) -> tuple[Actor, str]:
        """When another actor is selected, drops the last one's events."""
        actor, rig = self.preview.follow()
        if self._followed != (actor.id, rig):
            self._followed = actor.id, rig
            self.reset_history()
        return actor, rig

    def reset_history(self) -> None:
        self.clip_events.clear()
        self._previous = None

    def after_tick(self, events: list[Event]) -> None:
        """Logs clip events. The simulation does not report them, so they are inferred from each clip's progress."""
        actor, rig = self._follow()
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
        actor, rig = self._follow()
        width = imgui.get_content_region_avail().x
        clips = self.workspace.content.clips.get(rig)
        if not clips or not clips.clips:
            self.preview.draw_actor_picker(actor)
            wrapped_text(_("This actor has no clips."))
            return
        begin_scroll_area("live", width * 0.32)
        self.preview.draw_actor_picker(actor)
        self._draw_layers(actor, clips)
        imgui.end_child()
        imgui.same_line()
        begin_scroll_area("clip")
        self.preview.draw_controls(clips)
        self._draw_clip_tracks(actor, f"clips.{rig}.clips.{self.preview.clip}", clips)
        imgui.end_child()
        self.preview.pose(actor, clips)
        self.preview.offer_hitboxes(actor)

    def _draw_layers(self, actor: Actor, clips: ClipSet) -> None:
        for index, layer in enumerate(actor.mixer.layers):
            wrapped_text(_("Layer {index}, weight {weight:.2f}").format(index=index, weight=layer.weight))
            for position, track in enumerate(layer.tracks):
                frames = clips.clips[track.clip].frames if track.clip in clips.clips else 0
                imgui.progress_bar(track.weight, (-1, 0), "")
                top_left = imgui.get_item_rect_min()
                text = f"{track.clip}  {track.weight:.0%}  {track.time:.0f}/{frames:g}"
                imgui.get_window_draw_list().add_text(
                    (top_left.x + em(0.3), top_left.y),
                    theme.packed(theme.TEXT),
                    shortened(text, imgui.get_item_rect_size().x - em(0.3)),
                )
                self.ui.record(f"track {index} {position}")
                if imgui.is_item_clicked():
                    self.preview.clip = track.clip
        imgui.separator_text(_("Events"))
        for line in self.clip_events:
            if self.ui.link(line, line, theme.DIM):
                self.preview.clip = line.split()[1].rstrip(":")

    def _draw_clip_tracks(self, actor: Actor, key: str, clips: ClipSet) -> None:
        tracks = self.tracks
        clip = clips.clips[self.preview.clip]
        fade = clip.fade * clips.frame_rate
        tracks.begin(max(clip.frames, fade) * 1.15, (1, 2, 5, 10, 20, 50, 100), "", em(3.2))
        if (frame := tracks.scrub()) is not None:
            self.preview.seek(min(frame, clip.frames))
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
        tracks.end(3, self.preview.playhead(actor))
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
                self.preview.seek(min(round(moved[0]), clip.frames))
                self.workspace.edit(f"{key}.events.{name}", self.preview.frame)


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
