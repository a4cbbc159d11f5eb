"""The clip that the Mixer and Animation panels show of the selected actor, and the frame at which it is posed."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.skill_bars import boxes_in_pattern
from editor.documents.workspace import Workspace
from editor.overlay.game_view import GameView
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, em, wrapped_text
from game.app.pacing import Pacer
from game.language import N_, _
from game.schema.clips import ClipSet
from game.session.game import Game
from game.sim.animation.mixer import Mixer
from game.sim.state.actor import Actor
from game.view.renderer import Renderer
from game.view.rig_renderer import PosePreview
from game.view.sprite_batch import Tint


@dataclass
class ClipPreview:
    game: Game
    workspace: Workspace
    selection: Selection
    pacer: Pacer
    renderer: Renderer
    game_view: GameView
    ui: Widgets

    def __post_init__(self) -> None:
        self.followed: tuple[int, str] = 0, ""  # The id and the rig of the actor that is shown.
        self.clip = ""
        self.frame: float | None = None  # None shows the actor live.
        self.is_playing = False

    def follow(self) -> tuple[Actor, str]:
        """The selected actor, or else the player, and its rig. A newly selected one shows the clip now playing."""
        actor = self.selection.actor()
        rig = self.game.context().context_of(actor).definition.rig
        clips = self.workspace.content.clips.get(rig)
        if self.followed != (actor.id, rig) or (clips and self.clip not in clips.clips):
            self.followed = actor.id, rig
            names = [*(layer.clip for layer in actor.mixer.layers), *(clips.clips if clips else ())]
            self.clip = next((name for name in names if name and clips and name in clips.clips), "")
            self.seek(None)
        return actor, rig

    def seek(self, frame: float | None) -> None:
        self.frame = frame
        self.is_playing = False

    def playhead(self, actor: Actor) -> float | None:
        live = (layer.tracks[-1].time for layer in actor.mixer.layers if layer.clip == self.clip)
        return next(live, None) if self.frame is None else self.frame

    def draw_actor_picker(self, actor: Actor) -> None:
        ids = {self.selection.label_of(other): other.id for other in self.selection.actors()}
        imgui.set_next_item_width(-1)
        if label := self.ui.combo("##actor", self.selection.label_of(actor), ids):
            self.selection.actor_id = ids[label]

    def draw_controls(self, clips: ClipSet) -> None:
        imgui.set_next_item_width(em(9))
        if name := self.ui.combo("##clip", self.clip, clips.clips):
            self.clip = name
            self.frame = 0.0
        imgui.same_line()
        if self.ui.toggle(N_("Preview"), self.is_playing):
            self.is_playing = not self.is_playing
            self.frame = self.frame or 0.0
        imgui.same_line()
        if self.ui.toggle(N_("Live"), self.frame is None):
            self.seek(None)
        imgui.same_line()
        wrapped_text(_("Drag the ruler.") if self.frame is None else _("Frame {frame:.1f}").format(frame=self.frame))

    def mixer_at(self, actor: Actor, frame: float) -> Mixer:
        mixer = Mixer.playing(self.clip, len(actor.mixer.layers))
        mixer.layers[0].tracks[0].time = frame
        return mixer

    def pose(self, actor: Actor, clips: ClipSet, onion_skins: tuple[tuple[float, Tint], ...] = ()) -> None:
        """Poses the actor with only this clip, unless it is live. Each onion skin is a frame and its tint."""
        if (frame := self.frame) is None:
            return
        clip = clips.clips[self.clip]
        if self.is_playing:
            seconds = imgui.get_io().delta_time * self.pacer.speed
            self.frame = (frame + clips.frame_rate * clip.speed * seconds) % clip.frames
        skins = tuple((self.mixer_at(actor, at), tint) for at, tint in onion_skins)
        self.renderer.preview = PosePreview(actor.id, self.mixer_at(actor, frame), skins)

    def offer_hitboxes(self, actor: Actor) -> None:
        """Lets the hitbox of any move that uses the posed clip be dragged."""
        is_posed = self.frame is not None and actor.as_target == "player"
        for key, each in self.workspace.content.moves.items() if is_posed else ():
            if each.move.pattern.clip == self.clip:
                boxes = boxes_in_pattern(key, each.move.pattern)
                self.game_view.editable_boxes |= {key: (box, actor) for key, box in boxes.items()}
