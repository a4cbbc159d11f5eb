"""Writes a batch's fights as CSV, one row for each as it finishes."""

import csv
from dataclasses import astuple, fields
from typing import TextIO

from editor.analysis.fights.fight import FightResult
from editor.analysis.fights.fight_batch import FightBatch, SweepPoint
from editor.analysis.fights.fight_stats import RUN_FIELDS, run_row
from editor.analysis.fights.scores import AttackScore

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class FightCsvWriter:
    def __init__(self, file: TextIO, batch: FightBatch) -> None:
        self._writer = csv.writer(file)
        self._batch = batch
        by_skill = [f"{skill}.{count.name}" for skill in batch.total.skills for count in fields(AttackScore)]
        self._write(["boss", "bot", "value", *RUN_FIELDS, *by_skill])

    def add(self, point: SweepPoint, result: FightResult) -> None:
        batch = self._batch
        by_skill = [count for skill in batch.total.skills for count in astuple(result.scores.get(skill, AttackScore()))]
        self._write([batch.name, batch.setup.bot, point.value, *run_row(result).values(), *by_skill])

    def _write(self, cells: list[object]) -> None:
        """Writes a row. Text that looks like a formula gets a leading apostrophe, so a spreadsheet takes it as text."""
        self._writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
            for cell in cells
        )
