"""Draws one frame of the game and plays its sounds. A window needs nothing else from the view."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import arcade

from game.loading import art
from game.loading.checks.art import frame_problems, rig_problems
from game.loading.problems import Problem
from game.loading.tiled.geometry import corners
from game.schema.camera import CameraSettings
from game.schema.content import Content
from game.schema.feedback import Feedback
from game.schema.level import Level, LevelObject, Point, TerrainShape
from game.schema.moods import Mood, mood_of
from game.schema.sheets import SheetSettings
from game.session.game import Game
from game.sim.arena import begun_actions, playing_cutscene
from game.sim.context import TickContext
from game.sim.definitions import ActionContext
from game.sim.events import Event, RoomEntered
from game.sim.objects.door import Door
from game.sim.physics.shapes import Rect
from game.sim.state.actor import PLAYER_ID, Actor
from game.view.actor_renderer import ActorRenderer, RenderFrame
from game.view.audio import AudioPlayer
from game.view.camera import Camera, CameraTarget, Viewport
from game.view.captions import Captions
from game.view.cues import Cue, cues_of
from game.view.debris import Debris
from game.view.dialogue_box import DialogueBox
from game.view.feedback import ActiveFeedback, Rumble
from game.view.file_stamps import FileStamps
from game.view.hud import Hud
from game.view.lighting import NO_GLOOM, add_player_light, gloom_around
from game.view.map_layers import MapLayerRenderer
from game.view.mechanism_sprites import MechanismSprites
from game.view.object_sprites import add_coins, add_platforms, add_static_objects
from game.view.parallax import ParallaxRenderer, add_weather
from game.view.plugin_drawing import PluginDrawing
from game.view.rig_renderer import FadeTimer, PosePreview, RigRenderer, interpolate_actors
from game.view.scenery import add_back_scenery, add_foreground, add_front_scenery, add_lights
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import INK, PAPER, SpriteBatch, using_viewport
from game.view.terrain_outline import TerrainOutline
from game.view.terrain_renderer import TerrainRenderer
from game.view.texture_cache import TextureCache
from game.view.view_options import ViewOptions

ART_POLL_SECONDS = 0.4  # Each image and sound file is checked for changes once in this time.
MAX_FRAME_SECONDS = 0.1  # A longer frame ages effects only by this much.
ROOM_FADE_SECONDS = 0.4  # A new room fades in from dark over this time.
ARENA_SHAKE = 0.12  # Tiles that an arena shake of intensity 1 moves the camera.
EMPTY_LEVEL = Level("", 1.0, 1.0, (0.0, 0.0), (), ())


def _neighbouring_backdrops(tick: TickContext) -> Iterator[str]:
    for door in tick.level.all("door"):
        if isinstance(door.props, Door) and (mood := mood_of(door.props.level, tick.content.tables["moods"])):
            yield from (layer.id for layer in mood.layers)


class Renderer:
    """Call `before_tick` and `after_tick` around each tick, and `draw` once a frame."""

    def __init__(self, window: arcade.Window, project_root: Path) -> None:
        self.camera = Camera()
        self.options = ViewOptions()
        self.preview: PosePreview | None = None
        self.edited_content: Content | None = (
            None  # Its levels and art show at once, though the game is paused or rewound.
        )
        self.notices: list[Problem] = []  # Art that is missing or broken.
        self.rumble: Rumble | None = None  # The owner of the gamepads sets this.
        self.real_seconds = 0.0  # Since the last frame, even while the game is paused. The window sets this.
        self._window = window
        gl_context = window.ctx
        self._art_files = FileStamps(project_root, (art.SHEETS, art.BACKDROPS, art.SOUNDS))
        self._textures = textures = TextureCache(gl_context, project_root)
        self.screen = ScreenCanvas(gl_context, textures)
        self.dialogue_box = DialogueBox(self.screen)
        self.audio = AudioPlayer(project_root, textures.problems)
        self._batch = SpriteBatch(gl_context)
        self._plugin_drawing = PluginDrawing(self._batch, textures)
        self._parallax = ParallaxRenderer(gl_context, textures)
        self._terrain = TerrainRenderer(gl_context, textures)
        self.rigs = RigRenderer(textures)
        self._arcade_camera = arcade.Camera2D()
        self._content: Content | None = None
        self._rig_problems: list[Problem] = []
        self._previous_positions: dict[int, Point] = {}
        self._clock = 0.0
        self._drawn: tuple[str, object, list[LevelObject]] = "", None, []  # The room, its shapes, and its disguises.
        self._edited: tuple[Any, Any, Any] = None, None, None  # A content, an edited level, and the two together.
        self._map_layers = MapLayerRenderer(EMPTY_LEVEL)
        self._set_terrain(EMPTY_LEVEL, [])
        self._debris = Debris(self._outline)
        self.forget()

    def before_tick(self, game: Game) -> None:
        """Remembers where each actor is, to interpolate from."""
        room = game.state.room
        self._previous_positions = {actor.id: (actor.x, actor.y) for actor in (room.player, *room.foes)}
        if game.content.registry.plugins:
            self._previous_positions |= {entity.id: (entity.x, entity.y) for entity in room.world.entities}

    def after_tick(self, game: Game, events: list[Event]) -> None:
        """Plays the feedback and shows the captions that a tick's events call for."""
        if not events:
            return
        tick = self._sync_with(game)
        if any(isinstance(event, RoomEntered) for event in events):
            self.forget()
            self.feedback.room_fade = FadeTimer(ROOM_FADE_SECONDS)
        for event in events:
            self._captions.on_event(event, tick)
            for cue in cues_of(event, tick):
                self._play(cue, game.content)

    def play(self, game: Game, preset: str, actor: Actor | None = None) -> None:
        """Plays a preset, as it is now tuned, on an actor or the player without waiting for an event."""
        tick = self._sync_with(game)
        actor = actor or tick.player
        self._play(Cue(preset, actor, (actor.x, actor.middle), actor.facing, tick.form.accent), game.next_content)

    def forget(self) -> None:
        """Drops all feedback, interpolation and camera easing. Call this after a seek or a change of room."""
        self._previous_positions = {}
        self._debris = self._debris.for_next_level(self._outline)
        self.feedback = ActiveFeedback(self._debris)
        self._actors = ActorRenderer(self._batch, self._textures, self.rigs, self.feedback, self.options)
        self.screen.clear_cache()
        self._hud = Hud(self.screen)
        self._mechanisms = MechanismSprites(self._batch, self._textures)
        self._captions = Captions(self.screen, self.camera)
        self.audio.stop_sounds()
        self.camera.cut()

    def close(self) -> None:
        self.audio.close()

    def draw(self, game: Game, area: Viewport, tick_fraction: float, seconds: float, device: str) -> None:
        """Draws the game into an area of the window.

        `tick_fraction` is the share of a tick that has passed since the latest one, and `seconds` is the game time
        since the last frame. If a plug-in's drawing fails, the frame is finished and then `PluginError` is raised.
        """
        tick = self._sync_with(game)
        content = game.content
        seconds = min(seconds, MAX_FRAME_SECONDS)
        mood = mood_of(tick.world.level, content.tables["moods"])
        boss = tick.room.nearest_boss() if tick.in_boss_fight else None
        self._begin_frame(content, area, device, (mood.boss_music if boss else mood.music) if mood else None, seconds)
        if min(area[2:]) < 1:
            return
        drawn_actors = interpolate_actors(tick, self._previous_positions, tick_fraction)
        player = drawn_actors[PLAYER_ID]
        target = CameraTarget(player.x, player.y, tick.player.facing, boss.x if boss else None)
        for running, call, action in begun_actions(tick.world, content):
            if action.aims_camera:
                target = CameraTarget(*ActionContext(tick, call, running).position, facing=0)
        self.camera.pixel_ratio = self._window.get_pixel_ratio()
        self.camera.follow(target, tick.content.one("camera", CameraSettings), tick.level, area, seconds)
        self.feedback.advance(seconds)
        view = self._shaken_view(tick)
        frame = RenderFrame(tick, drawn_actors, view, tick_fraction, seconds, self._clock, self.preview)
        with using_viewport(self._window.ctx, area):
            self._draw_world(frame, mood)
        if not playing_cutscene(tick.world, content):
            self._hud.add(tick, seconds)
        self._captions.add(tick, seconds)
        self.dialogue_box.add(tick)
        self._captions.add_notices(self.notices)
        self.screen.finish()
        self._plugin_drawing.raise_error()

    def draw_backdrop(self, content: Content, area: Viewport, seconds: float, device: str, level: str = "") -> None:
        """Draws only a level's scrolling backdrop and plays its music, leaving `screen` ready for a title or menu."""
        mood = mood_of(level, content.tables["moods"])
        self._begin_frame(content, area, device, mood.music if mood else None, seconds)
        if mood and min(area[2:]) >= 1:
            with using_viewport(self._window.ctx, area):
                self._parallax.draw(mood, self._clock * 0.04, 0, self.options.low_detail)

    def _begin_frame(self, content: Content, area: Viewport, device: str, music: str | None, seconds: float) -> None:
        if self._art_files.poll(self.real_seconds / ART_POLL_SECONDS):
            self.reload_art()
        self.audio.advance(music, self.options.music, self.real_seconds)
        self._clock += seconds
        self.notices = [*self._textures.broken.values(), *self._textures.problems.values(), *self._rig_problems]
        self.notices += self.screen.problems
        self.screen.controls = self.options.controls or content.controls
        self.screen.device = device
        self.screen.begin(area)
        self._window.clear(color_normalized=(*PAPER, 1.0))

    def reload_art(self) -> None:
        """Reloads the images and sounds whose files have changed."""
        if changed := {file for file in self._art_files.take_changes() if not file.endswith(".toml")}:
            self._textures.reload(changed)
            self.audio.reload({Path(file).stem for file in changed if file.startswith(art.SOUNDS)})
            self._content = None
            self._drop_cached_sprites()

    def _sync_with(self, game: Game) -> TickContext:
        content = game.content
        if (
            art_content := self.edited_content or content
        ) is not self._content:  # An edit to a rig shows even while paused.
            self._set_content(art_content)
        tick = TickContext(game.state, self._with_edited_level(content, game.state.room.world.level))
        disguised = [obj for obj in tick.with_hook("looks_solid") if obj.props.looks_solid()]
        level, (room, shapes, was_disguised) = tick.level, self._drawn
        if level.shapes is not shapes or disguised != was_disguised or room != tick.world.level:
            self._set_terrain(level, disguised)
        if level is not self._map_layers.level:
            self._map_layers = MapLayerRenderer(level, self._map_layers)
        self._drawn = tick.world.level, level.shapes, disguised
        if room != tick.world.level:
            self.forget()
        return tick

    def _with_edited_level(self, content: Content, name: str) -> Content:
        edited = self.edited_content
        level = edited.levels.get(name) if edited and edited.registry is content.registry else None
        if level is None or level is content.levels[name]:
            return content
        if self._edited[:2] != (content, level):
            self._edited = content, level, replace(content, levels={**content.levels, name: level})
        shown: Content = self._edited[2]
        return shown

    def _set_content(self, content: Content) -> None:
        """Switches to new content, and drops the notices about missing art that it no longer names."""
        self._content = content
        if self._textures.use_settings(content.folder("art", SheetSettings)):
            self._drop_cached_sprites()
        self._rig_problems = [*rig_problems(content), *frame_problems(content, self._textures.sheets)]
        if self._textures.problems:
            self._textures.forget_missing()
            self.audio.forget_missing()
            self._drop_cached_sprites()
        self.rigs.set_content(content)
        for preset in content.folder("feedback", Feedback).values():
            if preset.sound:
                self.audio.read(preset.sound.name)

    def _drop_cached_sprites(self) -> None:
        """Drops everything that was built from the old textures."""
        self.screen.clear_cache()
        self.rigs.clear_cache()
        self._set_terrain(self._outline.level, [])
        self._map_layers = MapLayerRenderer(self._map_layers.level)

    def _set_terrain(self, level: Level, disguised: list[LevelObject]) -> None:
        """`disguised` are the objects that are painted as ground."""
        painted = (TerrainShape("solid", corners(*obj.rect)) for obj in disguised)
        self._outline = TerrainOutline(replace(level, shapes=(*level.shapes, *painted)) if disguised else level)
        self._terrain.set_level(self._outline, None)

    def _play(self, cue: Cue, content: Content) -> None:
        if preset := content.folder("feedback", Feedback).get(cue.preset):
            self.feedback.play(preset, cue, self.options, self.audio, self.rumble)

    def _shaken_view(self, tick: TickContext) -> Rect:
        for active_event, event, action in begun_actions(tick.world, tick.content):
            if action.shakes_camera and (event.duration or active_event.clock < 30) and active_event.clock % 8 == 1:
                self.feedback.shake(event.intensity * ARENA_SHAKE, 0.4)
        dx, dy = (self.camera.snapped(offset * self.options.shake) for offset in self.feedback.shake_offset)
        left, bottom, right, top = self.camera.view
        return left + dx, bottom + dy, right + dx, top + dy

    def _draw_world(self, frame: RenderFrame, mood: Mood | None) -> None:
        batch = self._batch
        textures = self._textures
        camera = self.camera
        low_detail = self.options.low_detail
        if mood is not self._terrain.mood:
            self._terrain.set_level(self._outline, mood)
            textures.preload_backdrops(_neighbouring_backdrops(frame.tick))
        player = frame.drawn_actors[PLAYER_ID]
        lamp = player.x, player.y + player.actor.height / 2
        gloom = gloom_around(*lamp, mood, frame.view)
        if mood:
            self._parallax.draw(mood, camera.x / camera.height, camera.view[1] / camera.height, low_detail, gloom)
        self._draw_map_layers(frame, front=False)
        add_back_scenery(batch, textures, frame, mood)
        self._terrain.add_dressing(batch, camera)
        batch.set_gloom(*gloom)
        batch.draw(textures.atlas, frame.view)
        batch.set_gloom(*NO_GLOOM)
        self._terrain.draw_fill(frame.view)
        self._add_surround(frame)
        self._terrain.add_stones(batch, camera)
        add_lights(batch, textures, frame)
        add_player_light(batch, textures, *lamp, mood)
        add_static_objects(batch, textures, frame.tick, frame.clock)
        add_platforms(batch, textures, frame.tick, frame.tick_fraction)
        self._terrain.add_strokes(batch, camera)
        self._mechanisms.add(frame.tick, frame.clock, frame.seconds)
        self._plugin_drawing.add_under_actors(frame, self._previous_positions)
        self._actors.add_actors(frame)
        self._plugin_drawing.add_over_actors(frame, self._previous_positions, self.options.gizmos)
        add_coins(batch, textures, frame.tick)
        self._terrain.add_water(batch, camera)
        if mood and not low_detail:
            add_weather(batch, textures, mood, camera, frame.clock)
        add_front_scenery(batch, textures, frame, mood, self._outline)
        if mood and not (low_detail or camera.free):
            add_foreground(batch, textures, frame, mood, self._outline)
        self._draw_map_layers(frame, front=True)
        self._actors.add_overlays(frame)
        batch.draw(textures.atlas, frame.view)

    def _add_surround(self, frame: RenderFrame) -> None:
        """Adds ink beside and under the level, for a view that is larger than the level."""
        left, bottom, right, top = frame.view
        level = frame.tick.level
        for rect in ((left, bottom, 0, top), (level.width, bottom, right, top), (left, bottom, right, 0)):
            if rect[0] < rect[2] and rect[1] < rect[3]:
                self._batch.add_stretched(self._textures.fill, rect, INK)

    def _draw_map_layers(self, frame: RenderFrame, front: bool) -> None:
        level = frame.tick.level
        left, bottom, right, top = frame.view
        if level.map_layers or level.background:
            self._batch.draw(self._textures.atlas, frame.view)
            self._arcade_camera.viewport = arcade.LBWH(*self.camera.area)
            self._arcade_camera.projection = arcade.XYWH(0, 0, right - left, top - bottom)
            self._arcade_camera.position = (left + right) / 2, (bottom + top) / 2
            with self._arcade_camera.activate():
                self._window.ctx.blend_func = self._window.ctx.BLEND_DEFAULT
                self._map_layers.draw(self.camera, front, frame.clock)
            self._window.ctx.fbo.viewport = self.camera.area
