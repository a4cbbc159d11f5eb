"""The map screen, which shows the rooms that the player has seen."""

import math

from game.app.menus.actions import MenuAction
from game.app.menus.labels import room_name
from game.app.menus.map_layout import ROOM_GAP, arrival_point, doors_of, lay_out_rooms, terrain_boxes
from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.renderer import MenuRenderer
from game.language import _, pgettext
from game.schema.level import Point
from game.schema.names import DIRECTIONS
from game.schema.story import Story
from game.session.game import Game
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import WHITE, rect_around, tint_of

DEFAULT_ZOOM = 3.4  # ScreenCanvas units per tile, when not zoomed out to the whole map.
SCROLL_STEP = 24.0  # Tiles per action.
EASING = 14.0  # Per second.


class MapScreen(MenuPage):
    """Map coordinates are in tiles, and span the whole world."""

    def __init__(self, menus: MenuStack, game: Game) -> None:
        super().__init__(menus)
        self._game = game
        self._content = game.content
        self._progress = game.state.progress
        self._current_room = game.state.room.world.level
        start = game.next_content.one("story", Story).start
        self.rooms = lay_out_rooms(self._content.levels, start, self._progress.seen)
        lefts, bottoms, rights, tops = zip(*self.rooms.values(), strict=True)
        self._bounds = min(lefts), min(bottoms), max(rights), max(tops)
        player = game.state.room.player
        self._player_position = self._room_to_map(self._current_room, player.x, player.middle)
        self._scroll_target = self._player_position
        self._is_zoomed_out = False
        self._view = [*self._scroll_target, DEFAULT_ZOOM]  # The map point at the middle of the screen, and the zoom.
        self._screen_size = 1100.0, 720.0

    def _room_to_map(self, room: str, x: float, y: float) -> Point:
        return self.rooms[room][0] + x, self.rooms[room][1] + y

    def _map_to_screen(self, x: float, y: float) -> Point:
        view_x, view_y, zoom = self._view
        return self._screen_size[0] / 2 + (x - view_x) * zoom, self._screen_size[1] / 2 + (y - view_y) * zoom

    def handle_action(self, action: MenuAction) -> None:
        left, bottom, right, top = self._bounds
        if action in DIRECTIONS:
            x, y = (at + sign * SCROLL_STEP for at, sign in zip(self._scroll_target, DIRECTIONS[action], strict=True))
            self._scroll_target = max(left, min(right, x)), max(bottom, min(top, y))
            self._is_zoomed_out = False
        elif action == "confirm":
            self._scroll_target = self._player_position
            self._is_zoomed_out = not self._is_zoomed_out
        else:
            self.back()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        blend = 1 - math.exp(-EASING * seconds)
        self._view = [now + (goal - now) * blend for now, goal in zip(self._view, self._target_view(), strict=True)]

    def _target_view(self) -> tuple[float, float, float]:
        if not self._is_zoomed_out:
            return *self._scroll_target, DEFAULT_ZOOM
        left, bottom, right, top = self._bounds
        width, height = self._screen_size
        zoom = min(DEFAULT_ZOOM, (width - 100) / (right - left), (height - 240) / (top - bottom))
        return (left + right) / 2, (bottom + top) / 2, zoom

    def hints(self) -> dict[MenuAction, str]:
        return {
            "left": "",
            "right": _("Look about"),
            "confirm": pgettext("zoom of the map", "Near")
            if self._is_zoomed_out
            else pgettext("zoom of the map", "All"),
            "back": _("Back"),
        }

    def draw(self, renderer: MenuRenderer) -> None:
        screen = renderer.screen
        self._screen_size = screen.width, screen.height
        renderer.place_page(screen.width / 2)
        renderer.fill_screen(screen.colours.paper, 1.0)
        for room in self.rooms:
            self._draw_doors(screen, room)
        for room in self.rooms:
            self._draw_room(screen, room)
        self._draw_player_marker(screen)
        screen.finish()
        band = 0, screen.height - 108, screen.width, screen.height  # Rooms pass under it, so the name stays clear.
        screen.sprites.add_stretched(screen.textures.fill, band, screen.colours.paper, 0.94)
        renderer.heading(room_name(self._current_room, self._content), screen.height - 60)
        renderer.footer(self.hints())

    def _draw_player_marker(self, screen: ScreenCanvas) -> None:
        x, y = self._map_to_screen(*self._player_position)
        accent = tint_of(self._game.context().form.accent)
        pulse = self.seconds_open % 1.2 / 1.2
        screen.sprites.add(screen.textures["effects/ring"], x, y, 0, 22 * pulse, 22 * pulse, accent, 1 - pulse)
        for size, tint in ((11, WHITE), (8, accent)):
            screen.sprites.add(screen.textures["hud/disc"], x, y, 0, size, size, tint)

    def _draw_room(self, screen: ScreenCanvas, room: str) -> None:
        x, y, *far_corner = self.rooms[room]
        left, bottom = self._map_to_screen(x, y)
        right, top = self._map_to_screen(*far_corner)
        if right < 0 or left > screen.width:
            return
        level = self._content.levels[room]
        zoom = self._view[2]
        fill = screen.textures.fill
        style = screen.style.menus
        background = tint_of(style.map_current_room if room == self._current_room else style.map_room)
        terrain = {
            "solid": screen.colours.ink,
            "one_way": screen.colours.faint,
            "water": tint_of(style.map_water),
            "hazard": screen.colours.danger,
        }
        screen.sprites.add_stretched(fill, (left - 1.5, bottom - 1.5, right + 1.5, top + 1.5), screen.colours.ink)
        screen.sprites.add_stretched(fill, (left, bottom, right, top), background)
        for material, box in terrain_boxes(level):
            rect = *self._map_to_screen(x + box[0], y + box[1]), *self._map_to_screen(x + box[2], y + box[3])
            screen.sprites.add_stretched(fill, rect, terrain[material])
        for save_point in level.all("save_point"):
            position = self._map_to_screen(x + save_point.x, y + save_point.y)
            size = 5 + zoom * 2.2
            screen.sprites.add(
                screen.textures["effects/glow"], *position, 0, size * 2.2, size * 2.2, screen.colours.highlight
            )
            screen.sprites.add(screen.textures["things/save_point"], *position, 0, size, size)
        if (dropped := self._progress.dropped_geo) and dropped.level == room:
            position = self._map_to_screen(x + dropped.x, y + dropped.y)
            screen.sprites.add(screen.textures["things/coin"], *position, 0, 20 + zoom * 6, 20 + zoom * 6)
        centre_x, centre_y = (left + right) / 2, (bottom + top) / 2
        if bosses := {start.kind for start in self._content.boss_starts(room)}:
            tint, alpha = (
                (screen.colours.faint, 0.6) if bosses.issubset(self._progress.bosses) else (screen.colours.danger, 1.0)
            )
            size = 2 + zoom * 4
            screen.sprites.add(screen.textures["effects/star"], centre_x, centre_y, 0, size, size, tint, alpha)
        label = room_name(room, self._content)
        text_size = 14 if zoom > DEFAULT_ZOOM * 0.75 else 10
        if screen.measure(label, text_size) < right - left + ROOM_GAP * zoom:
            screen.text(label, centre_x, top + text_size * 0.8, text_size, screen.colours.ink, "centre")

    def _draw_doors(self, screen: ScreenCanvas, room: str) -> None:
        """Draws a dotted line from each door to where it leads, or a question mark if that room is unseen."""
        for level_object, door in doors_of(self._content.levels[room]):
            start = self._map_to_screen(*self._room_to_map(room, level_object.x, level_object.y + 1))
            if door.level not in self.rooms:
                screen.text("?", start[0], start[1] + 8, 22, screen.colours.danger, "centre")
                continue
            x, y = arrival_point(self._content.levels, door)
            end = self._map_to_screen(*self._room_to_map(door.level, x, y + 1))
            (x, y), (far_x, far_y) = sorted((start, end))  # So that the doors at both ends draw the same dots.
            count = max(1, round(math.dist(start, end) / 7))
            for fraction in (index / count for index in range(count + 1)):
                dot = rect_around(x + (far_x - x) * fraction, y + (far_y - y) * fraction, 1.8, 1.8)
                screen.sprites.add_stretched(screen.textures["hud/disc"], dot, screen.colours.faint, solid=True)
