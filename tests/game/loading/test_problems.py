import pytest

MOVEMENT = "player/movement.toml"
SWIPE, HUNT = "bosses/spider_guard/skills/swipe.toml", "bosses/spider_guard/sequences/hunt.toml"


@pytest.fixture
def spoil(project):
    """Replaces text in a content file, and gives the line that it was on."""

    def replace(file, old, new):
        path = project / "content" / file
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        return text[: text.index(old)].count("\n") + 1

    return replace


def problems(trisoul):
    return trisoul("check", "--json").json["problems"]


def test_the_shipped_content_is_clean(trisoul):
    assert problems(trisoul) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (MOVEMENT, "gravity = 32.0", "gravty = 32.0", "jump.gravty is not a setting. Did you mean jump.gravity?"),
        (MOVEMENT, "gravity = 32.0", 'gravity = "strong"', "must be a number"),
        (MOVEMENT, "gravity = 32.0", "gravity = 0", "must be from 1 to 200 tiles/s²"),
        (MOVEMENT, "gravity = 32.0", "gravity = nan", "jump.gravity is nan"),
        (MOVEMENT, "gravity = 32.0", "gravity =", "not valid TOML"),
        (SWIPE, 'patterns = ["swipe"]', 'patterns = ["swip"]', "Did you mean swipe?"),
        (SWIPE, 'tags = ["parryable"]', 'tags = ["parryable", "unblockable"]', "contradicts"),
        (SWIPE, 'tags = ["parryable"]', 'tags = ["parryable", "grants_player_resource"]', "grants soul or spirit"),
        (SWIPE, 'tags = ["parryable"]', 'tags = ["parryable", "arena_hazard"]', "leaves a danger"),
        (SWIPE, 'trigger = "attack_recovery"', 'trigger = "recovery"', "Did you mean attack_recovery?"),
        ("bosses/spider_guard/skills/quake.toml", 'target = "west"', 'target = "wets"', "no platform named 'wets'"),
        ("bosses/spider_guard/patterns/swipe.toml", 'type = "strike"', 'type = "strike"\ndurtion = 1', "Did you mean"),
        ("presets/m1.toml", "gravity = 25.0", "gravity = 999", "from 1 to 200"),
    ],
)
def test_an_error_gives_file_line_and_remedy(trisoul, spoil, file, old, new, words):
    line = spoil(file, old, new) + new.count("\n")
    (problem,) = problems(trisoul)
    assert (problem["severity"], problem["file"], problem["line"]) == ("error", f"content/{file}", line)
    assert words in problem["message"]


def test_all_problems_come_at_once(trisoul, spoil):
    spoil(MOVEMENT, "coyote", "coyot"), spoil(MOVEMENT, "cut = 0.5", "cut = 7"), spoil("rules.toml", "[foes]", "[foes")
    spoil(SWIPE, 'patterns = ["swipe"]', 'patterns = ["swip"]')
    assert len(problems(trisoul)) == 4


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"skills.swipe.windows": []}, "needs a window"),
        ({"skills.swipe.counters": []}, "needs an answer"),
        ({"patterns.swipe.recovery": 0.4}, "under 0.5"),
        ({"skills.swipe.windows.after.weak_point": "custom"}, "needs a box"),
        ({"skills.swipe.windows.after.weak_point": "core"}, "has no core"),
        ({"skills.web_shot.windows": []}, "exposes_weak_point needs a window"),
        ({"skills.swipe.category": "passive"}, "never drawn"),
        ({"sequences.hunt.nodes.stuck.then": "nowhere"}, "no node 'nowhere'"),
        ({"sequences.hunt.nodes.aloft.then": "stuck"}, "loop that takes no time"),
        ({"sequences.hunt.nodes.aloft.id": "stuck"}, "Two entries"),
        ({"phases.watchful.threshold": 0.9}, "no first phase"),
    ],
)
def test_a_boss_that_breaks_a_rule_does_not_load(trisoul, changes, words):
    ((key, value),) = changes.items()
    done = trisoul("check", "--set", f"bosses.spider_guard.{key}={value}")
    assert done.status == 1 and words in done.out


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("patterns.swipe.telegraph=2", "usually has 0.3 to 0.5"),
        ("skills.swipe.balance.reward=phase", "far from a threat"),
    ],
)
def test_odd_timing_or_balance_is_only_a_warning(trisoul, setting, words):
    done = trisoul("check", "--set", f"bosses.spider_guard.{setting}")
    assert done.status == 0 and words in done.out
