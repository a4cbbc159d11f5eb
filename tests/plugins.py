"""Plug-ins and a level for tests. The guide's own code is read from the manual."""

import re
import textwrap

from game.loading.project import Project, bundled
from game.session.game import Game
from tests.support import Played


def documented(page):
    return re.findall(r"```python\n(.*?)```", (bundled() / "docs" / page).read_text("utf-8"), re.DOTALL)


HOOK, BOOMERANG, WIND = documented("plugins.md")
HEADER = "from typing import Literal\nfrom game.api import *\n"
COUNTER = """
class Tally(Component):
    count: int = 0

class Total(SavedComponent):
    count: int = 0

@table
class CounterSettings(Settings):
    step: Count = about("What each tick adds.", default=1)

@table
class Meter(ObjectProps):
    type: Literal["meter"]

    def update(self, obj, tick):
        step = tick.settings(CounterSettings).step
        tick.component(Tally, obj).count += step
        tick.saved(Total).count += step
"""


def write_plugin(project, name, code, header=HEADER):
    path = project / f"content/plugins/{name}.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(header + textwrap.dedent(code), encoding="utf-8")
    return path


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def line_of(path, words):
    return next(number for number, line in enumerate(path.read_text("utf-8").split("\n"), 1) if words in line)


def write_yard(project, *objects, floors=((0, 60),)):
    """A level 60 by 30 whose floors are at y = 10, with its spawn at x = 10. An object is (class, x, y, …)."""

    def tag(index, kind, x, y, width=0, height=0, properties=""):
        place = f'x="{x}" y="{30 - y - height}" width="{width}" height="{height}"'
        return f'<object id="{index}" type="{kind}" {place}><properties>{properties}</properties></object>'

    parts = [*objects, ("spawn", 10, 10), *(("solid", left, 9, right - left, 1) for left, right in floors)]
    tags = "".join(tag(index, *part) for index, part in enumerate(parts, 1))
    head = '<map orientation="orthogonal" width="60" height="30" tilewidth="1" tileheight="1">'
    (project / "levels/yard.tmx").write_text(f'{head}<objectgroup name="all">{tags}</objectgroup></map>')


def write_hook_gap(project):
    """A gap that a swing on the guide's hook falls short of, until its last kick is made stronger."""
    write_yard(project, ("anchor", 17, 16), floors=((0, 13), (GAP_END, 60)))
    return write_plugin(project, "hook", HOOK, header="")


GAP_END = 22
SWING = "!unlock hook; 24 right; 12 right jump; 50 right hook; 60 right"


class Live(Played):
    """A game in the yard, whose project can be loaded again as the editor would."""

    def __init__(self, root, **values):
        self.project = Project(root, values=values)
        super().__init__(Game.new(self.project.load(), "yard"), [])
        self.game.explain = True

    def reload(self):
        self.project.read()
        content, self.problems = self.project.build(self.game.next_content)
        if content:
            self.game.queue_content(content)
        return self

    def component(self, name):
        return next(iter(self.game.state.room.world.components[name].values()))
