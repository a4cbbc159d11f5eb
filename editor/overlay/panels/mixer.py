"""The selected actor's mixer, live, and any of its clips to preview, scrub and time."""

from collections import deque

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.forms import Form
from editor.overlay.tracks import Tracks
from editor.overlay.widgets import choose, em, line_to_click, toggle, wrapped
from game.schema.clips import Clip, ClipSet
from game.schema.declare import DT, ticks
from game.sim.animation.mixer import END, Layer, Mixer, Track
from game.sim.events import Event
from game.sim.records import Actor


class MixerPanel(Panel):
    title, side = "Mixer", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.clip = ""
        self.preview: float | None = None  # The frame that the actor is posed at.
        self.playing = False
        self.raised: deque[str] = deque(maxlen=6)  # The latest events of clips.
        self._before: tuple[int, Mixer] | None = None
        self._tracks, self._form = Tracks(bench), Form(bench)

    def _subject(self) -> tuple[Actor, str]:
        """The selected actor, or else the player, with the name of its rig."""
        room, content = self.bench.game.state.room, self.bench.game.content
        for enemy in room.enemies:
            if enemy.id == self.bench.selected:
                return enemy, content.enemies[enemy.kind].rig
        if room.boss and room.boss.id == self.bench.selected:
            return room.boss, content.bosses[room.boss.kind].kind.rig
        return room.player, "player"

    def forget(self) -> None:
        self.raised.clear()
        self._before = None

    def after_tick(self, events: list[Event]) -> None:
        """Clips' events never leave the simulation, so they are found from how far each clip has moved on."""
        game, (actor, rig) = self.bench.game, self._subject()
        before = self._before[1].layers if self._before and self._before[0] == actor.id else []
        for old, layer in zip(before, actor.mixer.layers, strict=False):
            if clip := game.content.clips[rig].clips.get(layer.clip or ""):
                track, last = layer.tracks[-1], old.tracks[-1] if old.clip == layer.clip else Track("", 0)
                wrapped_round = track.time < last.time
                for name, frame in {**clip.events, **({END: last.time} if track.ended > last.ended else {})}.items():
                    since, until = frame >= last.time, frame < track.time or track.ended > last.ended
                    if (until or (since and clip.loop)) if wrapped_round else (since and until):
                        self.raised.appendleft(f"{game.state.tick}  {track.clip}: {name}")
        copies = [
            Layer(tracks=[Track(t.clip, 0, t.time, 1, t.ended) for t in each.tracks]) for each in actor.mixer.layers
        ]
        self._before = actor.id, Mixer(copies)

    def draw(self) -> None:
        (actor, rig), width = self._subject(), imgui.get_content_region_avail().x
        clips = self.bench.workspace.content.clips.get(rig)
        if not clips or not clips.clips:
            return
        imgui.begin_child("live", (width * 0.32, 0))
        self._live(actor, clips)
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child("clip")
        if self.clip not in clips.clips:
            self.clip, self.preview, self.playing = next(iter(clips.clips)), None, False
        self._controls(clips)
        self._timeline(actor, f"clips.{rig}.clips.{self.clip}", clips)
        imgui.end_child()
        if self.preview is not None:
            self._pose(actor, clips)

    def _live(self, actor: Actor, clips: ClipSet) -> None:
        for index, layer in enumerate(actor.mixer.layers):
            imgui.separator_text(f"Layer {index}, weight {layer.weight:.2f}")
            for place, track in enumerate(layer.tracks):
                frames = clips.clips[track.clip].frames if track.clip in clips.clips else 0
                imgui.progress_bar(track.weight, (-1, 0), "")
                low, text = imgui.get_item_rect_min(), f"{track.clip}  {track.weight:.0%}  {track.time:.0f}/{frames:g}"
                imgui.get_window_draw_list().add_text((low.x + em(0.3), low.y), theme.ink(theme.TEXT), text)
                self.bench.mark(f"track {index} {place}")
                if imgui.is_item_clicked():
                    self.clip = track.clip
        imgui.separator_text("Events")
        for line in self.raised:
            if line_to_click(self.bench, line, line, theme.DIM):
                self.clip = line.split()[1].rstrip(":")

    def _controls(self, clips: ClipSet) -> None:
        bench = self.bench
        imgui.set_next_item_width(em(10))
        if name := choose(bench, "##clip", self.clip, clips.clips):
            self.clip, self.preview = name, 0.0
        imgui.same_line()
        if toggle(bench, "Preview", self.playing):
            self.playing, self.preview = not self.playing, self.preview or 0.0
        imgui.same_line()
        if toggle(bench, "Live", self.preview is None):
            self.playing, self.preview = False, None
        imgui.same_line()
        wrapped("Drag the ruler to scrub." if self.preview is None else f"Frame {self.preview:.1f}")

    def _timeline(self, actor: Actor, key: str, clips: ClipSet) -> None:
        workspace, tracks, clip = self.bench.workspace, self._tracks, clips.clips[self.clip]
        fade = clip.fade * clips.frame_rate
        tracks.begin(max(clip.frames, fade) * 1.15, (1, 2, 5, 10, 20, 50, 100), "", em(3.2))
        if (frame := tracks.scrub()) is not None:
            self.preview, self.playing = min(frame, clip.frames), False
        for row, name in enumerate(("frames", "fade", "events")):
            tracks.row(row, name)
        tracks.bar(0, 0, clip.frames, theme.BLUE, f"{clip.frames:g} frames, {clip.frames / clips.frame_rate:.2f} s")
        tracks.bar(1, 0, fade, theme.TEAL, f"{ticks(clip.fade)} ticks", str(ticks(clip.fade)))
        if moved := tracks.grip("clip end", 0, clip.frames, clip.frames, [clip.frames]):
            workspace.edit(f"{key}.frames", max(1, round(moved[0])))
        if moved := tracks.grip("fade end", 1, fade, fade, [fade]):
            workspace.edit(f"{key}.fade", round(ticks(moved[0] / clips.frame_rate) * DT, 3))
        self._events(key, clip)
        live = [layer.tracks[-1].time for layer in actor.mixer.layers if layer.clip == self.clip]
        tracks.end(3, live[0] if live and self.preview is None else self.preview)
        self._form.draw(key, scope="clip ")

    def _events(self, key: str, clip: Clip) -> None:
        tracks, pen = self._tracks, imgui.get_window_draw_list()
        if "open" in clip.events:
            tracks.bar(2, clip.events["open"], clip.events.get("close", clip.frames), theme.rgb("#8a3a36"))
        for name, frame in clip.events.items():
            x, top = tracks.x(frame), tracks.y(2)
            pen.add_rect_filled((x - 2, top), (x + 2, top + em(1.1)), theme.ink(theme.AMBER))
            pen.add_text((x + 5, top), theme.ink(theme.TEXT), f"{name} {frame:g}")
            if moved := tracks.grip(f"event {name}", 2, frame, frame, [frame]):
                self.preview, self.playing = min(round(moved[0]), clip.frames), False
                self.bench.workspace.edit(f"{key}.events.{name}", self.preview)

    def _pose(self, actor: Actor, clips: ClipSet) -> None:
        """Shows the clip alone on the actor, with the hitbox of a swing that uses it."""
        bench, clip, frame = self.bench, clips.clips[self.clip], self.preview or 0.0
        if self.playing:
            seconds = bench.window.frame_seconds * bench.window.pacer.speed
            self.preview = (frame + clips.frame_rate * clip.speed * seconds) % clip.frames
        mixer = Mixer.playing(self.clip, len(actor.mixer.layers))
        mixer.layers[0].tracks[0].time = frame
        bench.window.picture.preview = actor.id, mixer
        for name, form in bench.workspace.content.forms.items() if actor.as_target == "player" else ():
            swings = {attack: swing for attack, swing in form.weapon.attacks.items() if swing.clip == self.clip}
            bench.boxes |= {f"forms.{name}.weapon.attacks.{each}.box": (swings[each].box, actor) for each in swings}


PANEL = MixerPanel
