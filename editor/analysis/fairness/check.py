"""The whole fairness check of a boss: its skills, the ways through its sequences, and overlaps with other bosses."""

from collections.abc import Iterator
from typing import Any

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fairness.overlaps import MAX_OVERLAPS, Overlap, judge_overlap, overlaps_of
from editor.analysis.fairness.sequences import MAX_WAYS, Way, judge_way, ways_of
from editor.analysis.fairness.verdicts import REACTION, Verdict, judge, resolve_skills
from editor.documents.messages import message
from game.language import N_
from game.loading.assembly import assemble_valid_files
from game.schema.content import Content

Subject = str | Way | Overlap  # A string is a skill's attack id.


class FairnessCheck:
    """With `names`, it judges only those skills, each alone."""

    def __init__(self, content: Content, boss: str, names: list[str], reaction: float = REACTION) -> None:
        self.content = content
        self.boss = boss
        self.reaction = reaction
        self.subjects: list[Subject] = [*resolve_skills(content, boss, names)]
        self.left_out: list[str] = []  # What was over a limit, in words.
        self.skills: list[Verdict] = []
        self.sequences: list[Verdict] = []
        self.overlaps: list[Verdict] = []
        for name in () if names else content.bosses[boss].sequences:
            ways, is_all = ways_of(content, boss, name)
            self.subjects += ways
            if not is_all:
                template = N_("{name} has more ways through it than the {most} that are judged.")
                self.left_out.append(message(template, name=name, most=MAX_WAYS))
        overlaps = [] if names else overlaps_of(content, boss)
        self.subjects += overlaps[:MAX_OVERLAPS]
        if len(overlaps) > MAX_OVERLAPS:
            template = N_("Only {most} of the {count} pairs of skills that can overlap are judged.")
            self.left_out.append(message(template, most=MAX_OVERLAPS, count=len(overlaps)))

    @property
    def size(self) -> int:
        return len(self.subjects)

    @property
    def verdicts(self) -> list[Verdict]:
        return [*self.skills, *self.sequences, *self.overlaps]

    def run(self, executor: Executor) -> Iterator[Verdict]:
        jobs = ((index, packed, self.subjects[index], self.reaction) for index, packed in enumerate(self._contents()))
        for index, verdict in executor.map(_judge_job, jobs):
            subject = self.subjects[index]
            kept = (
                self.skills
                if isinstance(subject, str)
                else self.sequences
                if isinstance(subject, Way)
                else self.overlaps
            )
            kept.append(verdict)
            yield verdict

    def _contents(self) -> Iterator[PackedContent]:
        """The content for each subject. Neighbours that need the same share it."""
        content = self.content
        needed = None
        for subject in self.subjects:
            level = subject.level if isinstance(subject, Overlap) else content.arenas[self.boss][0]
            documents = {} if isinstance(subject, str) else subject.documents
            if needed != (level, documents):
                needed = level, documents
                files = {**content.documents, **documents}
                patched = assemble_valid_files(files, content.levels, content.registry, content)[0]
                packed = PackedContent.of(patched, level)
            yield packed

    def to_json(self) -> dict[str, Any]:
        subjects = {subject.name: subject for subject in self.subjects if not isinstance(subject, str)}

        def entry(verdict: Verdict) -> dict[str, Any]:
            subject = subjects[verdict.skill]
            facts = {key: value for key, value in verdict.to_json().items() if key not in ("counters", "windows")}
            if isinstance(subject, Way):
                return {"sequence": subject.sequence, "nodes": subject.nodes, **facts}
            return {"skills": [subject.first, subject.second], "level": subject.level, **facts}

        return {
            "version": 1,
            "boss": self.boss,
            "reaction": self.reaction,
            "complete": len(self.verdicts) == self.size,
            "skills": {verdict.skill: verdict.to_json() for verdict in self.skills},
            "sequences": [entry(verdict) for verdict in self.sequences],
            "overlaps": [entry(verdict) for verdict in self.overlaps],
            "left_out": self.left_out,
        }


def _judge_job(job: tuple[int, PackedContent, Subject, float]) -> tuple[int, Verdict]:
    index, packed, subject, reaction = job
    if isinstance(subject, Way):
        return index, judge_way(packed.open(), subject, reaction)
    if isinstance(subject, Overlap):
        return index, judge_overlap(packed.open(), subject, reaction)
    return index, judge(packed.open(), subject, reaction)
