"""The Boss panel: go to an arena, fire and loop skills, set the boss's state, and see why it chose a skill."""

from dataclasses import dataclass, field
from itertools import islice

from imgui_bundle import ImVec2, imgui

from editor.analysis.skill_preview import SkillPreview
from editor.documents.messages import joined, message, recognised, translated, verbatim
from editor.overlay.fields import draw_slider_value
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, em, flow_layout, wrapped_text
from game.language import N_, _
from game.schema import content_keys as keys
from game.schema.declare import DT
from game.schema.patterns import STAGES
from game.session.game import Game
from game.sim import events
from game.sim.boss import resources, skills, windows
from game.sim.boss.timing import window_length
from game.sim.commands import FireSkill, LoadLevel, OpenWindow, SetBoss, SetCheat
from game.sim.context import BossContext

HISTORY_LENGTH = 10
ENDINGS = (
    N_("running"),
    N_("completed"),
    N_("interrupted"),
    N_("replaced"),
    N_("aborted"),
    N_("phase"),
    N_("death"),
    N_("player died"),
    N_("retry"),
    N_("removed"),
)
PASSED_OVER = (
    N_("has no weight"),
    N_("not in this phase"),
    N_("cooling down"),
    N_("player too near"),
    N_("player too far"),
    N_("needs {condition}"),
)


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
    title = N_("Boss")
    side = "right"

    game: Game
    selection: Selection
    skill_preview: SkillPreview
    navigator: Navigator
    ui: Widgets

    def __post_init__(self) -> None:
        self.history: list[SkillHistoryEntry] = []  # The latest first.
        self.last_choice: events.SkillDrawn | None = None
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
            elif isinstance(event, events.SkillDrawn):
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
        for name in flow_layout(sorted(game.content.arenas), are_names=True):
            if self.ui.button(verbatim(name)):
                game.send(LoadLevel(game.content.arenas[name][0]))
            imgui.set_item_tooltip(_("Go to its arena"))
        boss = self.selection.boss()
        if boss is None:
            imgui.text_wrapped(_("There is no boss in this room. Choose one to go to its arena."))
            return
        boss_ctx = game.context().context_of(boss)
        if len(bosses := game.state.room.bosses) > 1:
            labels = {f"{self.selection.label_of(each)} ({each.id})": each.id for each in bosses}
            imgui.set_next_item_width(-1)
            if picked := self.ui.combo("##which boss", f"{self.selection.label_of(boss)} ({boss.id})", labels):
                self.selection.actor_id = labels[picked]
        self._draw_fire_buttons(boss_ctx)
        self._draw_state(boss_ctx)
        self._draw_history()
        self._draw_last_choice()

    def _draw_fire_buttons(self, boss_ctx: BossContext) -> None:
        ai = self.game.state.cheats.ai
        imgui.separator_text(_("Fire"))
        if self.ui.checkbox(N_("AI"), ai):
            self.game.send(SetCheat("ai", not ai))
        imgui.same_line()
        was_looping = self._loop_next_skill or bool(self.skill_preview.looping)
        changed = self.ui.checkbox(N_("Loop"), was_looping)
        loop = was_looping != changed
        imgui.same_line()
        if self.ui.button(N_("Tune this boss")):
            self.navigator.show_setting(f"bosses.{boss_ctx.actor.kind}.boss")
        self._loop_next_skill = loop and not self.skill_preview.looping
        if changed and self.skill_preview.looping:
            self.skill_preview.loop(self.game, "")
        for name in flow_layout([*boss_ctx.definition.skills, *boss_ctx.definition.sequences], are_names=True):
            if self.ui.button(verbatim(name)):
                self._fire(boss_ctx, name, loop)
            skill = boss_ctx.definition.skills.get(name)
            imgui.set_item_tooltip(
                f"{skill.name}: {', '.join([skill.category, *skill.tags])}\n{skill.note}" if skill else _("A sequence")
            )

    def _fire(self, boss_ctx: BossContext, name: str, loop: bool) -> None:
        """Starts a skill or a sequence, and selects it so that its panel edits what the boss is doing."""
        if loop:
            self.skill_preview.loop(self.game, keys.attack_id(boss_ctx.actor.kind, name))
        else:
            self.game.send(FireSkill(keys.attack_id(boss_ctx.actor.kind, name)))
        if name in boss_ctx.definition.skills:
            self.selection.boss_files["skills"] = keys.boss_file(boss_ctx.actor.kind, "skills", name)
            self.navigator.replace_panel("Sequence", "Skill")
        else:
            self.selection.boss_files["sequences"] = keys.boss_file(boss_ctx.actor.kind, "sequences", name)
            self.navigator.replace_panel("Skill", "Sequence")

    def _draw_state(self, boss_ctx: BossContext) -> None:
        boss = boss_ctx.actor
        imgui.separator_text(_("State"))
        for name, value, low, high in (
            (N_("phase"), boss.phase, 1, len(boss_ctx.definition.phases)),
            (N_("hp"), boss.hp, 0, boss_ctx.definition.hp),
        ):
            changed, value = imgui.slider_int(_slider_label(message(name)), value, low, high)
            draw_slider_value(value, low, high)
            self.ui.record(f"boss {name}")
            if changed:
                self.game.send(
                    SetBoss(phase=value, actor=boss.id) if name == "phase" else SetBoss(hp=value, actor=boss.id)
                )
        for name, resource in boss_ctx.definition.resources.items():
            changed, level = imgui.slider_float(
                _slider_label(name), resources.amount_of(boss_ctx, name), 0, resource.max, "%.0f"
            )
            draw_slider_value(level, 0, resource.max)
            self.ui.record(f"boss {name}")
            if changed:
                self.game.send(SetBoss(resource=(name, level), actor=boss.id))
        for part in boss_ctx.definition.parts:
            hp = 0 if part.id in boss.broken_parts else max(0, part.hp - boss.part_damage.get(part.id, 0))
            imgui.progress_bar(hp / part.hp, ImVec2(-1, 0), f"{part.id} {hp} / {part.hp}")
        activity = _("between skills")
        if boss.stagger:
            activity = _("staggered")
        elif boss.skill and boss.pattern_run:
            activity = f"{boss.skill.skill}: {_(STAGES[boss.pattern_run.stage])}"
        imgui.text_wrapped(_("{activity}, poise {poise}").format(activity=activity, poise=skills.poise(boss_ctx)))
        if boss.window and (window := windows.settings_of(boss_ctx, boss.window)):
            length = max(1, window_length(window, boss_ctx.tick.content.rules.difficulty))
            ticks_left = length - boss.window.clock
            label = _("{part} ×{multiplier:g}, {time:.2f} s").format(
                part=window.weak_point, multiplier=window.multiplier, time=ticks_left * DT
            )
            imgui.progress_bar(ticks_left / length, ImVec2(-1, 0), label)
        elif self.ui.button(N_("Open manual window")):
            self.game.send(OpenWindow(boss.id))

    def _draw_history(self) -> None:
        imgui.separator_text(_("Last skills"))
        for entry in self.history:
            imgui.text_wrapped(translated(_history_text(entry)))

    def _draw_last_choice(self) -> None:
        imgui.separator_text(_("Latest choice"))
        for candidate in self.last_choice.candidates if self.last_choice else ():
            if candidate.passed_over:
                wrapped_text(f"{candidate.id}: {translated(recognised(candidate.passed_over, PASSED_OVER))}")
            else:
                chosen = self.last_choice and self.last_choice.chosen == candidate.id
                template = _("{skill}: {chance:.0%}, chosen") if chosen else _("{skill}: {chance:.0%}")
                imgui.text_wrapped(template.format(skill=candidate.id, chance=candidate.chance))


def _history_text(entry: SkillHistoryEntry) -> str:
    template = N_("{start:.1f} s {skill}")
    if entry.end:
        template = N_("{start:.1f} s {skill} for {length:.1f} s: {ending}, {counters}")
    elif entry.ending:
        template = N_("{start:.1f} s {skill}: {ending}, {counters}")
    counters = N_("countered by {answers}") if entry.answers else N_("not countered")
    return message(
        template,
        start=entry.start * DT,
        skill=entry.skill.partition(".")[2],
        length=((entry.end or 0) - entry.start) * DT,
        ending=recognised(entry.ending.replace("_", " "), ENDINGS),
        counters=message(counters, answers=joined(entry.answers)),
    )


def _slider_label(name: str) -> str:
    """Draws a slider's name to its left, as in the other panels. Returns the hidden label for the slider."""
    imgui.align_text_to_frame_padding()
    imgui.text(text := translated(name))
    imgui.same_line(max(em(4), imgui.calc_text_size(text).x + em()))
    imgui.set_next_item_width(-1)
    return f"##boss {name}"


PANEL = BossPanel
