"""Rain, which is only for show. The boss's room has some that waits for `beaten(kettle)`."""

from typing import Literal

from game import api


@api.table
class Rain(api.ObjectProps):
    needs_area = True

    type: Literal["rain"]

    def draw(self, obj: api.LevelObject, tick: api.TickContext, canvas: api.Canvas) -> None:
        left, _, _, top = obj.rect
        for drop in range(70):
            x = left + drop * 0.618 % 1 * obj.width
            y = top - (drop * drop * 0.37 + tick.clock * 0.25) % obj.height
            canvas.line((x, y), (x, y + 0.4), width=1 / 16, colour="#e0f6ff")
