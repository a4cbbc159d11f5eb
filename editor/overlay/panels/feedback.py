"""Plays any feedback preset at a click, so that it can be tuned without waiting for its event."""

from collections.abc import Iterator
from functools import partial

from imgui_bundle import imgui

from editor.overlay.bench import Action, Panel
from editor.overlay.layout import flow
from game.schema.feedback import Cues, Feedback

AGAIN_EVERY = 1.0  # Seconds.


class FeedbackPanel(Panel):
    title, side = "Feedback", "bottom"
    _last, _repeats, _played_at = "", False, 0.0

    def actions(self) -> Iterator[Action]:
        for name in self.bench.game.next_content.folder("feedback", Feedback):
            yield Action(f"Preview feedback: {name}", partial(self._preview, name))

    def draw(self) -> None:
        content, picture = self.bench.game.next_content, self.bench.window.picture
        _, self._repeats = imgui.checkbox("Repeat", self._repeats)
        imgui.same_line()
        if not self._last:
            imgui.text_disabled("Plays on the selected actor.")
        elif self.bench.button(f"Tune {self._last}"):
            self.bench.point_to(f"feedback.{self._last}")
        for notice in picture.notices:
            imgui.text_wrapped(str(notice))
        cues: Cues = content.tables["cues"]
        for name in flow(content.folder("feedback", Feedback)):
            if imgui.button(f"{name}##feedback"):
                self._preview(name)
            self.bench.mark(f"preview {name}")
            if imgui.is_item_hovered():
                uses = [f"{event} ({kind})" for event, row in cues.items() for kind in row if row[kind] == name]
                imgui.set_tooltip(f"Played on: {', '.join(uses) or 'no event in cues.toml'}")
        if self._repeats and imgui.get_time() - self._played_at > AGAIN_EVERY:
            self._preview(self._last)

    def _preview(self, name: str) -> None:
        game = self.bench.game
        chosen = next((foe for foe in game.cast().scene.foes if foe.id == self.bench.selected), None)
        self.bench.window.picture.play(game, name, chosen)
        self._last, self._played_at = name, imgui.get_time()


PANEL = FeedbackPanel
