"""Draws and sounds one frame of the game. It is all of the view that a window needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import arcade

from game.loading.checks.art import rig_problems
from game.loading.problems import Problem
from game.schema.camera import CameraSettings
from game.schema.content import Content
from game.schema.controls import Controls
from game.schema.feedback import Feedback
from game.schema.level import Level, Point
from game.schema.moods import Mood, mood_of
from game.session.game import Game
from game.sim.animation.mixer import Mixer
from game.sim.arena import begun_events, playing_cutscene
from game.sim.context import TickContext
from game.sim.events import Event, RoomEntered
from game.sim.objects.progression import Door
from game.sim.physics.shapes import Rect
from game.sim.state.actor import PLAYER_ID, Actor
from game.view.actor_renderer import ActorRenderer, RenderFrame
from game.view.audio import AudioPlayer
from game.view.camera import Camera, CameraTarget, Viewport
from game.view.captions import Captions
from game.view.cues import Cue, cues_of
from game.view.debris import Debris
from game.view.feedback import ActiveFeedback, Rumble
from game.view.hud import Hud
from game.view.map_layers import MapLayerRenderer
from game.view.object_sprites import add_coins, add_platforms, add_static_objects
from game.view.parallax import ParallaxRenderer, add_weather
from game.view.rig_renderer import FadeTimer, RigRenderer, interpolate_actors
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import INK, PAPER, SpriteBatch
from game.view.terrain_outline import TerrainOutline
from game.view.terrain_renderer import TerrainRenderer
from game.view.texture_cache import TextureCache
from game.view.view_options import ViewOptions

ART_POLL_SECONDS = 0.4  # Seconds in which each image and sound is looked at once.
MAX_FRAME_SECONDS = 0.1  # Seconds. A stall ages effects no more than this.
ROOM_FADE_SECONDS = 0.4  # Seconds in which a new room comes out of the dark.
ARENA_SHAKE = 0.12  # Tiles that an arena's shake of intensity 1 throws the camera.
EMPTY_LEVEL = Level("", 1.0, 1.0, (0.0, 0.0), (), ())


def _neighbouring_backdrops(tick: TickContext) -> Iterator[str]:
    for door in tick.level.all("door"):
        if isinstance(door.props, Door) and (mood := mood_of(door.props.level, tick.content.tables["moods"])):
            yield from (layer.id for layer in mood.layers)


class Renderer:
    def __init__(self, window: arcade.Window, project_root: Path) -> None:
        self.camera, self.options = Camera(), ViewOptions()
        self.preview: tuple[int, Mixer] | None = None  # Poses this actor with this mixer in place of its own.
        self.notices: list[Problem] = []  # Art that is missing or broken.
        self.rumble: Rumble | None = None  # Whoever has the pads sets this.
        self.real_seconds = 0.0  # Since the last frame, even while the game is paused. The window sets this.
        self._window, ctx = window, window.ctx
        self._library = library = TextureCache(ctx, project_root)
        self.screen, self.audio = ScreenCanvas(ctx, library), AudioPlayer(project_root, library.problems)
        self._batch, self._landscape, self._ground = (
            SpriteBatch(ctx),
            ParallaxRenderer(ctx, library),
            TerrainRenderer(ctx, library),
        )
        self._puppets, self._camera = RigRenderer(library), arcade.Camera2D()
        self._content: Content | None = None
        self._rig_problems: list[Problem] = []
        self._before: dict[int, Point] = {}
        self._clock = 0.0
        self._enter(EMPTY_LEVEL)
        self._rubble = Debris(self._outline)
        self.forget()

    def before_tick(self, game: Game) -> None:
        room = game.state.room
        self._before = {each.id: (each.x, each.y) for each in (room.player, *room.foes)}

    def after_tick(self, game: Game, events: list[Event]) -> None:
        if not events:
            return
        tick = self._catch_up(game)
        if any(isinstance(event, RoomEntered) for event in events):
            self.forget()
            self.feedback.veil = FadeTimer(ROOM_FADE_SECONDS)
        for event in events:
            self._captions.hear(event, tick)
            for cue in cues_of(event, tick):
                self._play(cue, game.content)

    def play(self, game: Game, preset: str, actor: Actor | None = None) -> None:
        """Plays a preset on an actor or the player, as it is now tuned, though no event called for it."""
        tick = self._catch_up(game)
        actor = actor or tick.player
        self._play(Cue(preset, actor, (actor.x, actor.middle), actor.facing, tick.form.accent), game.next_content)

    def forget(self) -> None:
        """After a jump in time or place: nothing of the last frames carries over."""
        self._before = {}
        self._rubble = self._rubble.handed_on(self._outline)
        self.feedback = ActiveFeedback(self._rubble)
        self._stage = ActorRenderer(self._batch, self._library, self._puppets, self.feedback, self.options)
        self.screen.forget()
        self._hud, self._captions = Hud(self.screen), Captions(self.screen, self.camera)
        self.audio.hush()
        self.camera.cut()

    def close(self) -> None:
        self.audio.reset()

    def draw(self, game: Game, area: Viewport, between: float, seconds: float, device: str) -> None:
        """`between` is how far the next tick is due, and `seconds` the game's time since the last frame."""
        tick, content, seconds = self._catch_up(game), game.content, min(seconds, MAX_FRAME_SECONDS)
        mood = mood_of(tick.world.level, content.tables["moods"])
        boss = tick.room.nearest_boss() if tick.in_boss_fight else None
        self._begin(content, area, device, (mood.boss_music if boss else mood.music) if mood else None, seconds)
        if min(area[2:]) < 1:
            return
        figures = interpolate_actors(tick, self._before, between)
        subject = CameraTarget(figures[PLAYER_ID].x, figures[PLAYER_ID].y, tick.player.facing, boss.x if boss else None)
        self.camera.follow(subject, content.one("camera", CameraSettings), tick.level, area, seconds)
        self.feedback.advance(seconds)
        with self._inside(area):
            self._world(
                RenderFrame(tick, figures, self._shaken(tick), between, seconds, self._clock, self.preview), mood
            )
        if not playing_cutscene(tick.world, content):
            self._hud.add(tick, seconds)
        self._captions.add(tick, seconds)
        self._captions.put_notices(self.notices)
        self.screen.finish()

    def draw_backdrop(self, content: Content, area: Viewport, seconds: float, device: str, level: str = "") -> None:
        """A level's backdrop alone, drifting by to its music. It leaves `screen` ready for a title or a menu."""
        mood = mood_of(level, content.tables["moods"])
        self._begin(content, area, device, mood.music if mood else None, seconds)
        if mood and min(area[2:]) >= 1:
            with self._inside(area):
                self._landscape.draw(mood, self._clock * 0.04, 0, self.options.low_detail)

    def _begin(self, content: Content, area: Viewport, device: str, tune: str | None, seconds: float) -> None:
        if self._library.glance(self.real_seconds / ART_POLL_SECONDS):
            self.reload_art()
        self.audio.advance(tune, self.options.music, self.real_seconds)
        self._clock += seconds
        self.notices = [*self._library.broken.values(), *self._library.problems.values(), *self._rig_problems]
        self.screen.controls, self.screen.device = self.options.controls or content.one("controls", Controls), device
        self.screen.begin(area)
        self._window.clear(color_normalized=(*PAPER, 1.0))

    def reload_art(self) -> None:
        """Takes up any image or sound whose file has changed."""
        if self._library.refresh():
            self.audio.reset()
            self._content = None
            self._start_afresh()

    def _catch_up(self, game: Game) -> TickContext:
        tick = game.context()
        if game.content is not self._content:
            self._take_up(game.content)
        if tick.level is not self._outline.level:
            self._enter(tick.level)
            self.forget()
        return tick

    def _take_up(self, content: Content) -> None:
        """A notice goes when content no longer names what was missing."""
        self._content, self._rig_problems = content, list(rig_problems(content))
        if self._library.problems:
            self._library.forgive()
            self.audio.forgive()
            self._start_afresh()
        self._puppets.use(content)
        for preset in content.folder("feedback", Feedback).values():
            if preset.sound:
                self.audio.read(preset.sound.name)

    def _start_afresh(self) -> None:
        """Drops all that was made from the library."""
        self.screen.forget()
        self._puppets.forget()
        self._enter(self._outline.level)

    def _enter(self, level: Level) -> None:
        self._outline, self._scenery = TerrainOutline(level), MapLayerRenderer(level)
        self._ground.paint(self._outline, None)

    def _play(self, cue: Cue, content: Content) -> None:
        if preset := content.folder("feedback", Feedback).get(cue.preset):
            self.feedback.play(preset, cue, self.options, self.audio, self.rumble)

    @contextmanager
    def _inside(self, area: Viewport) -> Iterator[None]:
        ctx = self._window.ctx
        before, ctx.viewport = ctx.viewport, area
        yield
        ctx.viewport = before

    def _shaken(self, tick: TickContext) -> Rect:
        for change, event in begun_events(tick.world, tick.content, "shake_arena"):
            if (event.duration or change.clock < 30) and change.clock % 8 == 1:
                self.feedback.shake(event.intensity * ARENA_SHAKE, 0.4)
        (dx, dy), (left, bottom, right, top) = (
            (way * self.options.shake for way in self.feedback.shake_offset),
            self.camera.view,
        )
        return left + dx, bottom + dy, right + dx, top + dy

    def _world(self, now: RenderFrame, mood: Mood | None) -> None:
        batch, library, lens, low = self._batch, self._library, self.camera, self.options.low_detail
        if mood is not self._ground.mood:
            self._ground.paint(self._outline, mood)
            library.expect(_neighbouring_backdrops(now.tick))
        if mood:
            self._landscape.draw(mood, lens.x / lens.height, lens.view[1] / lens.height, low)
        self._draw_scenery(now, front=False)
        self._ground.put_dressing(batch, lens)
        batch.draw(library.texture, now.view)
        self._ground.draw_fill(now.view)
        self._put_surround(now)
        add_static_objects(batch, library, now.tick, now.clock)
        add_platforms(batch, library, now.tick, now.between)
        self._ground.put_strokes(batch, lens)
        self._stage.put_actors(now)
        add_coins(batch, library, now.tick)
        self._ground.put_water(batch, lens)
        if mood and not low:
            add_weather(batch, library, mood, lens, now.clock)
        self._draw_scenery(now, front=True)
        self._stage.put_dangers(now)
        batch.draw(library.texture, now.view)

    def _put_surround(self, now: RenderFrame) -> None:
        """Ink beside and under the level, for a window that shows more than there is."""
        (left, bottom, right, top), level = now.view, now.tick.level
        for rect in ((left, bottom, 0, top), (level.width, bottom, right, top), (left, bottom, right, 0)):
            if rect[0] < rect[2] and rect[1] < rect[3]:
                self._batch.add_stretched(self._library.fill, rect, INK)

    def _draw_scenery(self, now: RenderFrame, front: bool) -> None:
        level, (left, bottom, right, top) = now.tick.level, now.view
        if level.backdrops or level.background:
            self._batch.draw(self._library.texture, now.view)
            self._camera.viewport = arcade.LBWH(*self.camera.area)
            self._camera.projection = arcade.XYWH(0, 0, right - left, top - bottom)
            self._camera.position = (left + right) / 2, (bottom + top) / 2
            with self._camera.activate():
                self._window.ctx.blend_func = self._window.ctx.BLEND_DEFAULT
                self._scenery.draw(self.camera, front)
            self._window.ctx.viewport = self.camera.area
