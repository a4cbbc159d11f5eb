"""The Boss panel: go to an arena, fire and loop skills, set the boss's state, and see why it chose a skill."""

from dataclasses import dataclass, field
from itertools import islice

from imgui_bundle import ImVec2, imgui

from editor.analysis.rehearsal import Rehearsal
from editor.overlay.fields import draw_slider_value
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, em, flow_layout
from game.schema.declare import DT
from game.schema.patterns import STAGES
from game.session.game import Game
from game.sim import events
from game.sim.boss import resources, skills, windows
from game.sim.boss.records import Bout
from game.sim.boss.timing import window_length
from game.sim.commands import Fire, GoTo, OpenWindow, SetBoss, SetCheat

HISTORY_LENGTH = 10


@dataclass
class SkillHistoryEntry:
    use: int
    skill: str
    start: int  # A tick, as is `end`.
    end: int | None = None
    ending: str = "running"  # Empty for a use that is known only from its mark on the timeline.
    answers: list[str] = field(default_factory=list)


@dataclass
class BossPanel(Panel):
    title = "Boss"
    side = "right"

    game: Game
    selection: Selection
    rehearsal: Rehearsal
    navigator: Navigator
    ui: Widgets

    def __post_init__(self) -> None:
        self.history: list[SkillHistoryEntry] = []  # The latest first.
        self.last_choice: events.Drew | None = None
        self._loop_next_skill = False  # Loop is ticked, but no skill has been chosen yet.

    def reset_history(self) -> None:
        game = self.game
        self.last_choice = None
        skill_marks = (
            mark for mark in reversed(game.log.marks) if mark.kind == "skill" and mark.tick <= game.state.tick
        )
        boss_marks = (mark for mark in skill_marks if mark.label.partition(".")[0] in game.content.bosses)
        self.history = [
            SkillHistoryEntry(-1, mark.label, mark.tick, ending="") for mark in islice(boss_marks, HISTORY_LENGTH)
        ]

    def after_tick(self, tick_events: list[events.Event]) -> None:
        game = self.game
        for event in tick_events:
            if isinstance(event, events.SkillStarted):
                entries = [
                    entry for entry in self.history if (entry.skill, entry.start) != (event.skill, game.state.tick)
                ]
                entries.append(SkillHistoryEntry(event.use, event.skill, game.state.tick))
                self.history = sorted(entries, key=lambda entry: -entry.start)[:HISTORY_LENGTH]
            elif isinstance(event, events.Drew):
                self.last_choice = event
            elif isinstance(event, events.SkillEnded | events.Countered):
                self._record_outcome(event, game.state.tick)

    def _record_outcome(self, event: events.SkillEnded | events.Countered, tick: int) -> None:
        entry = next((entry for entry in self.history if (entry.use, entry.skill) == (event.use, event.skill)), None)
        if entry and isinstance(event, events.Countered):
            entry.answers.append(event.kind)
        elif entry and isinstance(event, events.SkillEnded):
            entry.end = tick
            entry.ending = event.reason

    def draw(self) -> None:
        game = self.game
        for name in flow_layout(name for name in game.content.bosses if name in game.content.levels):
            if self.ui.button(name):
                game.send(GoTo(name))
            imgui.set_item_tooltip("Go to its arena")
        bout = game.cast().bout
        if bout is None:
            imgui.text_wrapped("There is no boss in this room. Choose one to go to its arena.")
            return
        self._draw_fire_buttons(bout)
        self._draw_state(bout)
        self._draw_history()
        self._draw_last_choice()

    def _draw_fire_buttons(self, bout: Bout) -> None:
        ai = self.game.state.cheats.ai
        imgui.separator_text("Fire")
        if imgui.checkbox("AI", ai)[0]:
            self.game.send(SetCheat("ai", not ai))
        self.ui.record("AI")
        imgui.same_line()
        changed, loop = imgui.checkbox("Loop", self._loop_next_skill or bool(self.rehearsal.looping))
        self.ui.record("Loop")
        imgui.same_line()
        if self.ui.button("Tune this boss"):
            self.navigator.show_setting(f"bosses.{bout.me.kind}.boss")
        self._loop_next_skill = loop and not self.rehearsal.looping
        if changed and self.rehearsal.looping:
            self.rehearsal.loop(self.game, "")
        for name in flow_layout([*bout.kit.skills, *bout.kit.sequences]):
            if self.ui.button(name):
                self._fire(bout, name, loop)
            skill = bout.kit.skills.get(name)
            imgui.set_item_tooltip(
                f"{skill.name}: {', '.join([skill.category, *skill.tags])}\n{skill.note}" if skill else "A sequence"
            )

    def _fire(self, bout: Bout, name: str, loop: bool) -> None:
        """Starts a skill or a sequence, and selects it so that its panel edits what the boss is doing."""
        if loop:
            self.rehearsal.loop(self.game, bout.full_id(name))
        else:
            self.game.send(Fire(bout.full_id(name)))
        if name in bout.kit.skills:
            self.selection.boss_files["skills"] = f"bosses.{bout.me.kind}.skills.{name}"
            self.navigator.replace_panel("Sequence", "Skill")
        else:
            self.selection.boss_files["sequences"] = f"bosses.{bout.me.kind}.sequences.{name}"
            self.navigator.replace_panel("Skill", "Sequence")

    def _draw_state(self, bout: Bout) -> None:
        boss = bout.me
        imgui.separator_text("State")
        for name, value, low, high in (
            ("phase", boss.phase, 1, len(bout.kit.phases)),
            ("hp", boss.hp, 0, bout.kit.kind.hp),
        ):
            changed, value = imgui.slider_int(_slider_label(name), value, low, high)
            draw_slider_value(value, low, high)
            self.ui.record(f"boss {name}")
            if changed:
                self.game.send(SetBoss(phase=value) if name == "phase" else SetBoss(hp=value))
        for name, resource in bout.kit.resources.items():
            changed, level = imgui.slider_float(
                _slider_label(name), resources.level(bout, name), 0, resource.max, "%.0f"
            )
            draw_slider_value(level, 0, resource.max)
            self.ui.record(f"boss {name}")
            if changed:
                self.game.send(SetBoss(resource=(name, level)))
        activity = (
            f"{boss.skill.skill}: {STAGES[boss.performance.stage]}"
            if boss.skill and boss.performance
            else "between skills"
        )
        imgui.text(f"{'staggered' if boss.stagger else activity}, poise {skills.poise(bout)}")
        if boss.window and (window := windows.of(bout, boss.window)):
            length = max(1, window_length(window, bout.scene.content.rules.difficulty))
            ticks_left = length - boss.window.clock
            label = f"{window.weak_point} ×{window.multiplier:g}, {ticks_left * DT:.2f} s"
            imgui.progress_bar(ticks_left / length, ImVec2(-1, 0), label)
        elif self.ui.button("Open manual window"):
            self.game.send(OpenWindow())

    def _draw_history(self) -> None:
        imgui.separator_text("Last skills")
        for entry in self.history:
            length = f" for {(entry.end - entry.start) * DT:.1f} s" if entry.end else ""
            answered = f"countered by {', '.join(entry.answers)}" if entry.answers else "not countered"
            outcome = f"{length}: {entry.ending}, {answered}" if entry.ending else ""
            imgui.text_wrapped(f"{entry.start * DT:.1f} s {entry.skill.partition('.')[2]}{outcome}")

    def _draw_last_choice(self) -> None:
        imgui.separator_text("Latest choice")
        for candidate in self.last_choice.candidates if self.last_choice else ():
            if candidate.passed_over:
                imgui.text_disabled(f"{candidate.id}: {candidate.passed_over}")
            else:
                chosen = self.last_choice and self.last_choice.chosen == candidate.id
                imgui.text(f"{candidate.id}: {candidate.chance:.0%}{', chosen' if chosen else ''}")


def _slider_label(name: str) -> str:
    """Draws a slider's name to its left, as in the other panels. Returns the hidden label for the slider."""
    imgui.align_text_to_frame_padding()
    imgui.text(name)
    imgui.same_line(max(em(4), imgui.calc_text_size(name).x + em()))
    imgui.set_next_item_width(-1)
    return f"##boss {name}"


PANEL = BossPanel
