"""After an edit, the checks that run again and the indexes that are kept give all that a fresh load would."""

import random
from dataclasses import replace

import pytest

from game.loading.assembly import assemble_valid_files
from game.loading.keys import with_values
from game.loading.problems import errors_in
from game.schema.content import Content
from game.schema.file_types import file_pattern_of
from game.schema.memo import Index
from tests.support import shipped

INDEXES = [name for name, it in vars(Content).items() if isinstance(it, Index) and name != "move_index"]


def leaves(value, key):
    if isinstance(value, dict):
        return [it for name, each in value.items() for it in leaves(each, f"{key}.{name}")]
    if isinstance(value, list) and all(isinstance(each, dict) and "id" in each for each in value):
        return [it for each in value for it in leaves(each, f"{key}.{each['id']}")]
    return [(key, value)]


def indexes_of(content):
    found = {name: getattr(content, name) for name in INDEXES}
    return found | {"moves": {key: (it.move, it.weapon_hit) for key, it in found["moves"].items()}}


def has_problems_like_a_fresh_load(documents, levels):
    start = shipped()
    indexes_of(start)
    content, problems = assemble_valid_files(documents, levels, start.registry, start)
    fresh = replace(content)  # It has the validated files, and no indexes or results of checks.
    assert problems == assemble_valid_files(documents, levels, start.registry, fresh)[1]
    if not errors_in(problems):
        assert indexes_of(content) == indexes_of(replace(content))
    return bool(problems)


def by_kind_of_file():
    found = {}
    for name, data in shipped().documents.items():
        found.setdefault(file_pattern_of(name), {})[name] = data
    return found.values()


@pytest.mark.parametrize("types", [(int, float), (str,)])
def test_a_changed_value(types):
    chance, start, faults = random.Random(1), shipped(), 0
    for files in by_kind_of_file():
        found = [it for name, data in files.items() for it in leaves(data, name) if type(it[1]) in types]
        for key, value in chance.sample(found, min(len(found), 2 + len(found) // 300)):
            documents = with_values(start.documents, {key: value * chance.choice([0, 2, 5])})
            faults += has_problems_like_a_fresh_load(documents, start.levels)
    assert faults > 5


def test_a_removed_file_or_level():
    start = shipped()
    for name in (next(iter(files)) for files in by_kind_of_file()):
        has_problems_like_a_fresh_load({key: it for key, it in start.documents.items() if key != name}, start.levels)
    levels = {name: level for name, level in start.levels.items() if name != "duellist"}
    assert has_problems_like_a_fresh_load(start.documents, levels)
