"""The player's HP, soul, spirit, springs, geo and air charges, and what items add to them."""

from typing import Literal

from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.items import Item, SkillModifier
from game.schema.moves import Move
from game.sim.context import TickContext
from game.sim.events import ChargesEmptied, ChargesRefilled, SpringEarned
from game.sim.state.player import Progress

Stat = Literal["hp", "soul", "spirit", "springs", "geo", "kill_points"]
MAX_GEO = 999_999_999


def items(progress: Progress, content: Content) -> list[Item]:
    """The items that work now."""
    return [content.items[name] for name in content.working_items(progress.items, progress.charms)]


def charm_slots(progress: Progress, content: Content) -> tuple[int, int]:
    """How many are filled, and how many there are."""
    working = items(progress, content)
    return sum(item.slots for item in working), content.stats.charm_slots + sum(item.charm_slots for item in working)


def equip(progress: Progress, content: Content, name: str, on: bool) -> None:
    """Puts a charm on or takes it off, unless that would leave more charms than slots."""
    before, item = progress.charms, content.items.get(name)
    progress.charms = [other for other in before if other != name]
    if on and item and item.slots and name in progress.items:
        progress.charms.append(name)
        filled, total = charm_slots(progress, content)
        progress.charms = progress.charms if filled <= total else before


def max_hp(progress: Progress, content: Content) -> int:
    return content.stats.max_hp + sum(item.max_hp for item in items(progress, content))


def max_springs(progress: Progress, content: Content) -> int:
    return content.stats.springs.max + sum(item.max_springs for item in items(progress, content))


def air_charges(tick: TickContext) -> int:
    """Air dashes and plunges left."""
    extra = sum(item.air_charges for item in items(tick.progress, tick.content))
    return max(0, tick.content.movement.dash.air_charges + extra - tick.player.charges_spent)


def move_modifier(tick: TickContext, move: Move) -> SkillModifier:
    """All that items do to one of the current form's moves, multiplied."""
    skill = keys.attack_id(tick.progress.form, move.id)
    cost = damage = reach = 1.0
    for item in items(tick.progress, tick.content):
        if (modifier := item.modifier) and modifier.skill == skill:
            cost *= modifier.cost
            damage *= modifier.damage
            reach *= modifier.reach
    return SkillModifier(skill=skill, cost=cost, damage=damage, reach=reach)


def move_cost(tick: TickContext, move: Move) -> int:
    return move.cost and int(move.cost * move_modifier(tick, move).cost + 0.5)


def amount_of(tick: TickContext, stat: str) -> int:
    return int(getattr(tick.player if stat in ("hp", "spirit") else tick.progress, stat))


def can_afford(tick: TickContext, move: Move) -> bool:
    return tick.cheats.infinite or not move.cost_stat or amount_of(tick, move.cost_stat) >= move_cost(tick, move)


def give(tick: TickContext, stat: Stat, amount: float) -> None:
    """Adds an amount, which may be negative, within the stat's limits."""
    player, progress, stats = tick.player, tick.progress, tick.content.stats

    def limited(value: float, most: int) -> float:
        return max(0, min(most, value + amount))

    match stat:
        case "hp":
            player.hp = int(limited(player.hp, max_hp(progress, tick.content))) if player.state != "dead" else 0
        case "soul":
            progress.soul = int(limited(progress.soul, stats.soul.max)) if player.state != "dead" else 0
        case "spirit":
            player.spirit = float(limited(player.spirit, stats.spirit.max))
        case "springs":
            progress.springs = int(limited(progress.springs, max_springs(progress, tick.content)))
        case "geo":
            progress.geo = int(limited(progress.geo, MAX_GEO))
        case "kill_points":
            progress.kill_points = int(limited(progress.kill_points, stats.springs.kill_points))
            if progress.kill_points == stats.springs.kill_points:
                progress.kill_points = 0
                give(tick, "springs", 1)
                tick.events.append(SpringEarned(player.x, player.middle))


def give_item(tick: TickContext, name: str) -> None:
    if item := tick.content.items.get(name):
        tick.progress.items.append(name)
        if item.slots:  # A charm does nothing until it is equipped.
            return
        if item.ability:
            tick.progress.abilities[item.ability] = True
        give(tick, "hp", item.max_hp)
        give(tick, "springs", item.max_springs)
        give(tick, "geo", item.geo)


def pay(tick: TickContext, stat: Stat, amount: int) -> None:
    if amount and not tick.cheats.infinite:
        give(tick, stat, -amount)


def refill(tick: TickContext) -> None:
    """What a rest does."""
    give(tick, "hp", max_hp(tick.progress, tick.content))
    give(tick, "spirit", tick.content.stats.spirit.max)
    give(tick, "springs", max_springs(tick.progress, tick.content))


def spend_air_charge(tick: TickContext) -> None:
    if not tick.cheats.infinite:
        tick.player.charges_spent += 1
        if not air_charges(tick):
            tick.events.append(ChargesEmptied(tick.player.x, tick.player.middle))


def refill_air_charges(tick: TickContext, by: Literal["landing", "wall_jump", "hit", "parry"]) -> None:
    if tick.player.charges_spent:
        tick.player.charges_spent = 0
        tick.events.append(ChargesRefilled(tick.player.x, tick.player.middle, by))
