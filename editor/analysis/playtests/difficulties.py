"""Names the difficulty that a recording was played on. A recording holds its scalers, and not a preset's name."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import get_args

from game.app.user_settings import Difficulty
from game.loading.keys import flatten
from game.loading.project import ProjectFiles
from game.schema.rules import DifficultyScalers

Difficulties = Mapping[str, Mapping[str, float]]  # The scalers of each difficulty, by name.
PREFIX = "rules.difficulty."


def difficulties_of(files: ProjectFiles) -> Difficulties:
    """The base files as `normal`, and then each preset that changes a scaler, those of the game's menu first."""
    normal = flatten(files.documents["rules"].get("difficulty", {}))
    found = {"normal": normal}
    for name in sorted(files.presets, key=lambda name: name not in get_args(Difficulty)):
        values = files.presets[name].items()
        found.setdefault(name, normal | {key.removeprefix(PREFIX): it for key, it in values if key.startswith(PREFIX)})
    return found


def name_of(scalers: DifficultyScalers, difficulties: Difficulties) -> str:
    """The first difficulty with these scalers, or else the scalers spelt out."""
    values = asdict(scalers)
    spelt = " ".join(f"{name}={value}" for name, value in values.items())
    return next((name for name, each in difficulties.items() if each == values), spelt)
