"""HP, soul, spirit, springs, geo and air charges, and what items add to them."""

from typing import Literal

from game.schema.content import Content
from game.schema.forms import Item, Modifier
from game.sim.events import ChargesEmptied, ChargesRefilled, SpringEarned
from game.sim.player.frame import Frame
from game.sim.player.records import Progress

Stat = Literal["hp", "soul", "spirit", "springs", "geo", "kill_points"]
MAX_GEO = 999_999_999


def items(progress: Progress, content: Content) -> list[Item]:
    return [content.items[name] for name in progress.items if name in content.items]


def max_hp(progress: Progress, content: Content) -> int:
    return content.stats.max_hp + sum(item.max_hp for item in items(progress, content))


def max_springs(progress: Progress, content: Content) -> int:
    return content.stats.springs.max + sum(item.max_springs for item in items(progress, content))


def charges(f: Frame) -> int:
    """Air dashes and plunges left."""
    most = f.movement.dash.air_charges + sum(item.air_charges for item in items(f.progress, f.content))
    return max(0, most - f.me.charges_spent)


def modifier(progress: Progress, content: Content, skill: str) -> Modifier:
    """All that items do to one skill, multiplied."""
    cost = damage = reach = 1.0
    for item in items(progress, content):
        if (each := item.modifier) and each.skill == skill:
            cost, damage, reach = cost * each.cost, damage * each.damage, reach * each.reach
    return Modifier(skill=skill, cost=cost, damage=damage, reach=reach)


def give(f: Frame, stat: Stat, amount: float) -> None:
    """Adds an amount, which may be negative, within the stat's limits."""
    me, progress, stats = f.me, f.progress, f.content.stats

    def limited(value: float, most: int) -> float:
        return max(0, min(most, value + amount))

    match stat:
        case "hp":
            me.hp = int(limited(me.hp, max_hp(progress, f.content))) if me.state != "dead" else 0
        case "soul":
            progress.soul = int(limited(progress.soul, stats.soul.max)) if me.state != "dead" else 0
        case "spirit":
            me.spirit = float(limited(me.spirit, stats.spirit.max))
        case "springs":
            progress.springs = int(limited(progress.springs, max_springs(progress, f.content)))
        case "geo":
            progress.geo = int(limited(progress.geo, MAX_GEO))
        case "kill_points":
            progress.kill_points = int(limited(progress.kill_points, stats.springs.kill_points))
            if progress.kill_points == stats.springs.kill_points:
                progress.kill_points = 0
                give(f, "springs", 1)
                f.scene.events.append(SpringEarned(me.x, me.middle))


def give_item(f: Frame, name: str) -> None:
    if item := f.content.items.get(name):
        f.progress.items.append(name)
        if item.ability:
            f.progress.abilities[item.ability] = True
        give(f, "hp", item.max_hp)
        give(f, "springs", item.max_springs)
        give(f, "geo", item.geo)


def pay(f: Frame, stat: Stat, amount: int) -> None:
    if not f.scene.cheats.infinite:
        give(f, stat, -amount)


def refill(f: Frame) -> None:
    give(f, "hp", max_hp(f.progress, f.content))
    give(f, "spirit", f.content.stats.spirit.max)
    give(f, "springs", max_springs(f.progress, f.content))


def spend_charge(f: Frame) -> None:
    if not f.scene.cheats.infinite:
        f.me.charges_spent += 1
        if not charges(f):
            f.scene.events.append(ChargesEmptied(f.me.x, f.me.middle))


def refill_charges(f: Frame, by: Literal["landing", "wall_jump", "hit", "parry"]) -> None:
    if f.me.charges_spent:
        f.me.charges_spent = 0
        f.scene.events.append(ChargesRefilled(f.me.x, f.me.middle, by))
