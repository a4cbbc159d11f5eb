"""A simulation's fights as CSV, a row for each, written as they come."""

import csv
from dataclasses import astuple, fields
from typing import TextIO

from editor.analysis.fights.fight import FightResult
from editor.analysis.fights.fight_batch import FightBatch, SweepPoint
from editor.analysis.fights.fight_stats import RUN_FIELDS, run_row
from editor.analysis.fights.scores import AttackScore

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class FightCsvWriter:
    def __init__(self, file: TextIO, simulation: FightBatch) -> None:
        self._writer, self._simulation = csv.writer(file), simulation
        by_skill = [f"{skill}.{count.name}" for skill in simulation.total.skills for count in fields(AttackScore)]
        self._write(["boss", "bot", "value", *RUN_FIELDS, *by_skill])

    def add(self, point: SweepPoint, result: FightResult) -> None:
        simulation = self._simulation
        by_skill = [
            count for skill in simulation.total.skills for count in astuple(result.scores.get(skill, AttackScore()))
        ]
        self._write([simulation.name, simulation.match.bot, point.value, *run_row(result).values(), *by_skill])

    def _write(self, cells: list[object]) -> None:
        """A spreadsheet takes what follows an apostrophe as text."""
        self._writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
            for cell in cells
        )
