"""Draws one frame of the game: the level, the actors, their dangers and the HUD."""

import math
from pathlib import Path

import arcade
from arcade.types import Color

from game.loading.problems import Problem
from game.schema.camera import Camera
from game.schema.level import Level, Point
from game.schema.rigs import Rig
from game.session.game import Game
from game.sim.animation.mixer import Mixer
from game.sim.events import Event, RoomEntered
from game.sim.physics.shapes import Rect, standing
from game.sim.player import stats
from game.sim.records import Actor
from game.sim.state import Cast
from game.view.camera import Lens, Pixels
from game.view.options import Options
from game.view.poses import pose

PAPER, INK, DANGER = Color(236, 228, 208), Color(34, 34, 42), Color(200, 64, 47)
MATERIALS = {"solid": INK, "one_way": Color(110, 104, 96), "water": Color(110, 150, 170, 160), "hazard": DANGER}


class Picture:
    def __init__(self, window: arcade.Window, project_root: Path) -> None:
        self.lens = Lens()
        self.options = Options()
        self.preview: tuple[int, Mixer] | None = None  # Poses this actor with this mixer in place of its own.
        self.notices: list[Problem] = []  # Art that is missing or broken.
        self._window = window
        self._camera = arcade.Camera2D()
        self._bars: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._used = 0
        self._ground: tuple[Level, arcade.shape_list.ShapeElementList[arcade.shape_list.Shape]] | None = None
        self._before: dict[int, Point] = {}

    def before_tick(self, game: Game) -> None:
        room = game.state.room
        self._before = {each.id: (each.x, each.y) for each in (room.player, *room.enemies, room.boss) if each}

    def after_tick(self, game: Game, events: list[Event]) -> None:
        if any(isinstance(event, RoomEntered) for event in events):
            self.forget()

    def forget(self) -> None:
        """After a jump in time or place: nothing of the last frames carries over."""
        self._before = {}
        self.lens.cut()

    def draw(self, game: Game, area: Pixels, between: float, seconds: float, device: str) -> None:
        cast, lens = game.cast(), self.lens
        lens.follow(
            self._place(cast.frame.me, between), game.content.one("camera", Camera), cast.scene.level, area, seconds
        )
        self._camera.viewport = arcade.LBWH(*area)
        self._camera.projection = arcade.XYWH(0, 0, lens.width, lens.height)
        self._camera.position = lens.x, lens.y
        self._used = 0
        self._actors(cast, between)
        self._hud(cast)
        for spare in self._bars.sprite_list[self._used :]:
            spare.visible = False
        self._window.clear(PAPER)
        with self._camera.activate():
            self._draw_ground(cast.scene.level)
            self._bars.draw()

    def _place(self, actor: Actor, between: float) -> Point:
        x, y = self._before.get(actor.id, (actor.x, actor.y))
        return x + (actor.x - x) * between, y + (actor.y - y) * between

    def _draw_ground(self, level: Level) -> None:
        if self._ground is None or self._ground[0] is not level:
            self._ground = level, arcade.shape_list.ShapeElementList()
            for shape in level.shapes:
                self._ground[1].append(arcade.shape_list.create_polygon(shape.points, MATERIALS[shape.material]))
        self._ground[1].draw()

    def _actors(self, cast: Cast, between: float) -> None:
        content, accent = cast.scene.content, cast.frame.form.accent
        for piece in cast.scene.space.platforms:
            self._box(piece.rect, MATERIALS[piece.material])
        rigged: list[tuple[Actor, str]] = [(mind.me, mind.kind.rig) for mind in cast.minds]
        rigged += [(cast.bout.me, cast.bout.kit.kind.rig)] if cast.bout else []
        for actor, name in (*rigged, (cast.frame.me, "player")):
            (x, y), rig = self._place(actor, between), content.folder("rigs", Rig).get(name)
            if rig is None:
                self._box(standing(x, y, actor.width, actor.height), MATERIALS["one_way"])
                continue
            mixer = self.preview[1] if self.preview and self.preview[0] == actor.id else actor.mixer
            for bone, joint in zip(rig.bones.values(), pose(rig, content.clips[name], mixer).values(), strict=True):
                turn = math.radians(joint.angle)
                middle = (
                    (joint.x + math.cos(turn) * bone.length / 2) * actor.facing,
                    joint.y + math.sin(turn) * bone.length / 2,
                )
                colour = Color.from_hex_string(bone.colour or accent)
                self._bar(
                    (x + middle[0], y + middle[1]), (bone.length, bone.width), -joint.angle * actor.facing, colour
                )
        for danger in cast.dangers():
            self._box(danger.rect, DANGER.replace(a=110))

    def _hud(self, cast: Cast) -> None:
        lens, me = self.lens, cast.frame.me
        left, top = lens.x - lens.width / 2 + 1.5, lens.y + lens.height / 2 - 0.6
        self._box(
            (left, top - 0.3, left + 5 * me.hp / stats.max_hp(cast.state.progress, cast.scene.content), top), DANGER
        )
        if bout := cast.bout:
            self._box((lens.x - 6, top - 1, lens.x - 6 + 12 * bout.me.hp / bout.kit.kind.hp, top - 0.7), INK)

    def _box(self, rect: Rect, colour: Color) -> None:
        left, bottom, right, top = rect
        self._bar(((left + right) / 2, (bottom + top) / 2), (right - left, top - bottom), 0.0, colour)

    def _bar(self, middle: Point, size: Point, clockwise: float, colour: Color) -> None:
        if self._used == len(self._bars):
            self._bars.append(arcade.SpriteSolidColor(1, 1))
        bar = self._bars[self._used]
        bar.position, bar.size, bar.angle, bar.color, bar.visible = middle, size, clockwise, colour, True
        self._used += 1
