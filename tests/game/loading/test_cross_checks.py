"""After a number has changed, the checks that are run again find all that a check from scratch would."""

import random
from dataclasses import replace

from game.loading.assembly import assemble_valid_files
from game.loading.keys import with_values
from tests.support import shipped


def numbers(value, key):
    if isinstance(value, dict):
        return [it for name, each in value.items() for it in numbers(each, f"{key}.{name}")]
    if isinstance(value, list) and all(isinstance(each, dict) and "id" in each for each in value):
        return [it for each in value for it in numbers(each, f"{key}.{each['id']}")]
    return [(key, value)] if type(value) in (int, float) else []


def test_a_moved_slider_gets_the_same_problems_as_a_fresh_load():
    chance, start, faults = random.Random(1), shipped(), 0
    by_folder = {}
    for name, data in start.documents.items():
        by_folder.setdefault(name if name.startswith("player.") else name.split(".")[0], []).extend(numbers(data, name))
    for found in filter(None, by_folder.values()):
        for key, value in chance.sample(found, min(len(found), 2 + len(found) // 150)):
            documents = with_values(start.documents, {key: value * chance.choice([0, 0, 5])})
            content, problems = assemble_valid_files(documents, start.levels, start.registry, start)
            fresh = replace(content)  # It has the validated files, and no results of checks.
            assert problems == assemble_valid_files(documents, start.levels, start.registry, fresh)[1], key
            faults += bool(problems)
    assert faults > 5
